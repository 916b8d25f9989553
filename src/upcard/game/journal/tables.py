"""Finding a visit's table, which people write by its title as often as by its name."""

from collections.abc import Callable, Iterable
from functools import cache

from upcard.tables import Table, list_tables, load_listed, load_table


def table_finder(*, reads_files: bool, overrides: Iterable[str] = ()) -> Callable[[str], Table]:
    """A function from a name, a title or a game in shorthand to its table.

    Only with `reads_files` may the text be a path.
    """
    listed, _ = list_tables()
    names = {table.title.casefold(): table.name for table in listed}
    names |= {table.name.casefold(): table.name for table in listed}

    @cache
    def find(text: str) -> Table:
        name = names.get(text.casefold(), text)
        return load_table(name, overrides) if reads_files else load_listed(name)

    return find
