"""Past rounds as CSV. A row's table, cards, moves, bets, sides and cash replay it."""

import csv
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import lru_cache
from io import StringIO
from itertools import islice

from upcard.engine.money import in_dollars
from upcard.game.records.history import other_hands, result_of
from upcard.store import PastRound

COLUMNS = (
    *("time", "table", "round", "cash", "bet", "cards", "moves", "player", "dealer", "result"),
    *("net", "bets", "sides", "side_net", "others", "buy_in"),
)
ROWS_A_CHUNK = 2000


def history_csv(rounds: Iterable[PastRound], *, bom: bool = False) -> Iterator[str]:
    """In chunks, so that memory stays flat. Without a `bom`, Excel garbles a file's suits."""
    yield "\ufeff" * bom + ",".join(COLUMNS) + "\n"
    rows = map(history_row, rounds)
    while chunk := list(islice(rows, ROWS_A_CHUNK)):
        text = StringIO()
        csv.writer(text, lineterminator="\n").writerows(chunk)
        yield text.getvalue()


def history_row(past: PastRound) -> tuple[object, ...]:
    cash = "" if past.cash is None else _dollars(past.cash)
    # A spreadsheet would run a name that starts like a formula.
    table = f"'{past.table}" if past.table.startswith(tuple("=+-@\t\r")) else past.table
    bets = [_dollars(spot.bet) if spot.bet else "other" for spot in past.spots]
    sides = [f"{name}={_dollars(cents)}" for name, cents in past.sides]
    return (
        *(_when(past.time), table, past.number, cash, _dollars(past.bet)),
        *(past.cards, past.moves, past.player, past.dealer, result_of(past), _dollars(past.net)),
        " ".join(bets) or _dollars(past.bet),
        " ".join(sides),
        _dollars(past.side_net) if sides else "",
        other_hands(past) if bets else "",
        _dollars(past.buy_in) if past.buy_in else "",
    )


@lru_cache(maxsize=4096)
def _dollars(cents: int) -> str:
    return str(in_dollars(cents))


@lru_cache(maxsize=1)
def _when(time: int) -> str:
    return datetime.fromtimestamp(time).isoformat(" ")
