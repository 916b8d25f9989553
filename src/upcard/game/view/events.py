"""The events that lead from one View of a round to the next."""

from collections.abc import Iterable, Iterator, Sequence

from upcard.engine import Card, Move, Phase, Round
from upcard.engine.moves import doubles_free, splits_free
from upcard.engine.script import Step
from upcard.game.view import results, words
from upcard.game.view.chips import stakes_in_words
from upcard.game.view.felt import felt_of, paid_felt
from upcard.game.view.model import Event, Felt


def opening_events(round: Round, seats: Sequence[int], *, shuffles: bool) -> Iterator[Event]:
    """What happens before a round's first card: perhaps a shuffle, and the bets."""
    felt = felt_of(round, seats)
    if shuffles:
        yield Event("shuffle", "The dealer shuffles.", felt)
    yield Event("bet", _bets(round), felt)


def events(before: Round, steps: Iterable[Step], seats: Sequence[int]) -> Iterator[Event]:
    """An event for each card and move, and for each thing that they bring about."""
    for step, after in steps:
        is_dealer_drawing = before.phase is Phase.DEALER_DRAW
        active = before.active if _marks_a_hand(before) else None
        felt = felt_of(after, seats, turned=is_dealer_drawing, active=active, turn=before.turn)
        yield _step_event(before, step, felt)
        if words.is_opening_deal(before) and not words.is_opening_deal(after):
            yield from _side_wins(after, felt, at_the_end=False)
        if words.has_peeked(after) and not words.has_peeked(before):
            yield Event("peek", words.peek(after), felt)
            if insurance := words.insurance(after):
                yield Event("insurance", insurance, felt)
        is_turned = len(after.dealer_shown.cards) == 2 and not after.rules.exposes_hole_card
        if is_turned and not is_dealer_drawing:
            felt = felt_of(after, seats, turned=True)
            hole = words.card_name(after.dealer.cards[1])
            yield Event("reveal", f"The dealer turns over the {hole}: {felt.dealer.words}.", felt)
        if after.is_over:
            felt = paid_felt(after, seats)
            yield from _side_wins(after, felt, at_the_end=True)
            yield Event("result", _ending(after), felt)
        before = after


def _marks_a_hand(round: Round) -> bool:
    """Whether the next card or move singles out one hand as being in play."""
    if round.phase is Phase.DEALER_DRAW:
        return False
    if words.is_opening_deal(round):
        return len(round.spots) == 1
    return round.spot.own or round.phase is not Phase.INSURANCE


def _bets(round: Round) -> str:
    own = [spot for spot in round.spots if spot.own]
    if not own:
        return "You sit this round out."
    if round.cash is None:
        return ""
    sides = [(side_bet.title, cents) for side_bet, cents in own[0].sides]
    return f"You bet {stakes_in_words([spot.bet for spot in own], sides)}."


def _step_event(before: Round, step: Card | Move, felt: Felt) -> Event:
    if before.phase in (Phase.DEALER_CARD, Phase.DEALER_DRAW):
        assert isinstance(step, Card)
        return Event("dealer_card", _dealer_card(before, step, felt), felt)
    spot, hand = felt.spots[before.turn], before.active
    if isinstance(step, Move):
        text = _move(before, step, spot.name)
        return Event("move", text, felt, seat=spot.seat, hand=hand, own=spot.own)
    text = _player_card(before, step, felt)
    return Event("player_card", text, felt, seat=spot.seat, hand=hand, own=spot.own)


def _player_card(before: Round, card: Card, felt: Felt) -> str:
    spot = felt.spots[before.turn]
    is_only_spot = spot.own and not words.own_spot(before, before.turn)
    if before.hand.split:
        number = before.active + 1
        who = f"Hand {number} gets" if is_only_spot else f"{spot.name}'s hand {number} gets"
    else:
        who = "You get" if is_only_spot else f"{spot.name} gets"
    total = f": {spot.hands[before.active].words}" if before.hand.cards else ""
    return f"{who} the {words.card_name(card)}{total}."


def _move(before: Round, move: Move, name: str) -> str:
    rules, hand = before.rules, before.hand
    verb, rest = move.value, ""
    if move is Move.DECLINE:
        rest = " insurance"
    elif move is Move.SURRENDER and hand.doubled:
        verb, rest = "take", " a rescue"
    elif (move is Move.DOUBLE and doubles_free(rules, hand)) or (
        move is Move.SPLIT and splits_free(rules, hand)
    ):
        rest = " for free"
    if not before.spot.own:
        return f"{name} {verb}s{rest}."
    if spot := words.own_spot(before, before.turn):
        return f"You {verb}{rest} on {spot.lower()}."
    return f"You {verb}{rest}."


def _dealer_card(before: Round, card: Card, felt: Felt) -> str:
    name = words.card_name(card)
    if before.phase is Phase.DEALER_DRAW:
        return f"The dealer draws the {name}: {felt.dealer.words}."
    if not before.dealer.cards:
        return f"The dealer shows the {name}."
    if before.rules.exposes_hole_card:
        return f"The dealer shows the {name} too: {felt.dealer.words}."
    return "The dealer takes a card face down."


def _side_wins(round: Round, felt: Felt, *, at_the_end: bool) -> Iterator[Event]:
    """The side bets won by the opening cards, or at the end those that waited for the dealer."""
    for turn, spot in enumerate(felt.spots):
        early = words.side_payouts(round, turn, settled=False)
        now = words.side_payouts(round, turn, settled=at_the_end)
        for paid_early, paid in zip(early, now, strict=True):
            if paid and paid.net > 0 and not (at_the_end and paid_early):
                said = words.side_win(round, turn, paid)
                yield Event("side", said, felt, seat=spot.seat, own=True)


def _ending(round: Round) -> str:
    result = results.result(round)
    insurance = "" if round.peek_is_due else words.insurance(round)
    said = (insurance, result.reason, *words.side_losses(round), f"{result.headline}.")
    return " ".join(filter(None, said))
