"""Past rounds as CSV. A row's table, cards, moves, bet and cash replay it."""

import csv
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import lru_cache
from io import StringIO
from itertools import islice

from upcard.engine.money import in_dollars
from upcard.store import PastRound

HEADER = "time,table,round,cash,bet,cards,moves,player,dealer,result,net"
ROWS_A_CHUNK = 2000


def history_csv(rounds: Iterable[PastRound]) -> Iterator[str]:
    """In chunks, so that memory stays flat."""
    yield HEADER + "\n"
    rows = map(_row, rounds)
    while chunk := list(islice(rows, ROWS_A_CHUNK)):
        text = StringIO()
        csv.writer(text, lineterminator="\n").writerows(chunk)
        yield text.getvalue()


def _row(past: PastRound) -> tuple[object, ...]:
    cash = "" if past.cash is None else _dollars(past.cash)
    # A spreadsheet would run a name that starts like a formula.
    table = f"'{past.table}" if past.table.startswith(tuple("=+-@\t\r")) else past.table
    return (
        *(_when(past.time), table, past.number, cash, _dollars(past.bet)),
        *(past.cards, past.moves, past.player, past.dealer, past.result, _dollars(past.net)),
    )


@lru_cache(maxsize=4096)
def _dollars(cents: int) -> str:
    return str(in_dollars(cents))


@lru_cache(maxsize=1)
def _when(time: int) -> str:
    return datetime.fromtimestamp(time).isoformat(" ")
