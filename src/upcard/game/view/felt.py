"""A round as the player sees it."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from upcard.engine import Hand, Round, Rules, SideBet, Spot
from upcard.engine.payout import insurance_cost
from upcard.engine.spot import MAX_SPOTS, SidePayout
from upcard.game.view import results, words
from upcard.game.view.chips import stake_of
from upcard.game.view.model import Amount, Felt, HandView, SideView, SpotView


def felt_of(
    round: Round,
    seats: Sequence[int] = (),
    *,
    turned: bool = False,
    active: int | None = None,
    turn: int | None = None,
) -> Felt:
    """Before anything is paid. The spots are in the middle unless their `seats` are given.

    `turned` shows the hole card. `active` marks that hand of the spot in play, or of spot `turn`.
    """
    rules, money = round.rules, round.cash is not None
    shown = round.dealer if turned or rules.exposes_hole_card else Hand(round.dealer.cards[:1])
    face_down = (None,) * (len(round.dealer.cards) - len(shown.cards))
    dealer = HandView(shown.cards + face_down, shown.total, words.dealer_words(rules, shown))
    marked = round.turn if turn is None else turn
    spots = tuple(
        _spot_view(
            *(rules, spot, seat, money),
            (words.own_spot(round, place) or "You") if spot.own else f"Seat {seat}",
            active if place == marked else None,
            words.side_payouts(round, place, settled=False),
        )
        for place, (spot, seat) in enumerate(zip(round.spots, seats or _middle(round), strict=True))
    )
    cash = None if round.cash is None else Amount.of(round.cash - round.staked)
    return Felt(dealer, cash, spots)


def paid_felt(round: Round, seats: Sequence[int] = ()) -> Felt:
    felt, money = felt_of(round, seats, turned=True), round.cash is not None
    spots = []
    for view, spot, settled in zip(felt.spots, round.spots, round.settlements, strict=True):
        hands = tuple(
            replace(
                shown,
                verdict=results.hand_verdict(paid),
                result=results.hand_result(hand, paid, money=money and spot.own),
            )
            for shown, hand, paid in zip(view.hands, spot.hands, settled.hands, strict=True)
        )
        spots.append(replace(view, hands=hands, sides=_side_views(spot.sides, settled.sides)))
    cash = None if round.cash is None else Amount.of(round.cash + round.net)
    return replace(felt, spots=tuple(spots), cash=cash)


def _middle(round: Round) -> range:
    first = (MAX_SPOTS - len(round.spots)) // 2 + 1
    return range(first, first + len(round.spots))


@lru_cache(maxsize=32)  # a card changes one spot of the seven
def _spot_view(
    rules: Rules,
    spot: Spot,
    seat: int,
    money: bool,
    name: str,
    active: int | None,
    sides: tuple[SidePayout | None, ...],
) -> SpotView:
    hands = []
    for place, hand in enumerate(spot.hands):
        stake = (
            stake_of(hand.own_stakes * spot.bet) if money and spot.bet * hand.own_stakes else None
        )
        hands.append(
            HandView(
                hand.cards,
                hand.total,
                words.total_words(rules, hand),
                stake if spot.own or not stake else replace(stake, text="", typed=""),
                hand.doubled,
                active=place == active,
                free=hand.free_stakes,
            )
        )
    insurance = stake_of(insurance_cost(spot.bet)) if money and spot.insured else None
    return SpotView(seat, spot.own, name, tuple(hands), insurance, _side_views(spot.sides, sides))


def _side_views(
    sides: Sequence[tuple[SideBet, int]], payouts: Sequence[SidePayout | None]
) -> tuple[SideView, ...]:
    views = []
    for (side_bet, cents), paid in zip(sides, payouts, strict=True):
        view = SideView(side_bet.name, side_bet.title, stake_of(cents))
        if paid:
            net = Amount.of(paid.net, signed=True).text
            said = f"{side_bet.label(paid.won) or 'Lose'} {net}" if paid.net else "Void"
            view = replace(view, verdict=words.verdict(paid.net), result=said, net=paid.net)
        views.append(view)
    return tuple(views)
