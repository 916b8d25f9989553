"""A round as the player sees it, and the beats that lead from one sight to the next."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from upcard.engine import Card, Hand, Move, Phase, Round
from upcard.engine.payout import insurance_cost, stake
from upcard.engine.script import Step
from upcard.game.view import words
from upcard.game.view.chips import stake_of
from upcard.game.view.model import Amount, Event, Felt, HandView, SpotView


def felt_of(round: Round, *, turned: bool = False, active: int | None = None) -> Felt:
    """Before anything is paid. `turned` shows the hole card."""
    rules, money = round.rules, round.cash is not None
    shown = round.dealer if turned else Hand(round.dealer.cards[:1])
    face_down = (None,) * (len(round.dealer.cards) - len(shown.cards))
    dealer = HandView(shown.cards + face_down, shown.total, words.dealer_words(rules, shown))
    hands = tuple(
        HandView(
            hand.cards,
            hand.total,
            words.total_words(rules, hand),
            stake_of(stake(rules, hand, round.bet)) if money else None,
            hand.doubled,
            active=place == active,
        )
        for place, hand in enumerate(round.hands)
    )
    insurance = stake_of(insurance_cost(round.bet)) if money and round.insured else None
    cash = None if round.cash is None else Amount.of(round.cash - round.staked)
    return Felt(dealer, hands, insurance, cash, (SpotView(4, True, "You", hands, insurance),))


def paid_felt(round: Round) -> Felt:
    felt, money = felt_of(round, turned=True), round.cash is not None
    hands = tuple(
        replace(hand, verdict=words.verdict(paid.net), result=words.hand_result(paid, money=money))
        for hand, paid in zip(felt.hands, round.payouts, strict=True)
    )
    cash = None if round.cash is None else Amount.of(round.cash + round.net)
    return replace(felt, hands=hands, cash=cash, spots=(replace(felt.spots[0], hands=hands),))


def events(before: Round, steps: Iterable[Step]) -> Iterator[Event]:
    for step, after in steps:
        drawing = before.phase is Phase.DEALER_DRAW
        felt = felt_of(after, turned=drawing, active=None if drawing else before.active)
        if isinstance(step, Move):
            said = "You decline insurance." if step is Move.DECLINE else f"You {step}."
            yield Event("move", said, felt, seat=4, hand=before.active, own=True)
        else:
            yield _card_event(before, step, felt)
        just_dealt = before.phase in (Phase.DEALER_CARD, Phase.INSURANCE)
        play_begins = len(after.dealer.cards) == 2 and after.phase is not Phase.INSURANCE
        if just_dealt and play_begins and after.peek_is_due:
            yield Event("peek", f"{words.peek(after)} {words.insurance(after)}".strip(), felt)
        if not drawing and len(after.dealer_shown.cards) == 2:
            felt = felt_of(after, turned=True)
            hole = words.card_name(after.dealer.cards[1])
            yield Event("reveal", f"The dealer turns over the {hole}: {felt.dealer.words}.", felt)
        if after.is_over:
            result = words.result(after)
            insurance = "" if after.peek_is_due else words.insurance(after)
            said = f"{insurance} {result.reason} {result.headline}.".strip()
            yield Event("result", said, paid_felt(after))
        before = after


def _card_event(before: Round, card: Card, felt: Felt) -> Event:
    name = words.card_name(card)
    if before.phase is Phase.PLAYER_CARD:
        who = f"Hand {before.active + 1} gets" if before.hand.split else "You get"
        total = f": {felt.hands[before.active].words}" if before.hand.cards else ""
        return Event(
            "player_card", f"{who} the {name}{total}.", felt, seat=4, hand=before.active, own=True
        )
    if before.phase is Phase.DEALER_DRAW:
        return Event("dealer_card", f"The dealer draws the {name}: {felt.dealer.words}.", felt)
    if before.dealer.cards:
        return Event("dealer_card", "The dealer takes a card face down.", felt)
    return Event("dealer_card", f"The dealer shows the {name}.", felt)
