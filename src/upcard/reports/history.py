"""Past rounds as CSV. A row's table, cards, moves, bets, sides and cash replay it."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import lru_cache
from itertools import islice

from upcard.engine.money import in_dollars
from upcard.game.records.history import other_hands, result_of
from upcard.store import PastRound
from upcard.system.files import as_text, csv_text

COLUMNS = (
    *("time", "table", "round", "cash", "bet", "cards", "moves", "player", "dealer", "result"),
    *("net", "bets", "sides", "side_net", "others", "buy_in"),
)
ROWS_A_CHUNK = 2000

_NEED_QUOTES = frozenset(',"\r\n')


def history_csv(rounds: Iterable[PastRound], *, bom: bool = False) -> Iterator[str]:
    """The CSV's text in chunks, so that memory stays flat. Excel needs a `bom` to read suits."""
    yield ("\ufeff" if bom else "") + ",".join(COLUMNS) + "\n"
    rows = map(history_row, rounds)
    while chunk := list(islice(rows, ROWS_A_CHUNK)):
        yield _as_csv(chunk)


def _as_csv(rows: list[tuple[str, ...]]) -> str:
    """The rows as CSV. Only a table's name can need quotes, and without them a join is faster."""
    tables = "".join({row[1] for row in rows})
    if _NEED_QUOTES.intersection(tables):
        return csv_text(rows)
    return "\n".join(map(",".join, rows)) + "\n"


def history_row(past: PastRound) -> tuple[str, ...]:
    """The round's cell in each of the `COLUMNS`."""
    _, table, number, time, cash, bet, cards, moves, player, dealer, _, net = past[:12]
    bets = staked = _dollars(bet)
    sides = side_net = others = ""
    if past.spots:
        bets = " ".join(_dollars(spot.bet) if spot.bet else "other" for spot in past.spots)
        others = other_hands(past)
    if past.sides:
        sides = " ".join(f"{name}={_dollars(cents)}" for name, cents in past.sides)
        side_net = _dollars(past.side_net)
    return (
        _when(time), as_text(table), str(number), "" if cash is None else _dollars(cash),
        staked, cards, moves, player, dealer, result_of(past), _dollars(net),
        bets, sides, side_net, others, _dollars(past.buy_in) if past.buy_in else "",
    )  # fmt: skip


@lru_cache(maxsize=4096)
def _dollars(cents: int) -> str:
    return str(in_dollars(cents))


@lru_cache(maxsize=1)
def _when(time: int) -> str:
    return datetime.fromtimestamp(time).isoformat(" ")
