"""A profile at a table. Every action is saved before its View is returned."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from upcard.engine import BadInput, Card, Move, Round, Rules, Shoe, parse_move
from upcard.engine.errors import counted, one_of
from upcard.engine.money import DOLLAR
from upcard.game.seat import betting, company, rounds
from upcard.game.seat.betting import Sides, Typed
from upcard.game.seat.company import Wanted
from upcard.game.seat.saved import SavedSeat, restaked
from upcard.game.seat.views import view_of
from upcard.game.settings import BEATS, Setting, load_settings
from upcard.game.view.model import Company, Limits, Slip, View
from upcard.game.view.pacing import paced
from upcard.solver.answers import saved_summary
from upcard.store import Profile, SavedCompany, SavedRound, SeatState, Stale, Store, Totals
from upcard.strategy.player import MimicDealer, Player
from upcard.tables import Table

_ELSEWHERE = "This round is being played in another window. Finish it there."


class SeatPosition(NamedTuple):
    """What a seat tells the coach. It holds the shoe, so it is never for a front end."""

    shoe: Shoe
    round: Round | None  # None between rounds
    limits: Limits | None
    company: Company
    cash: int = 0  # between rounds
    bets: tuple[int, ...] = ()  # the player's in this round, or else those on the slip

    @property
    def shuffle_next(self) -> bool:
        return not self.round and self.shoe.needs_shuffle

    @property
    def seen(self) -> list[Card]:
        """The cards shown since the shuffle. A finished shoe keeps them until the next bet."""
        shoe = self.shoe
        is_whole = len(shoe.cards) + shoe.dealt == shoe.rules.shoe_size > 0
        if self.shuffle_next and is_whole:
            return shoe.discards + shoe.on_table
        return shoe.seen(self.round)


class Act(Struct, frozen=True):
    """A bet or a move that the player has made, for the coach to judge."""

    before: SeatPosition
    choice: Move | int  # a move, or the first spot's bet
    bets: tuple[int, ...] = ()
    sides: Sides = ()


class Seat:
    """Actions raise BadInput, Stale or SaveError and then change nothing: show `view()` again."""

    def __init__(self, store: Store, profile: Profile, table: Table) -> None:
        self.store, self.profile, self.table = store, profile, table
        self.is_practice = store.database.path is None
        self.last_act: Act | None = None  # for the coach
        self._saved_seat = SavedSeat.at(store, profile, table)
        self._last_view: tuple[object, View] | None = None  # with what it was made from
        self._random: Random | None = None
        self.known_cards: Sequence[Card] = ()  # they are dealt next, ahead of the shuffled ones
        # A round left open before the table's file was edited may not suit the new screen.
        begun = self._saved_seat.open_round
        self.screen = "casino" if begun and begun.table.screen != table.screen else table.screen

    @classmethod
    def practice(cls, table: Table, seed: int | None = None, cards: Sequence[Card] = ()) -> Self:
        """A seat that deals the known cards and then a seeded shuffle. Nothing is saved."""
        rounds.check_known(cards, table.rules)
        store = Store(None)
        seat = cls(store, store.profile(), table)
        seat._random = None if seed is None else Random(seed)
        seat.known_cards = cards
        return seat

    @property
    def totals(self) -> Totals:
        return self._saved_seat.state.totals

    @property
    def memo(self) -> str:
        return self._saved_seat.state.memo

    @property
    def position(self) -> SeatPosition:
        return self._position(self._view())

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

    def slip(self, typed: Mapping[str, str], chips: Iterable[tuple[str, int]] = ()) -> Slip:
        """The View's slip with text typed in the circles named, and then chips added to them.

        A circle's first chip takes the place of its last bet, unless something is typed there.
        A negative chip is taken away. Nothing is staked or saved.
        """
        view = self._view()
        return betting.edited_slip(view.slip, self.table, view.company, typed, chips)

    def last_slip(self) -> Slip:
        """What `bet()` stakes: the last bets again, even if they were on more spots than usual."""
        view, sides = self._view(), self._saved_seat.state.last_sides
        bets = self._last_bets(view)
        return betting.standing_slip(self.table, view.company, view.limits, bets, sides)

    def deal(self, bets: Sequence[Typed], sides: Mapping[str, Typed]) -> View:
        """Stake the amounts that a screen showed, and no others. Each spot's must be named."""
        spots = len(self._between_rounds().slip.spots)
        if len(bets) != spots:
            raise BadInput(
                f"Nothing was staked: the table takes {counted(spots, 'bet')} now, "
                f"and was given {len(bets)}."
            )
        return self.bet(bets, sides)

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
        bets = self._checked_bets(amounts, view)
        made = betting.checked_sides(self._last_sides() if sides is None else sides, self.table)
        if len(bets) > 1:
            self._refuse_at_a_machine()
        seated = company.seated(self._company, len(bets))
        cash = state.totals.cash if view.limits else None
        if cash is not None:
            betting.check_cash(bets, made, cash)
        # A reader may hold the lock for an instant, to see whether it is free.
        if self.table.house.leaving_forfeits and not self._saved_seat.lock.take(wait=1):
            raise BadInput(_ELSEWHERE)
        before = self._position(view)
        saved = SavedRound(
            self.table, cash, bets, seats=seated.seats, others=seated.other_seats, sides=made
        )
        rounds.check_suits(rounds.start(saved), self.known_cards)
        view = self._advance(replace(self._with_memo(memo), last_bets=bets, last_sides=made), saved)
        self.last_act = Act(before, bets[0], bets, made)
        return view

    def watch(self) -> View:
        """Sit one round out, while the others play it."""
        view, state = self._between_rounds(), self._saved_seat.state
        if not view.can_watch:
            self._refuse_at_a_machine()
            raise BadInput("There is nobody to watch. Bring other players to the table first.")
        cash = state.totals.cash if self.table.house.money else None
        saved = SavedRound(self.table, cash, (), seats=(), others=view.company.other_seats)
        view, self.last_act = self._advance(state, saved), None
        return view

    def play(self, move: Move | str, *, memo: str | None = None) -> View:
        """Make a move, and deal up to the next decision or the end of the round."""
        move, view = parse_move(move), self._ready()
        if not (saved := self._saved_seat.open_round):
            raise BadInput(f"You cannot {move} now: no round is open. {view.prompt}")
        before = self._position(view)
        view = self._advance(self._with_memo(memo), saved, move)
        self.last_act = Act(before, move, saved.bets, saved.sides)
        return view

    def set_sides(self, sides: Mapping[str, Typed]) -> View:
        """Change these side bets for the rounds to come, and keep the rest."""
        self._between_rounds()
        state = self._saved_seat.state
        made = betting.checked_sides({**self._last_sides(), **sides}, self.table)
        return self._save(replace(state, last_sides=made))

    def set_company(self, others: Wanted = None, spots: Wanted = None, seat: Wanted = None) -> View:
        """Change who sits where from the next round on. The cash and the records stay."""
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
        """Take a new stake, as a player who cannot go on without one."""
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

    def _position(self, view: View) -> SeatPosition:
        saved = self._saved_seat.open_round
        round = rounds.retrace(saved) if saved else None
        bets = saved.bets if saved else tuple(it.stake.cents for it in view.slip.spots if it.stake)
        return SeatPosition(self._shoe(), round, view.limits, view.company, self.totals.cash, bets)

    def _checked_bets(self, amounts: Typed | Sequence[Typed] | None, view: View) -> tuple[int, ...]:
        if not (limits := view.limits):
            return (DOLLAR,) * view.company.spots  # without money, a bet is one unit
        if amounts is None:
            amounts = self._last_bets(view)
        elif isinstance(amounts, int | str):
            amounts = [amounts] * len(view.slip.spots)
        if not amounts:
            raise BadInput(f"Bet {limits.least.text} to {limits.most.text}.")
        house, cash = self.table.house, self.totals.cash
        return tuple(betting.checked_bet(typed, house, cash, limits) for typed in amounts)

    def _last_bets(self, view: View) -> tuple[int, ...]:
        state = self._saved_seat.state
        spots = len(state.last_bets) or view.company.spots
        return betting.standing_bets(self.table.house, state, spots)

    def _last_sides(self) -> dict[str, int]:
        """The last side bets, less any that the table has stopped offering."""
        offered = {side_bet.name for side_bet in self.table.side_bets}
        return {name: cents for name, cents in self._saved_seat.state.last_sides if name in offered}

    def _ready(self) -> View:
        """The View, if no other window has moved on or holds the round."""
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
        if wanted != SavedCompany():
            self._refuse_at_a_machine()
        return self._save(company.with_company(self._saved_seat.state, wanted))

    def _refuse_at_a_machine(self) -> None:
        if self.screen != "casino":
            raise BadInput("A vintage machine has one spot, and no other players. Try vegas.")

    def _advance(self, state: SeatState, saved: SavedRound, move: Move | None = None) -> View:
        """Make the move, or with none begin the round, and save `state` with the outcome."""
        shoe = self._shoe()
        try:
            others = self._other_player(shoe.rules) if saved.others else MimicDealer()
            saved, round, events = rounds.advance(saved, move, shoe, others)
            if round.cash is not None:
                state = replace(state, totals=replace(state.totals, cash=round.cash - round.staked))
            self._saved_seat.save_round(replace(state, shoe=shoe.saved()), saved)
        finally:
            if not self._saved_seat.is_at_risk:
                self._saved_seat.lock.free()
        self.known_cards = shoe.known
        view = self._view()
        return replace(view, events=paced(events, view))

    def _other_player(self, rules: Rules) -> Player:
        """The table's chart, once it has been solved. The game never waits for that."""
        by_chart = load_settings(self.store, self.profile).others == "chart"
        answers = saved_summary(rules) if by_chart else None
        return answers.chart if answers else MimicDealer()

    def _shoe(self) -> rounds.SeatShoe:
        begun = self._saved_seat.open_round
        rules = (begun.table if begun else self.table).rules
        return rounds.SeatShoe(rules, self._saved_seat.state.shoe, self._random, self.known_cards)

    def _view(self) -> View:
        """The View of what was last read or saved. An action wants it several times."""
        beat = BEATS[load_settings(self.store, self.profile).speed]
        inputs = (self.step, self._saved_seat.lock.is_held, beat)
        if not self._last_view or self._last_view[0] != inputs:
            seated = company.company_of(self._company)
            view = view_of(self._saved_seat, self.table, seated, self._shoe(), beat)
            self._last_view = inputs, view
        return self._last_view[1]
