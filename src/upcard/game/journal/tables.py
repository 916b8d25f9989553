"""Finding a visit's table, which people write by its title as often as by its name."""

from collections.abc import Callable, Iterable
from functools import cache

from upcard.engine import BadInput
from upcard.engine.errors import quoted, way_out
from upcard.tables import Table, list_tables, load_table
from upcard.tables.shorthand import is_shorthand


def table_finder(*, reads_files: bool, overrides: Iterable[str] = ()) -> Callable[[str], Table]:
    """A function from a name, a title or a game in shorthand to its table.

    Only with `reads_files` may the text be a path.
    """
    listed, _ = list_tables()
    names = {table.title.casefold(): table.name for table in listed}
    names |= {table.name.casefold(): table.name for table in listed}

    @cache
    def find(text: str) -> Table:
        if not (reads_files or text.casefold() in names or is_shorthand(text)):
            known = [table.name for table in listed]
            raise BadInput(f"There is no table {quoted(text)}. {way_out(text, known)}")
        return load_table(names.get(text.casefold(), text), overrides)

    return find
