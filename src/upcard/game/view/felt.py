"""The felt as the player sees it: with the next bets on it, in a round, and once that is paid."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from upcard.engine import Hand, Outcome, Payout, Round, Rules, SideBet, Spot
from upcard.engine.moves import is_blackjack
from upcard.engine.payout import insurance_cost
from upcard.engine.spot import MAX_SPOTS, SidePayout
from upcard.game.view import results, words
from upcard.game.view.chips import stake_of
from upcard.game.view.model import (
    Amount,
    Circle,
    Company,
    Felt,
    HandView,
    SideView,
    SpotView,
    Stake,
)
from upcard.tables import Table


def betting_felt(
    table: Table, company: Company, bets: Sequence[Stake | None], sides: Sequence[Circle]
) -> Felt:
    """The next round's spots, with these bets on the player's and the least on the others'."""
    made = tuple(SideView(side.name, side.title, side.stake) for side in sides if side.stake)
    spots = []
    for number, (seat, bet) in enumerate(zip(company.seats, bets, strict=False), 1):
        name = f"Spot {number}" if len(bets) > 1 else "You"
        spots.append(SpotView(seat, True, name, (HandView(stake=bet),), sides=made))
    theirs = _chips_only(table.house.min_bet) if table.house.money else None
    for seat in company.other_seats:
        spots.append(SpotView(seat, False, f"Seat {seat}", (HandView(stake=theirs),)))
    return Felt(spots=tuple(sorted(spots, key=lambda spot: spot.seat)))


def felt_of(
    round: Round,
    seats: Sequence[int] = (),
    *,
    turned: bool = False,
    active: int | None = None,
    turn: int | None = None,
) -> Felt:
    """A round before anything is paid. Its spots are in the middle unless `seats` are given.

    `turned` shows the hole card. `active` marks that hand of the spot in play, or of spot `turn`.
    """
    rules, has_money = round.rules, round.cash is not None
    marked = round.turn if turn is None else turn
    spots = []
    for place, (spot, seat) in enumerate(zip(round.spots, seats or _middle(round), strict=True)):
        name = (words.own_spot(round, place) or "You") if spot.own else f"Seat {seat}"
        sides = words.side_payouts(round, place, settled=False)
        active_here = active if place == marked else None
        spots.append(_spot_view(rules, spot, seat, has_money, name, active_here, sides))
    cash = None if round.cash is None else Amount.of(round.cash - round.staked)
    return Felt(_dealer_view(rules, round.dealer, turned), cash, tuple(spots))


def paid_felt(round: Round, seats: Sequence[int] = ()) -> Felt:
    """A round that is over, with the result under each hand and side bet."""
    felt, spots = felt_of(round, seats, turned=True), []
    for view, spot, settled in zip(felt.spots, round.spots, round.settlements, strict=True):
        has_money = round.cash is not None and spot.own
        hands = tuple(
            _paid_hand(shown, hand, payout, has_money=has_money)
            for shown, hand, payout in zip(view.hands, spot.hands, settled.hands, strict=True)
        )
        spots.append(replace(view, hands=hands, sides=_side_views(spot.sides, settled.sides)))
    cash = None if round.cash is None else Amount.of(round.cash + round.net)
    return replace(felt, spots=tuple(spots), cash=cash)


def _paid_hand(shown: HandView, hand: Hand, payout: Payout, *, has_money: bool) -> HandView:
    is_said_by_result = payout.outcome in (Outcome.BUST, Outcome.BLACKJACK)
    return replace(
        shown,
        verdict=results.hand_verdict(payout),
        outcome=payout.outcome,
        result=results.hand_result(hand, payout, money=has_money),
        brief_result=results.hand_result(hand, payout, money=False),
        net=Amount.of(payout.net, signed=True) if has_money and payout.net else None,
        words_over_result=str(hand.total) if is_said_by_result else shown.words,
    )


def _middle(round: Round) -> range:
    first = (MAX_SPOTS - len(round.spots)) // 2 + 1
    return range(first, first + len(round.spots))


@lru_cache(maxsize=8)  # most cards and moves leave the dealer's hand as it was
def _dealer_view(rules: Rules, dealer: Hand, turned: bool) -> HandView:
    shown = dealer if turned or rules.exposes_hole_card else Hand(dealer.cards[:1])
    face_down = (None,) * (len(dealer.cards) - len(shown.cards))
    return HandView(
        shown.cards + face_down,
        shown.total,
        words.dealer_words(rules, shown),
        is_soft=shown.is_soft,
        is_blackjack=is_blackjack(rules, shown) and rules.dealer_blackjack_beats_21,
    )


@lru_cache(maxsize=32)  # a card changes one spot of the seven
def _spot_view(
    rules: Rules,
    spot: Spot,
    seat: int,
    has_money: bool,
    name: str,
    active: int | None,
    sides: tuple[SidePayout | None, ...],
) -> SpotView:
    hands = []
    for place, hand in enumerate(spot.hands):
        cents, stake = hand.own_stakes * spot.bet, None
        if has_money and cents:
            stake = stake_of(cents) if spot.own else _chips_only(cents)
        hands.append(
            HandView(
                hand.cards,
                hand.total,
                words.total_words(rules, hand),
                stake,
                stakes=hand.stakes,
                active=place == active,
                free=hand.free_stakes,
                is_soft=hand.is_soft,
                is_blackjack=is_blackjack(rules, hand),
            )
        )
    insurance = stake_of(insurance_cost(spot.bet)) if has_money and spot.insured else None
    return SpotView(seat, spot.own, name, tuple(hands), insurance, _side_views(spot.sides, sides))


def _chips_only(cents: int) -> Stake:
    """Another player's stake, which has chips but no figure."""
    return replace(stake_of(cents), text="", typed="")


def _side_views(
    sides: Sequence[tuple[SideBet, int]], payouts: Sequence[SidePayout | None]
) -> tuple[SideView, ...]:
    views = []
    for (side_bet, cents), paid in zip(sides, payouts, strict=True):
        view = SideView(side_bet.name, side_bet.title, stake_of(cents))
        if paid:
            net, line = Amount.of(paid.net, signed=True), side_bet.label(paid.won)
            result = f"{line or 'Lose'} {net.text}" if paid.net else "Void"
            view = replace(view, verdict=words.verdict(paid.net), result=result, net=net, line=line)
        views.append(view)
    return tuple(views)
