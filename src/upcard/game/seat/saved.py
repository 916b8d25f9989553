"""A seat's saved state: reading it, writing it, and forfeiting a round that was left."""

from contextlib import suppress
from typing import Self

from msgspec.structs import replace

from upcard.engine import parse_cards
from upcard.game.seat.company import check_company
from upcard.game.seat.rounds import retrace
from upcard.game.seat.totals import close, restaked
from upcard.game.seat.verdicts import value_round
from upcard.game.settings import load_settings
from upcard.store import Finished, Profile, SavedRound, SeatState, Stale, Store, Totals
from upcard.store.errors import UnwritableSave
from upcard.store.lock import RoundLock
from upcard.tables import House, Table


class SavedSeat:
    def __init__(
        self, store: Store, profile: Profile, table: str, house: House | None = None
    ) -> None:
        self.store, self.profile, self.table = store, profile, table
        self.lock = RoundLock(store, profile, table)
        self._house = house
        self.step, self.state = 0, SeatState(Totals())
        self.refresh()

    @classmethod
    def at(cls, store: Store, profile: Profile, table: Table) -> Self:
        return cls(store, profile, table.name, table.house)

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
        with suppress(UnwritableSave):  # records open all the same, and the loss is entered later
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
        if round.bets and not round.is_open:
            valuation = value_round(round, state.shoe, load_settings(self.store, self.profile))
            totals, finished = close(totals, round, valuation)
        self.save(replace(state, totals=totals, round=round), finished)

    def _load(self) -> None:
        step, state = self.store.load_seat(self.profile, self.table)
        if state and step != self.step:
            with self.store.database.distrusted():
                _check(state)
        self.step, self.state = step, state or SeatState(Totals())
        # No stake yet: the seat is new, or its table was played only before it had money.
        if self._house and not self.state.totals.top_score:
            self.state = replace(self.state, totals=restaked(self.state.totals, self._house))


def _check(state: SeatState) -> None:
    """Raises ValueError for cards and moves that no game could have saved."""
    parse_cards(f"{state.shoe.cards} {state.shoe.discards} {state.shoe.on_table}")
    check_company(state.company)
    check_company(state.last_company)
    if saved := state.round:
        is_waiting = saved.is_open or saved.forfeited
        is_on_table = not saved.is_open or saved.cards == state.shoe.on_table
        if retrace(saved).is_over == is_waiting or not is_on_table:
            raise ValueError(saved)
