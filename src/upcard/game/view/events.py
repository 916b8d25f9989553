"""The events that lead from one sight of a round to the next."""

from collections.abc import Iterable, Iterator, Sequence

from upcard.engine import Card, Move, Phase, Round
from upcard.engine.errors import all_of
from upcard.engine.moves import doubles_free, splits_free
from upcard.engine.script import Step
from upcard.game.view import results, words
from upcard.game.view.felt import felt_of, paid_felt
from upcard.game.view.model import Event, EventKind, Felt


def opening_events(round: Round, seats: Sequence[int], *, shuffles: bool) -> Iterator[Event]:
    """Before the first card."""
    felt = felt_of(round, seats)
    if shuffles:
        yield Event("shuffle", "The dealer shuffles.", felt)
    yield Event("bet", _bets(round), felt)


def events(before: Round, steps: Iterable[Step], seats: Sequence[int]) -> Iterator[Event]:
    for step, after in steps:
        drawing = before.phase is Phase.DEALER_DRAW
        active = before.active if _is_marked(before) else None
        felt = felt_of(after, seats, turned=drawing, active=active, turn=before.turn)
        yield _step_event(before, step, felt)
        if words.is_opening_deal(before) and not words.is_opening_deal(after):
            yield from _side_wins(after, felt, late=False)
        if words.has_peeked(after) and not words.has_peeked(before):
            yield Event("peek", f"{words.peek(after)} {words.insurance(after)}".strip(), felt)
        is_turned = len(after.dealer_shown.cards) == 2 and not after.rules.exposes_hole_card
        if is_turned and not drawing:
            felt = felt_of(after, seats, turned=True)
            hole = words.card_name(after.dealer.cards[1])
            yield Event("reveal", f"The dealer turns over the {hole}: {felt.dealer.words}.", felt)
        if after.is_over:
            felt = paid_felt(after, seats)
            yield from _side_wins(after, felt, late=True)
            yield Event("result", _ending(after), felt)
        before = after


def _is_marked(round: Round) -> bool:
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
    bets, each = all_of(words.dollars(spot.bet) for spot in own), " at each spot"
    sides = " and ".join(f"{words.dollars(cents)} on {bet.title}" for bet, cents in own[0].sides)
    return f"You bet {bets}" + f", with {sides}{each * (len(own) > 1)}" * bool(sides) + "."


def _step_event(before: Round, step: Card | Move, felt: Felt) -> Event:
    if before.phase in (Phase.DEALER_CARD, Phase.DEALER_DRAW):
        assert isinstance(step, Card)
        return Event("dealer_card", _dealer_card(before, step, felt), felt)
    spot = felt.spots[before.turn]
    kind: EventKind
    if isinstance(step, Move):
        kind, text = "move", _move(before, step, spot.name)
    else:
        who = "You get" if spot.name == "You" else f"{spot.name} gets"
        if before.hand.split:
            hand = f"hand {before.active + 1} gets"
            who = hand.capitalize() if spot.name == "You" else f"{spot.name}'s {hand}"
        total = f": {spot.hands[before.active].words}" if before.hand.cards else ""
        kind, text = "player_card", f"{who} the {words.card_name(step)}{total}."
    return Event(kind, text, felt, seat=spot.seat, hand=before.active, own=spot.own)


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
    return f"You {verb}{rest}" + f" on {name.lower()}" * (name != "You") + "."


def _dealer_card(before: Round, card: Card, felt: Felt) -> str:
    name = words.card_name(card)
    if before.phase is Phase.DEALER_DRAW:
        return f"The dealer draws the {name}: {felt.dealer.words}."
    if not before.dealer.cards:
        return f"The dealer shows the {name}."
    if before.rules.exposes_hole_card:
        return f"The dealer shows the {name} too: {felt.dealer.words}."
    return "The dealer takes a card face down."


def _side_wins(round: Round, felt: Felt, *, late: bool) -> Iterator[Event]:
    """Those that the opening cards decide, or else those that had to wait for the dealer."""
    for turn, spot in enumerate(felt.spots):
        early = words.side_payouts(round, turn, settled=False)
        for known, paid in zip(early, words.side_payouts(round, turn, settled=late), strict=True):
            if paid and paid.net > 0 and not (late and known):
                said = words.side_win(round, turn, paid)
                yield Event("side", said, felt, seat=spot.seat, own=True)


def _ending(round: Round) -> str:
    result = results.result(round)
    insurance = "" if round.peek_is_due else words.insurance(round)
    said = (insurance, result.reason, *words.side_losses(round), f"{result.headline}.")
    return " ".join(filter(None, said))
