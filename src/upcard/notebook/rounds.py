"""A given round at any table. It needs only the engine, so it is quick to import."""

from collections.abc import Iterable
from numbers import Integral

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
    typed_moves = moves if isinstance(moves, str) else " ".join(map(str, moves))
    return engine.replay(rules, read_cards(cards), typed_moves, bet=_read_bet(bet), cash=cash)


def _read_bet(bet: object) -> int | list[Spot]:
    if isinstance(bet, Integral):  # as NumPy's integers are too
        return int(bet)
    spots = list(bet) if isinstance(bet, Iterable) else []
    if spots and all(isinstance(spot, Spot) for spot in spots):
        return spots
    raise BadInput(
        f"The bet cannot be {quoted(bet)}. Give whole cents, like 1000 for $10, or a list of spots."
    )
