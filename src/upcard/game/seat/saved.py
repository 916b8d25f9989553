"""A seat's saved state: reading and writing it, and entering each round in its totals."""

from contextlib import suppress
from typing import Self

from msgspec.structs import replace

from upcard.engine import Move, Outcome, Round, parse_cards
from upcard.engine.cards import spell
from upcard.game.seat.company import check_company
from upcard.game.seat.rounds import retrace, seats_of, walk
from upcard.game.seat.valuation import value_round
from upcard.game.settings import load_settings
from upcard.store import Finished, PastSpot, Profile, SavedRound, SeatState, Stale, Store, Totals
from upcard.store.errors import UnwritableSave
from upcard.store.lock import RoundLock
from upcard.store.saved import Valuation
from upcard.tables import House, Table


class SavedSeat:
    """A profile's state at one table, and the step at which it was read or written."""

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
        """Whether a round is open, and leaving forfeits it."""
        return bool(self.open_round and self.open_round.table.house.leaving_forfeits)

    def refresh(self) -> None:
        """Catch up with other programs, and enter a round that one of them left as lost."""
        self._load()
        with suppress(UnwritableSave):  # records open all the same, and the loss is entered later
            if self.is_at_risk and not self.lock.is_held and self.lock.take():
                self.leave()

    def leave(self) -> None:
        """Give up the lock, and with it any round that leaving forfeits."""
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
        """Save the round, and enter it in the totals if the player took part and it is over."""
        totals, finished = state.totals, None
        if round.bets and not round.is_open:
            valuation = value_round(round, state.shoe, load_settings(self.store, self.profile))
            finished = _history_row(round, valuation)
            totals = _with_round(totals, finished)
        self.save(replace(state, totals=totals, round=round), finished)

    def _load(self) -> None:
        step, state = self.store.load_seat(self.profile, self.table)
        if state and step != self.step:
            with self.store.database.checking_for_damage():
                _check(state)
        self.step, self.state = step, state or SeatState(Totals())
        # No stake yet: the seat is new, or its table was played only before it had money.
        if self._house and not self.state.totals.top_score:
            self.state = replace(self.state, totals=restaked(self.state.totals, self._house))


def restaked(totals: Totals, house: House) -> Totals:
    """The totals with the cash at its starting amount. That is a deposit, never winnings."""
    if not house.money:
        return totals
    cash = house.starting_cash
    return replace(
        totals,
        cash=cash,
        top_score=max(totals.top_score, cash),
        deposits=totals.deposits + cash - totals.cash,
    )


def _history_row(saved: SavedRound, valuation: Valuation | None) -> Finished:
    """What the history keeps of a finished or forfeited round."""
    round = retrace(saved)
    own = [turn for turn, spot in enumerate(round.spots) if spot.own]
    if saved.forfeited:
        net, side_net, result = -round.staked, -_on_side_bets(saved), "forfeit"
    else:
        settled = [round.settlements[turn] for turn in own]
        net, side_net = round.net, sum(paid.net for spot in settled for paid in spot.sides)
        result = " / ".join(" | ".join(paid.outcome for paid in spot.hands) for spot in settled)
    spots = _past_spots(saved, round)
    player, dealer = " / ".join(spots[turn].hands for turn in own), spell(round.dealer.cards)
    with_company = spots if len(spots) > 1 or saved.sides else ()
    return Finished(saved, player, dealer, result, net, valuation, with_company, side_net)


def _past_spots(saved: SavedRound, round: Round) -> tuple[PastSpot, ...]:
    moves: list[list[Move]] = [[] for _ in round.spots]
    for before, step, _ in walk(saved):
        if isinstance(step, Move):
            moves[before.turn].append(step)
    spots = []
    for turn, (seat, spot) in enumerate(zip(seats_of(saved), round.spots, strict=True)):
        hands = " | ".join(spell(hand.cards) for hand in spot.hands)
        if saved.forfeited:
            side_nets = tuple(-cents for _, cents in spot.sides)
        else:
            side_nets = tuple(paid.net for paid in round.settlements[turn].sides)
        bet = spot.bet if spot.own else None
        spots.append(PastSpot(seat, bet, hands, " ".join(moves[turn]), side_nets))
    return tuple(spots)


def _on_side_bets(saved: SavedRound) -> int:
    return len(saved.bets) * sum(cents for _, cents in saved.sides)


def _with_round(totals: Totals, finished: Finished) -> Totals:
    """The totals once this round is entered."""
    saved, net = finished.round, finished.net
    round = retrace(saved)
    totals = replace(totals, played=totals.played + 1)
    if net > 0:
        totals = replace(totals, won=totals.won + 1)
    elif net < 0:
        totals = replace(totals, lost=totals.lost + 1)
    else:
        totals = replace(totals, drawn=totals.drawn + 1)
    if round.cash is None:
        return replace(totals, units=totals.units + net)
    if round.is_void:
        return replace(totals, cash=round.cash)
    by_blackjack, by_double, by_charlie = (0, 0, 0) if saved.forfeited else _winnings(round)
    return replace(
        totals,
        cash=round.cash + net,
        top_score=max(totals.top_score, round.cash + net),
        money_bet=totals.money_bet + round.staked,
        money_won=totals.money_won + max(net, 0),
        money_lost=totals.money_lost + max(-net, 0),
        won_by_blackjack=totals.won_by_blackjack + by_blackjack,
        won_by_double=totals.won_by_double + by_double,
        won_by_charlie=totals.won_by_charlie + by_charlie,
        side_bet=totals.side_bet + _on_side_bets(saved),
        side_net=totals.side_net + finished.side_net,
    )


def _winnings(round: Round) -> tuple[int, int, int]:
    """What the player's blackjacks, doubles and charlies won."""
    paid = [
        (hand, payout)
        for spot, settled in zip(round.spots, round.settlements, strict=True)
        if spot.own
        for hand, payout in zip(spot.hands, settled.hands, strict=True)
    ]
    return (
        sum(payout.net for _, payout in paid if payout.outcome is Outcome.BLACKJACK),
        sum(payout.net for hand, payout in paid if hand.doubled and payout.net > 0),
        sum(payout.net for _, payout in paid if payout.outcome is Outcome.CHARLIE),
    )


def _check(state: SeatState) -> None:
    """Raise ValueError for cards and moves that no game could have saved."""
    parse_cards(f"{state.shoe.cards} {state.shoe.discards} {state.shoe.on_table}")
    check_company(state.company)
    check_company(state.last_company)
    if saved := state.round:
        is_waiting = saved.is_open or saved.forfeited
        is_on_table = not saved.is_open or saved.cards == state.shoe.on_table
        if retrace(saved).is_over == is_waiting or not is_on_table:
            raise ValueError(saved)
