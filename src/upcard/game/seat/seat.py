"""A profile at a table. Every action is saved before its View is returned."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Self

from msgspec.structs import replace

from upcard.engine import BadInput, Card, Move, parse_move
from upcard.engine.errors import one_of
from upcard.engine.money import DOLLAR
from upcard.game.seat import betting, company, dealing, rounds
from upcard.game.seat.betting import Typed
from upcard.game.seat.company import Wanted
from upcard.game.seat.playing import advance
from upcard.game.seat.position import Act, SeatPosition
from upcard.game.seat.saved import SavedSeat
from upcard.game.seat.totals import restaked
from upcard.game.seat.viewing import empty_spots, view_of
from upcard.game.settings import BEATS, Setting, load_settings
from upcard.game.view.model import Felt, View
from upcard.game.view.pacing import paced
from upcard.store import Profile, SavedCompany, SavedRound, SeatState, Stale, Store, Totals
from upcard.tables import Table

_ELSEWHERE = "This round is being played in another window. Finish it there."


class Seat:
    """Actions raise BadInput, Stale or SaveError and then change nothing: show `view()` again."""

    def __init__(self, store: Store, profile: Profile, table: Table) -> None:
        self.store, self.profile, self.table = store, profile, table
        self.is_practice = store.database.path is None
        self.last_act: Act | None = None  # for the coach
        self._saved_seat = SavedSeat(store, profile, table.name, table.house)
        self._last_view: tuple[object, View] | None = None  # with what it was made from
        self._random: Random | None = None
        self._known: Sequence[Card] = ()
        # A round left open before the table's file was edited may not suit the new screen.
        begun = self._saved_seat.open_round
        self.screen = "casino" if begun and begun.table.screen != table.screen else table.screen

    @classmethod
    def practice(cls, table: Table, seed: int | None = None, cards: Sequence[Card] = ()) -> Self:
        """Known cards, then a seeded shuffle. Nothing is saved."""
        dealing.check_known(cards, table.rules)
        store = Store(None)
        seat = cls(store, store.profile(), table)
        seat._random, seat._known = None if seed is None else Random(seed), cards
        return seat

    @property
    def totals(self) -> Totals:
        return self._saved_seat.state.totals

    @property
    def memo(self) -> str:
        return self._saved_seat.state.memo

    @property
    def position(self) -> SeatPosition:
        saved = self._saved_seat.open_round
        view = self._view()
        round = rounds.retrace(saved) if saved else None
        return SeatPosition(self._shoe(), round, view.limits, view.company, self.totals.cash)

    @property
    def step(self) -> int:
        return self._saved_seat.step

    def view(self) -> View:
        """The table as it stands, with what other programs have done since the last look."""
        self._saved_seat.refresh()
        return self._view()

    def expect(self, step: int) -> None:
        """Raise Stale unless the View with this step is still the latest."""
        self._saved_seat.refresh()
        if step != self._saved_seat.step:
            raise Stale

    def bet(
        self,
        amounts: Typed | Sequence[Typed] | None = None,
        sides: Mapping[str, Typed] | None = None,
        *,
        memo: str | None = None,
    ) -> View:
        """Deal a round. Amounts are cents, or dollars as typed, and None repeats the last.

        One amount goes on each of the player's spots. A list takes a spot for each amount.
        """
        view, state = self._between_rounds(), self._saved_seat.state
        if view.stage != "betting":
            raise BadInput(view.prompt)
        bets = (DOLLAR,) * view.company.spots
        if view.limits:
            bets = betting.checked_bets(amounts, self.table.house, state, view.limits)
        made = betting.checked_sides(sides or {}, self.table, state.last_sides * (sides is None))
        seated = company.seated(self._company, len(bets), is_casino=self.screen == "casino")
        cash = state.totals.cash if view.limits else None
        if cash is not None:
            betting.check_cash(bets, made, cash)
        # A reader may hold the lock for an instant, to see whether it is free.
        if self.table.house.leaving_forfeits and not self._saved_seat.lock.take(wait=1):
            raise BadInput(_ELSEWHERE)
        before = SeatPosition(self._shoe(), None, view.limits, view.company, state.totals.cash)
        saved = SavedRound(
            self.table, cash, bets, seats=seated.seats, others=seated.other_seats, sides=made
        )
        dealing.check_suits(rounds.start(saved), self._known)
        view = self._advance(replace(self._with_memo(memo), last_bets=bets, last_sides=made), saved)
        self.last_act = Act(before, bets[0], bets, made)
        return view

    def watch(self) -> View:
        """Sit one round out, while the others play it."""
        view, state = self._between_rounds(), self._saved_seat.state
        if not view.can_watch:
            company.check_screen(SavedCompany(others=1), is_casino=self.screen == "casino")
            raise BadInput("There is nobody to watch. Bring other players to the table first.")
        cash = state.totals.cash if self.table.house.money else None
        saved = SavedRound(self.table, cash, (), seats=(), others=view.company.other_seats)
        view, self.last_act = self._advance(state, saved), None
        return view

    def play(self, move: Move | str, *, memo: str | None = None) -> View:
        move, view = parse_move(move), self._ready()
        if not (saved := self._saved_seat.open_round):
            raise BadInput(f"You cannot {move} now: no round is open. {view.prompt}")
        before = SeatPosition(self._shoe(), rounds.retrace(saved), None, view.company)
        view = self._advance(self._with_memo(memo), saved, move)
        self.last_act = Act(before, move, saved.bets, saved.sides)
        return view

    def preview(self, amounts: Sequence[Typed], sides: Mapping[str, Typed] | None = None) -> Felt:
        """The next round's spots with these chips on them. Nothing is staked."""
        view = self._view()
        made = tuple((name, betting.cents_if_any(stake)) for name, stake in (sides or {}).items())
        bets = [*map(betting.cents_if_any, amounts)]
        return replace(view.empty, spots=empty_spots(self.table, view.company, bets, made))

    def set_sides(self, sides: Mapping[str, Typed]) -> View:
        """Change these side bets for the rounds to come, and keep the rest."""
        self._between_rounds()
        state = self._saved_seat.state
        made = betting.checked_sides(sides, self.table, state.last_sides)
        return self._save(replace(state, last_sides=made))

    def set_company(self, others: Wanted = None, spots: Wanted = None, seat: Wanted = None) -> View:
        """From the next round on. It is remembered, and the cash and records stay."""
        return self._seat_with(company.changed(self._company, others, spots, seat))

    def toggle_company(self) -> View:
        """Play alone, or with the last company again."""
        is_alone = company.is_alone(self._company)
        return self._seat_with(self._saved_seat.state.last_company if is_alone else SavedCompany())

    def company_choices(self) -> list[Setting]:
        return company.company_choices(self._company) if self.screen == "casino" else []

    def new_stake(self, *, memo: str | None = None) -> View:
        """End this game and start the next with the table's starting cash. Statistics stay."""
        if self._ready().stage == "playing":
            raise BadInput("Finish this round first.")
        state = self._with_memo(memo)
        totals = restaked(state.totals, self.table.house)
        return self._save(replace(state, totals=totals, round=None, last_bets=(), last_sides=()))

    def buy_in(self) -> View:
        """A new stake, for a player who cannot go on without one."""
        if self._ready().stage not in ("broke", "bank_broken"):
            raise BadInput("You can buy in again only when you cannot make the least bet.")
        return self.new_stake()

    def remember(self, memo: str) -> View:
        """Save where a vintage machine is."""
        self._ready()
        return self._save(self._with_memo(memo))

    def leave(self) -> None:
        """Get up. Where leaving forfeits, an open round is lost; elsewhere it waits."""
        self._saved_seat.leave()

    @property
    def _company(self) -> SavedCompany:
        return self._saved_seat.state.company if self.screen == "casino" else SavedCompany()

    def _ready(self) -> View:
        self.expect(self._saved_seat.step)
        view = self._view()
        if view.stage == "elsewhere":
            raise BadInput(_ELSEWHERE)
        return view

    def _between_rounds(self) -> View:
        view = self._ready()
        if view.stage == "playing":
            moves = one_of(offer.move for offer in view.offers)
            raise BadInput(f"Finish this round first: the choice is {moves}.")
        return view

    def _with_memo(self, memo: str | None) -> SeatState:
        state = self._saved_seat.state
        return state if memo is None else replace(state, memo=memo)

    def _save(self, state: SeatState) -> View:
        self._saved_seat.save(state)
        return self._view()

    def _seat_with(self, wanted: SavedCompany) -> View:
        self._ready()
        company.check_screen(wanted, is_casino=self.screen == "casino")
        return self._save(company.with_company(self._saved_seat.state, wanted))

    def _advance(self, state: SeatState, saved: SavedRound, move: Move | None = None) -> View:
        shoe = self._shoe()
        try:
            events = advance(self._saved_seat, state, saved, move, shoe)
        finally:
            if not self._saved_seat.is_at_risk:
                self._saved_seat.lock.free()
        self._known = shoe.known
        view = self._view()
        return replace(view, events=paced(events, view))

    def _shoe(self) -> dealing.StackedShoe:
        begun = self._saved_seat.open_round
        rules = (begun.table if begun else self.table).rules
        shoe = dealing.StackedShoe(rules, self._random, self._known)
        dealing.restore(shoe, self._saved_seat.state.shoe)
        return shoe

    def _view(self) -> View:
        beat = BEATS[load_settings(self.store, self.profile).speed]
        inputs = (self.step, self._saved_seat.lock.is_held, beat)
        if not self._last_view or self._last_view[0] != inputs:
            seated, tray = company.company_of(self._company), dealing.tray_of(self._shoe())
            self._last_view = inputs, view_of(self._saved_seat, self.table, seated, tray, beat)
        return self._last_view[1]
