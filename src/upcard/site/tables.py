"""The tables that a site holds, and their answers."""

import signal
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from multiprocessing import get_context
from operator import call
from pathlib import Path
from typing import TypeVar

from upcard.counting import SYSTEMS
from upcard.engine import BadInput
from upcard.game.training.shipping import answers_to_ship, indices_to_ship
from upcard.jit import cores
from upcard.system.files import cache_folder
from upcard.tables import Table, load_table
from upcard.tables.loading import BUILT_IN
from upcard.tables.saving import table_text

T = TypeVar("T")

_MOST_WORKERS = 8  # each takes a few hundred MB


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
    systems: Sequence[str] = tuple(SYSTEMS),
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> dict[str, bytes]:
    """By their paths in the cache folder, where the coach looks for them."""
    jobs = [partial(answers_to_ship, table) for table in tables]
    later = [partial(_indices, table, systems) for table in tables if systems]
    files: dict[Path, bytes] = {}
    progress(0, len(jobs + later))
    # The answers come first and in this process, so that the solver is compiled only once.
    for done, made in enumerate(chain(map(call, jobs), _on_every_core(later)), 1):
        files |= made
        progress(done, len(jobs + later))
    return {path.relative_to(cache_folder()).as_posix(): files[path] for path in files}


def _indices(table: Table, systems: Sequence[str]) -> dict[Path, bytes]:
    """In one process, where the systems share their solved shoes."""
    return {path: made for name in systems for path, made in indices_to_ship(table, name).items()}


def _on_every_core(jobs: Sequence[Callable[[], T]]) -> Iterator[T]:
    if jobs:
        workers = min(cores(), len(jobs), _MOST_WORKERS)
        leave_ctrl_c_to_us = (signal.SIGINT, signal.SIG_IGN)
        with get_context("spawn").Pool(workers, signal.signal, leave_ctrl_c_to_us) as pool:
            yield from pool.imap_unordered(call, jobs)
