"""A given round at any table. It needs only the engine, so it is quick to import."""

from collections.abc import Iterable

from upcard import engine
from upcard.engine import BadInput, Move, Round, Spot
from upcard.engine.cards import CardsLike, read_cards
from upcard.engine.errors import quoted
from upcard.engine.money import DOLLAR
from upcard.tables import TableLike, rules_of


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
    rules = rules_of(table, **keys)
    if not isinstance(bet, int | Iterable):
        raise BadInput(f"The bet cannot be {quoted(bet)}. Give whole cents, like 1000 for $10.")
    typed_moves = moves if isinstance(moves, str) else " ".join(map(str, moves))
    return engine.replay(rules, read_cards(cards), typed_moves, bet=bet, cash=cash)
