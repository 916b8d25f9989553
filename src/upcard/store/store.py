"""The saved games: notes, seats and the rounds that they finish."""

import sqlite3
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, Self, TypeVar

from msgspec import json

from upcard.engine import UpcardError
from upcard.store import review_sums
from upcard.store.database import Database
from upcard.store.profiles import Profile, Profiles
from upcard.store.saved import PastSpot, SavedRound, SeatState, Valuation
from upcard.system.files import saves_path

T = TypeVar("T")


class Stale(UpcardError):
    """Another window has moved since this one last looked. Nothing has changed."""

    def __init__(self) -> None:
        super().__init__("This table has moved on in another window, so that did nothing.")


class Finished(NamedTuple):
    """A round that has just ended, as the history and the review want it."""

    round: SavedRound
    player: str
    dealer: str
    result: str
    net: int
    valuation: Valuation | None  # None for a void round
    spots: tuple[PastSpot, ...] = ()
    side_net: int = 0


class Store(Profiles):
    """A file of saved games, with its profiles. With no path, it is in memory."""

    def __init__(self, path: Path | None) -> None:
        super().__init__(Database(path))

    @classmethod
    def open(cls) -> Self:
        """The user's saved games."""
        return cls(saves_path())

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def note(self, profile: Profile, topic: str, blank: T) -> T:
        """What the profile has saved on a topic, of the type of `blank`, or else `blank`."""
        with self.database.checking_for_damage():
            row = self.database.sql.execute(
                "SELECT body FROM notes WHERE profile = ? AND topic = ?", [profile.id, topic]
            ).fetchone()
            return json.decode(row[0], type=type(blank)) if row else blank

    def change_note(self, profile: Profile, topic: str, blank: T, change: Callable[[T], T]) -> T:
        """Read, change and write in one transaction, so that two programs lose nothing."""
        with self.database.transaction() as sql:
            self.profile_with_id(profile.id)
            note = change(self.note(profile, topic, blank))
            sql.execute(
                "REPLACE INTO notes VALUES (?, ?, ?)", [profile.id, topic, json.encode(note)]
            )
        return note

    def load_seat(self, profile: Profile, table: str) -> tuple[int, SeatState | None]:
        """A seat's step number and state. One that has never been saved is at step 0."""
        with self.database.checking_for_damage():
            row = self.database.sql.execute(
                "SELECT step, state FROM seats WHERE profile = ? AND table_name = ?",
                [profile.id, table],
            ).fetchone()
            return (int(row[0]), json.decode(row[1], type=SeatState)) if row else (0, None)

    def save_seat(
        self,
        profile: Profile,
        table: str,
        step: int,
        state: SeatState,
        finished: Finished | None = None,
    ) -> None:
        """Write the state that follows `step`, or raise Stale."""
        with self.database.transaction() as sql:
            self.profile_with_id(profile.id)
            seat, latest = sql.execute(
                "SELECT id, step FROM seats WHERE profile = ? AND table_name = ?",
                [profile.id, table],
            ).fetchone() or (None, 0)
            if latest != step:
                raise Stale
            written = sql.execute(
                "INSERT INTO seats VALUES (?, ?, ?, ?, ?) "
                "ON CONFLICT (id) DO UPDATE SET step = excluded.step, state = excluded.state",
                [seat, profile.id, table, step + 1, json.encode(state)],
            )
            if finished:
                _add_round(sql, profile, seat or written.lastrowid or 0, state, finished)


def _add_round(
    sql: sqlite3.Connection, profile: Profile, seat: int, state: SeatState, finished: Finished
) -> None:
    round = finished.round
    row = {
        "profile": profile.id,
        "seat": seat,
        "number": state.totals.played,
        "time": int(time.time()),
        "rules": review_sums.rules_id(sql, json.encode(round.table.rules)),
        "cash": None if round.cash is None else str(round.cash),  # text, as it may pass 64 bits
        "bet": str(round.bet),
        "cards": round.cards,
        "moves": round.moves,
        "player": finished.player,
        "dealer": finished.dealer,
        "result": finished.result,
        "net": str(finished.net),
        "winnings": float(state.totals.winnings),
        "spots": json.encode(finished.spots) if finished.spots else None,
        "sides": json.encode(round.sides) if round.sides else None,
        "side_net": str(finished.side_net) if round.sides else None,
    }
    sql.execute(f"INSERT INTO rounds ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)
    if finished.valuation:
        net = finished.net - finished.side_net
        review_sums.add(sql, seat, round, net, finished.valuation)
