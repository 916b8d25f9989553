"""Cards that were given by value alone, as cards that can be drawn."""

from collections.abc import Iterable
from itertools import cycle

from upcard.engine import Card, Rules
from upcard.engine.cards import SUITS


def pictured(cards: Iterable[Card], rules: Rules) -> list[Card]:
    """A card without a suit counts as being of mixed suits, and is drawn so."""
    return [
        card
        if card.suit
        else next(real for real in rules.deck if card.could_be(real) and real.suit == suit)
        for card, suit in zip(cards, cycle(SUITS))
    ]
