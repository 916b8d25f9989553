"""The running sums behind the review, and the bets and moves that wait to join them."""

import sqlite3
from collections.abc import Iterable
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct, convert, json, to_builtins

from upcard.engine import Rules
from upcard.store.database import Database
from upcard.store.saved import (
    Entry,
    Item,
    OldDecision,
    OldDecisionTally,
    SavedRound,
    SeatState,
    UnvaluedBet,
    UnvaluedMove,
    Valuation,
)

_Positive = Annotated[float, Meta(gt=0)]
_SumsRow = tuple[Annotated[int, Meta(gt=0)], _Positive, _Positive, Annotated[float, Meta(ge=0)]]
_Place = tuple[int, int]  # the ids of a seat and of its rules
_OF_PROFILE = "seat IN (SELECT id FROM seats WHERE profile = :profile)"
_AT_PLACE = "WHERE seat = ? AND rules = ?"

_read_item = json.Decoder(Item).decode
_read_unvalued = json.Decoder(UnvaluedBet | UnvaluedMove).decode
_read_old_decision = json.Decoder(OldDecision).decode


class Waiting(NamedTuple):
    place: _Place
    key: int | bytes  # a row of `unvalued`, or of format 1's `decisions`
    what: UnvaluedBet | UnvaluedMove | OldDecisionTally


class Sums(NamedTuple):
    """The sums over the rounds that a seat played under one set of rules, without side bets."""

    rules: Rules
    entries: list[Entry]
    waiting: list[Waiting]
    rounds: int
    bets: float
    squared_bets: float
    squared_returns: float  # of each round's net over its bet


class _Money(Struct):
    """The key that is added to the rules under which rounds without money are summed."""

    money: bool = True


class Record(NamedTuple):
    """A seat's rounds with money, or those without. The latter are summed as bets of $1."""

    table: str
    has_money: bool
    net: int
    by_rules: list[Sums]


def add(
    sql: sqlite3.Connection, seat: int, round: SavedRound, net: int, valuation: Valuation
) -> None:
    """Enters a finished round, within its transaction. `net` leaves out the side bets."""
    terms = to_builtins(round.table.rules)
    if round.cash is None:  # a table's file may gain or lose its money, and the two do not add
        terms["money"] = False
    rules, bet = rules_id(sql, json.encode(terms)), round.bet
    sql.execute(
        "INSERT INTO sums VALUES (?, ?, 1, ?, ?, ?) ON CONFLICT (seat, rules) DO UPDATE SET "
        "rounds = rounds + 1, bets = bets + excluded.bets, "
        "squared_bets = squared_bets + excluded.squared_bets, "
        "squared_returns = squared_returns + excluded.squared_returns",
        [seat, rules, float(bet), float(bet) ** 2, (net / bet) ** 2],
    )
    _add_entries(sql, (seat, rules), valuation.entries)
    sql.executemany(
        "INSERT INTO unvalued VALUES (NULL, ?, ?, ?)",
        [(seat, rules, json.encode(what)) for what in valuation.waiting],
    )


def rules_id(sql: sqlite3.Connection, body: bytes) -> int:
    """The id of the row that holds these rules, which is added if there is none."""
    sql.execute("INSERT OR IGNORE INTO rules VALUES (NULL, ?)", [body])
    return int(sql.execute("SELECT id FROM rules WHERE body = ?", [body]).fetchone()[0])


def enter(database: Database, valued: Iterable[tuple[Waiting, list[Entry]]]) -> None:
    """Adds to the sums what has been valued: only once, even if two programs have valued it."""
    with database.transaction() as sql:
        for (place, key, _), entries in valued:
            if isinstance(key, int):
                delete = f"DELETE FROM unvalued {_AT_PLACE} AND id = ?"
            else:
                delete = f"DELETE FROM decisions {_AT_PLACE} AND situation = ?"
            if sql.execute(delete, [*place, key]).rowcount:
                _add_entries(sql, place, entries)


def forget(sql: sqlite3.Connection, profile: int) -> None:
    """Deletes a profile's sums and all that waits, within the caller's transaction."""
    for table in ("sums", "decisions", "verdicts", "unvalued"):
        sql.execute(f"DELETE FROM {table} WHERE {_OF_PROFILE}", {"profile": profile})


def backlog(database: Database, profile: int) -> tuple[int, bool]:
    """How many of a profile's bets and moves wait, and whether any from format 1 do."""
    with database.transaction(write=False) as sql:
        waiting, has_old = sql.execute(
            f"SELECT count(*), EXISTS (SELECT 1 FROM decisions WHERE {_OF_PROFILE}) "
            f"FROM unvalued WHERE {_OF_PROFILE}",
            {"profile": profile},
        ).fetchone()
        return waiting, bool(has_old)


def records(
    database: Database, profile: int, table: str | None, most_waiting: int = -1
) -> list[Record]:
    """What a review needs, for one table or for all, read at one instant.

    `most_waiting` limits the waiting bets and moves that are read for each set of rules.
    """
    found = []
    with database.transaction(write=False) as sql:
        seats = sql.execute(
            "SELECT id, table_name, state FROM seats WHERE profile = ? "
            "AND table_name = coalesce(?, table_name)",
            [profile, table],
        )
        for seat, name, state in seats.fetchall():
            totals = json.decode(state, type=SeatState).totals
            with_money, without = _sums_of_seat(sql, seat, most_waiting)
            if with_money:
                found.append(Record(name, True, totals.money_won - totals.money_lost, with_money))
            if without:
                found.append(Record(name, False, totals.units, without))
    return found


def _sums_of_seat(
    sql: sqlite3.Connection, seat: int, most_waiting: int
) -> tuple[list[Sums], list[Sums]]:
    """A seat's sums under each set of rules: those with money, and those without."""
    with_money, without = [], []
    rows = sql.execute(
        "SELECT id, body, rounds, bets, squared_bets, squared_returns "
        "FROM sums JOIN rules ON id = rules WHERE seat = ?",
        [seat],
    )
    for rules, body, *figures in rows.fetchall():
        sums = Sums(
            json.decode(body, type=Rules),
            _entries(sql, (seat, rules)),
            _waiting(sql, (seat, rules), most_waiting),
            *convert(figures, _SumsRow),
        )
        if json.decode(body, type=_Money).money:
            with_money.append(sums)
        else:
            without.append(sums)
    return with_money, without


def _add_entries(sql: sqlite3.Connection, place: _Place, entries: list[Entry]) -> None:
    sql.executemany(
        "INSERT INTO verdicts VALUES (?, ?, ?, ?, ?) ON CONFLICT (seat, rules, item) "
        "DO UPDATE SET times = times + excluded.times, cents = cents + excluded.cents",
        [(*place, json.encode(item), times, float(cents)) for item, times, cents in entries],
    )


def _entries(sql: sqlite3.Connection, place: _Place) -> list[Entry]:
    rows = sql.execute(f"SELECT item, times, cents FROM verdicts {_AT_PLACE}", place)
    return [Entry(_read_item(item), int(times), float(cents)) for item, times, cents in rows]


def _waiting(sql: sqlite3.Connection, place: _Place, most: int) -> list[Waiting]:
    new = sql.execute(f"SELECT id, body FROM unvalued {_AT_PLACE} LIMIT ?", [*place, most])
    old = sql.execute(
        f"SELECT situation, times, bets FROM decisions {_AT_PLACE} LIMIT ?", [*place, most]
    )
    return [Waiting(place, key, _read_unvalued(body)) for key, body in new] + [
        Waiting(place, key, OldDecisionTally(_read_old_decision(key), int(times), float(bets)))
        for key, times, bets in old
    ]
