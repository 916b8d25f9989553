"""The tables that a site holds, and their answers, which spare a first visit the solver."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from upcard.engine import BadInput
from upcard.solver.answers import answers_for, on_disk
from upcard.system.files import cache_folder
from upcard.tables import Table, load_table
from upcard.tables.loading import BUILT_IN
from upcard.tables.saving import table_text


def own_tables(names: Iterable[str]) -> dict[str, Table]:
    """The named tables that are not built in, by the name of the file that each will have."""
    tables: dict[str, Table] = {}
    for table in map(load_table, names):
        if table.name not in BUILT_IN:
            name = Path(table.name).name.lower().removesuffix(".toml") + ".toml"
            if table_text(tables.setdefault(name, table)) != table_text(table):
                raise BadInput(f"Two of the tables are in files called {name}. Rename one.")
    return tables


def answers_for_site(
    tables: Sequence[Table], progress: Callable[[int, int], None] = lambda done, total: None
) -> dict[str, bytes]:
    """Each table's answers, by their path in the cache folder, where the coach looks for them."""
    files = {}
    for done, table in enumerate(tables):
        progress(done, len(tables))
        with suppress(BadInput):  # rules that the solver refuses can still be played
            answers_for(table.rules)
            path = on_disk.path_of(table.rules).relative_to(cache_folder())
            files[path.as_posix()] = on_disk.compact(table.rules)
    progress(len(tables), len(tables))
    return files
