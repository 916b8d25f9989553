"""Reading past rounds. Each query costs what it returns, however many rounds are saved."""

from collections.abc import Iterator
from typing import Any

from msgspec import json

from upcard.store.profiles import Profile
from upcard.store.saved import PastRound, PastSpot, SeatState
from upcard.store.store import Store

_SEAT = "(SELECT id FROM seats WHERE profile = :profile AND table_name = :table)"
_LARGEST = 2**63 - 1
_LAST_TIME = 2**34  # in the 26th century

_read_spots = json.Decoder(tuple[PastSpot, ...]).decode
_read_sides = json.Decoder(tuple[tuple[str, int], ...]).decode


def table_names(store: Store, profile: Profile) -> list[str]:
    with store.database.transaction(write=False) as sql:
        rows = sql.execute("SELECT table_name FROM seats WHERE profile = ?", [profile.id])
        return [name for (name,) in rows]


def count_rounds(store: Store, profile: Profile, table: str | None) -> int:
    with store.database.transaction(write=False) as sql:
        (count,) = sql.execute(
            "SELECT total((SELECT max(number) FROM rounds WHERE seat = seats.id)) FROM seats "
            "WHERE profile = ? AND table_name = coalesce(?, table_name)",
            [profile.id, table],
        ).fetchone()
        return int(count)


def past_rounds(
    store: Store,
    profile: Profile,
    table: str | None,
    *,
    newest_first: bool,
    limit: int = -1,
    before: int | None = None,
) -> Iterator[PastRound]:
    """A profile's rounds at one table or at all.

    `before` is a round's id, so that a page stays the same while more rounds are played.
    """
    where, order = (f"r.seat = {_SEAT}", "number") if table else ("r.profile = :profile", "id")
    if before is not None:
        where += f" AND r.{order} < (SELECT {order} FROM rounds WHERE id = :before)"
    with store.database.checking_for_damage():
        rows = store.database.sql.execute(
            "SELECT r.id, table_name, r.number, r.time, r.cash, r.bet, r.cards, r.moves, r.player, "
            "r.dealer, r.result, r.net, r.spots, r.sides, r.side_net, next.cash, "
            "CASE WHEN next.id IS NULL THEN state END "
            "FROM rounds r CROSS JOIN seats ON seats.id = r.seat "
            "LEFT JOIN rounds next ON next.seat = r.seat AND next.number = r.number + 1 "
            f"WHERE {where} ORDER BY r.{order} {'DESC' if newest_first else ''} LIMIT :limit",
            {
                "profile": profile.id,
                "table": table,
                "limit": min(limit, _LARGEST),
                "before": min(before or 0, _LARGEST),
            },
        )
        yield from map(_past_round, rows)


def _past_round(row: tuple[Any, ...]) -> PastRound:
    id, table, number, time, cash, bet, cards, moves, player, dealer, result, net = row[:12]
    spots, sides, side_net, cash_next, state = row[12:]
    if not 0 <= time < _LAST_TIME:
        raise ValueError(row)
    if state:  # it is the seat's latest round
        now = json.decode(state, type=SeatState)
        cash_next = now.round.cash if now.round and now.round.is_open else now.totals.cash
    cash, net = None if cash is None else int(cash), int(net)
    # Only a new stake changes the cash between two rounds.
    buy_in = 0 if cash is None or cash_next is None else int(cash_next) - cash - net
    return PastRound(
        id, table, number, time, cash, int(bet), cards, moves, player, dealer, result, net,
        _read_spots(spots) if spots else (),
        _read_sides(sides) if sides else (),
        int(side_net) if side_net else 0,
        buy_in,
    )  # fmt: skip


def winnings_after(
    store: Store, profile: Profile, table: str, numbers: list[int]
) -> list[tuple[int, float]]:
    """A seat's net winnings, in cents, after each of these rounds."""
    with store.database.transaction(write=False) as sql:
        rows = sql.execute(
            f"SELECT number, winnings FROM rounds WHERE seat = {_SEAT} "
            f"AND number IN ({', '.join(f'{number:d}' for number in numbers)}) ORDER BY number",
            {"profile": profile.id, "table": table},
        )
        return [(number, float(winnings)) for number, winnings in rows]
