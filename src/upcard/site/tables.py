"""The tables that a site holds, and their answers."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from upcard.counting import SYSTEMS
from upcard.engine import BadInput
from upcard.files import cache_folder
from upcard.game.training.shipping import prepare
from upcard.tables import Table, load_table
from upcard.tables.loading import BUILT_IN
from upcard.tables.saving import table_text


def own_tables(names: Iterable[str]) -> dict[str, Table]:
    """Those that are not built in, by the name of the file that each will have."""
    tables: dict[str, Table] = {}
    for table in map(load_table, names):
        if table.name not in BUILT_IN:
            name = Path(table.name).name.lower().removesuffix(".toml") + ".toml"
            if table_text(tables.setdefault(name, table)) != table_text(table):
                raise BadInput(f"Two of the tables are in files called {name}. Rename one.")
    return tables


def answers_for_site(
    tables: Sequence[Table],
    systems: Iterable[str] = SYSTEMS,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> dict[str, bytes]:
    """By their paths in the cache folder, where the coach looks for them."""
    answers: dict[Path, bytes] = {}
    for done, table in enumerate(tables):
        progress(done, len(tables))
        answers |= prepare(table, systems)
    return {path.relative_to(cache_folder()).as_posix(): answers[path] for path in answers}
