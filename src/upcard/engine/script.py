"""A round played from given cards and moves."""

from collections import deque
from collections.abc import Iterable, Iterator

from upcard.engine.cards import Card, check_in_shoe, parse_cards, spell
from upcard.engine.errors import BadInput, quoted
from upcard.engine.money import DOLLAR
from upcard.engine.moves import Move, parse_moves
from upcard.engine.round import Phase, Round
from upcard.engine.rules import Rules
from upcard.engine.spot import Spot

Step = tuple[Card | Move, Round]


def steps(round: Round, cards: Iterable[Card], moves: Iterable[Move]) -> Iterator[Step]:
    """Each card or move in turn, with the round after it. Stops early if the moves run out."""
    cards, moves = deque(cards), deque(moves)
    while round.needs_card or (moves and not round.is_over):
        if not round.needs_card:
            round = round.play(moves[0])
            yield moves.popleft(), round
        elif cards:
            round = round.deal(cards[0])
            yield cards.popleft(), round
        else:
            who = "player" if round.phase is Phase.PLAYER_CARD else "dealer"
            raise BadInput(f"Too few cards: the {who} needs another. Add it to the cards.")
    if moves:
        left = quoted(" ".join(moves))
        raise BadInput(f"The round is over, with moves left over: {left}. Take them out.")
    if cards:
        way = "Take them out." if round.is_over else "Take them out, or add the next move."
        raise BadInput(f"Cards are left over: {quoted(spell(cards))}. {way}")


def replay(
    rules: Rules,
    cards: str | Iterable[Card],
    moves: str | Iterable[Move] = (),
    *,
    bet: int | Iterable[Spot] = DOLLAR,
    cash: int | None = None,
) -> Round:
    """The round after these cards, in the order drawn, and these moves.

    `bet` is in cents. For a full table it is the spots, from the dealer's left.
    """
    cards = parse_cards(cards) if isinstance(cards, str) else tuple(cards)
    moves = parse_moves(moves) if isinstance(moves, str) else moves
    check_in_shoe(cards, rules.decks, rules.deck)
    start = Round(rules, bet, cash) if isinstance(bet, int) else Round.at(rules, bet, cash)
    _, round = list(steps(start, cards, moves))[-1]
    for spot in round.spots:
        for side_bet, _ in spot.sides:
            side_bet.check_suits(spot.first_cards, round.dealer)
    return round
