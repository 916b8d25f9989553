"""A profile at a table. Every action is saved before its View is returned."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple, Self

from msgspec.structs import replace

from upcard.engine import BadInput, Card, Move, Round, Shoe, parse_move
from upcard.engine.cards import spell
from upcard.engine.errors import one_of
from upcard.engine.money import DOLLAR
from upcard.engine.script import Step
from upcard.game import dealing
from upcard.game.betting import checked_bet
from upcard.game.rounds import retrace
from upcard.game.saved_seat import SavedSeat
from upcard.game.settings import BEATS, load_settings
from upcard.game.totals import restaked
from upcard.game.view import felt
from upcard.game.view.model import Amount, Event, Limits, View
from upcard.game.view.pacing import paced
from upcard.game.viewing import view_of
from upcard.store import Profile, SavedRound, Stale, Store, Totals
from upcard.tables import Table

_ELSEWHERE = "This round is being played in another window. Finish it there."


class Position(NamedTuple):
    """For the coach, which reads only what has been shown. Never for an interface."""

    shoe: Shoe
    round: Round | None  # None between rounds
    limits: Limits | None


class Act(NamedTuple):
    before: Position
    choice: Move | int  # a move, or a bet


class Seat:
    """Actions raise BadInput, Stale or SaveError and then change nothing: show `view()` again."""

    def __init__(self, store: Store, profile: Profile, table: Table) -> None:
        self.store, self.profile, self.table = store, profile, table
        self.is_practice = store.database.path is None
        self.last_act: Act | None = None  # for the coach
        self._saved_seat = SavedSeat(store, profile, table.name, table.house)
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
    def position(self) -> Position:
        saved = self._saved_seat.open_round
        round = retrace(saved) if saved else None
        return Position(self._shoe(), round, self._view().limits)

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

    def bet(self, amount: int | str | None = None, *, memo: str | None = None) -> View:
        """Deal a round, for cents or for dollars as typed. None repeats the last bet."""
        view, house, state = self._ready(), self.table.house, self._saved_seat.state
        if view.stage == "playing":
            moves = one_of(offer.move for offer in view.offers)
            raise BadInput(f"Finish this round first: the choice is {moves}.")
        if view.stage != "betting":
            raise BadInput(view.prompt)
        cash, bet, shoe = None, DOLLAR, self._shoe()
        if limits := view.limits:
            cash = state.totals.cash
            wanted = limits.again.cents if amount is None else amount
            bet = checked_bet(wanted, house, cash, limits)
        round = Round(self.table.rules, bet, cash)
        empty = felt.felt_of(round)
        opening = [Event("shuffle", "The dealer shuffles.", empty)] if shoe.needs_shuffle else []
        opening.append(Event("bet", f"You bet {Amount.of(bet).text}." if limits else "", empty))
        shoe.clear_table()
        # A reader may hold the lock for an instant, to see whether it is free.
        if house.leaving_forfeits and not self._saved_seat.lock.take(wait=1):
            raise BadInput(_ELSEWHERE)
        before = Position(self._shoe(), None, limits)
        view = self._advance(SavedRound(self.table, cash, (bet,)), round, None, shoe, memo)
        self.last_act = Act(before, bet)
        return replace(view, events=paced((*opening, *view.events), view))

    def play(self, move: Move | str, *, memo: str | None = None) -> View:
        move, view = parse_move(move), self._ready()
        if not (saved := self._saved_seat.open_round):
            raise BadInput(f"You cannot {move} now: no round is open. {view.prompt}")
        round = retrace(saved)
        before = Position(self._shoe(), round, None)
        view = self._advance(saved, round, move, self._shoe(), memo)
        self.last_act = Act(before, move)
        return replace(view, events=paced(view.events, view))

    def new_stake(self, *, memo: str | None = None) -> View:
        """End this game and start the next with the table's starting cash. Statistics stay."""
        if self._ready().stage == "playing":
            raise BadInput("Finish this round first.")
        state = self._saved_seat.state
        totals = restaked(state.totals, self.table.house)
        memo = state.memo if memo is None else memo
        self._saved_seat.save(replace(state, totals=totals, round=None, last_bets=(), memo=memo))
        return self._view()

    def buy_in(self) -> View:
        """A new stake, for a player who cannot go on without one."""
        if self._ready().stage not in ("broke", "bank_broken"):
            raise BadInput("You can buy in again only when you cannot make the least bet.")
        return self.new_stake()

    def remember(self, memo: str) -> View:
        """Save where a vintage machine is."""
        self._ready()
        self._saved_seat.save(replace(self._saved_seat.state, memo=memo))
        return self._view()

    def leave(self) -> None:
        """Get up. Where leaving forfeits, an open round is lost; elsewhere it waits."""
        self._saved_seat.leave()

    def _ready(self) -> View:
        self.expect(self._saved_seat.step)
        view = self._view()
        if view.stage == "elsewhere":
            raise BadInput(_ELSEWHERE)
        return view

    def _advance(
        self,
        saved: SavedRound,
        before: Round,
        move: Move | None,
        shoe: dealing.StackedShoe,
        memo: str | None,
    ) -> View:
        saved_seat, state = self._saved_seat, self._saved_seat.state
        try:
            steps = list(_steps(before, move, shoe))
            round = steps[-1][1]
            saved = replace(
                saved,
                cards=spell(shoe.on_table),
                moves=f"{saved.moves} {move or ''}".strip(),
                is_open=not round.is_over,
            )
            totals = state.totals
            if round.cash is not None:
                totals = replace(totals, cash=round.cash - round.staked)
            state = replace(
                state,
                totals=totals,
                shoe=dealing.saved_shoe(shoe),
                last_bets=saved.bets,
                memo=state.memo if memo is None else memo,
            )
            saved_seat.save_round(state, saved)
        finally:
            if not saved_seat.is_at_risk:
                saved_seat.lock.free()
        self._known = shoe.known
        return replace(self._view(), events=tuple(felt.events(before, steps)))

    def _shoe(self) -> dealing.StackedShoe:
        begun = self._saved_seat.open_round
        rules = (begun.table if begun else self.table).rules
        shoe = dealing.StackedShoe(rules, self._random, self._known)
        dealing.restore(shoe, self._saved_seat.state.shoe)
        return shoe

    def _view(self) -> View:
        return view_of(
            self._saved_seat,
            self.table,
            dealing.tray_of(self._shoe()),
            BEATS[load_settings(self.store, self.profile).speed],
        )


def _steps(round: Round, move: Move | None, shoe: dealing.StackedShoe) -> Iterator[Step]:
    if move:
        round = round.play(move)
        yield move, round
    while round.needs_card:
        card = shoe.draw()
        round = round.deal(card)
        yield card, round
