"""A seat's saved state: reading it, writing it, and forfeiting a round that was left."""

from contextlib import suppress

from msgspec.structs import replace

from upcard.game import books
from upcard.store import Finished, Profile, SavedRound, SeatState, Stale, Store, Totals
from upcard.store.lock import RoundLock


class Ledger:
    step: int
    state: SeatState

    def __init__(self, store: Store, profile: Profile, table: str, opening: Totals) -> None:
        self.store, self.profile, self.table = store, profile, table
        self.lock = RoundLock(store, profile, table)
        self._blank = SeatState(opening)
        self.refresh()

    @property
    def open_round(self) -> SavedRound | None:
        round = self.state.round
        return round if round and round.is_open else None

    @property
    def is_at_risk(self) -> bool:
        """A round is open, and leaving forfeits it."""
        return bool(self.open_round and self.open_round.table.house.leaving_forfeits)

    def refresh(self) -> None:
        """Catch up with other programs, and enter a round that one of them left as lost."""
        self._load()
        if self.is_at_risk and not self.lock.is_held and self.lock.take():
            self.leave()

    def leave(self) -> None:
        try:
            if self.lock.is_held:
                self._load()
                if self.is_at_risk and (round := self.open_round):
                    with suppress(Stale):
                        lost = replace(round, is_open=False, forfeited=True)
                        self.save_round(self.state, lost)
        finally:
            self.lock.free()

    def save(self, state: SeatState, finished: Finished | None = None) -> None:
        self.store.save_seat(self.profile, self.table, self.step, state, finished)
        self.step, self.state = self.step + 1, state

    def save_round(self, state: SeatState, round: SavedRound) -> None:
        totals, finished = state.totals, None
        if not round.is_open:
            totals, finished = books.close(totals, round)
        self.save(replace(state, totals=totals, round=round), finished)

    def _load(self) -> None:
        self.step, state = self.store.load_seat(self.profile, self.table)
        self.state = state or self._blank
