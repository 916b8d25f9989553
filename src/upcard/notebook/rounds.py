"""A given round at any table. It needs only the engine, so it is quick to import."""

from collections.abc import Iterable

from upcard import engine
from upcard.engine import VALUES, Card, Move, Round, Spot, card_of
from upcard.engine.money import DOLLAR
from upcard.tables import TableLike, rules_of

CardsLike = str | Card | int | Iterable[str | Card | int]


def replay(
    table: TableLike,
    cards: CardsLike,
    moves: str | Iterable[Move | str] = (),
    *,
    bet: int | Iterable[Spot] = DOLLAR,
    cash: int | None = None,
    **keys: object,
) -> Round:
    """The round after these cards, in the order drawn, and these moves.

    `bet` is in cents. For a full table it is the spots, from the dealer's left.
    """
    typed_moves = moves if isinstance(moves, str) else " ".join(map(str, moves))
    return engine.replay(rules_of(table, **keys), as_typed(cards), typed_moves, bet=bet, cash=cash)


def as_typed(cards: CardsLike) -> str:
    """Cards as they would be typed, from text, a card, a value, or a list of any of those."""
    if isinstance(cards, Iterable) and not isinstance(cards, str | Card):
        return " ".join(map(as_typed, cards))
    if cards in VALUES:
        return str(card_of(cards))  # type: ignore[arg-type]
    return str(cards)
