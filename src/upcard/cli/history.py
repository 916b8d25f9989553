"""`upcard history`."""

import os
import stat
import sys
from collections.abc import Iterable
from typing import Annotated, TextIO

import typer

from upcard.cli.options import OptionalTable, ProfileOption, SetOption, console, optional_table
from upcard.cli.progress import progress_bar
from upcard.game import records
from upcard.game.records import HistoryLine
from upcard.reports.history import ROWS_A_CHUNK, history_csv
from upcard.store import PastRound, Store, queries

_USUAL_ROUNDS = 20
_MOST_ON_SCREEN = 5000


def history(
    table: OptionalTable = None,
    csv: Annotated[bool, typer.Option("--csv", help="Print every round as CSV.")] = False,
    last: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=_MOST_ON_SCREEN, help="Only the last N rounds."),
    ] = None,
    profile: ProfileOption = None,
    overrides: SetOption = None,
) -> None:
    """Your past rounds, at one table or at all."""
    chosen = optional_table(table, overrides)
    with Store.open() as store:
        who = store.profile(profile)
        if csv:
            total = last or queries.count_rounds(store, who, chosen.name if chosen else None)
            _print_csv(records.all_rounds(store, who, chosen, last), total)
            return
        page = records.history_page(store, who, chosen, last or _USUAL_ROUNDS)
    if not page.lines:
        print("No rounds yet. Play one: upcard")
        return
    _print(page.lines[::-1], name_tables=not chosen)
    if not last and page.older:
        print(f"The last {_USUAL_ROUNDS} rounds. For more, use --last N or --csv.", file=sys.stderr)


def _print_csv(rounds: Iterable[PastRound], total: int) -> None:
    out = sys.stdout  # a progress bar takes it over
    with progress_bar("Exporting") as progress:
        for number, chunk in enumerate(history_csv(rounds, bom=_starts_a_file(out))):
            out.write(chunk)
            if total and not out.isatty():
                progress(min(number * ROWS_A_CHUNK, total), total)


def _starts_a_file(out: TextIO) -> bool:
    """Whether the output is an empty file. A pipe's reader wants no byte order mark."""
    try:
        found = os.fstat(out.fileno())
    except OSError:
        return False
    return stat.S_ISREG(found.st_mode) and not found.st_size


def _print(lines: list[HistoryLine], *, name_tables: bool) -> None:
    from rich.table import Column, Table

    grid = Table(
        Column("When", no_wrap=True),
        "Table" if name_tables else "Round",
        Column("Bet", justify="right", no_wrap=True),
        *(Column(heading, overflow="fold") for heading in ("You", "Dealer", "Result")),
        Column("Net", justify="right", no_wrap=True),
        box=None,
        pad_edge=False,
    )
    for line in lines:
        where = line.table if name_tables else f"{line.number:,}"
        net = line.net.text if line.net else ""
        result = "\n".join([line.result, *line.sides])
        grid.add_row(line.when, where, line.bet, line.player, str(line.dealer), result, net)
    console().print(grid)
