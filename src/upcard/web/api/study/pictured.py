"""Cards that were given by value alone, as cards that can be drawn."""

from collections import Counter
from collections.abc import Sequence

from upcard.engine import Card, Rules


def pictured(cards: Sequence[Card], rules: Rules) -> list[Card]:
    """The cards, each with a suit. The solver takes one that has none to be of mixed suits.

    So it is drawn in the suit that the others have least of, and never seems to make a bonus.
    """
    suits, drawn = Counter(card.suit for card in cards), []
    for card in cards:
        if not card.suit:
            card = min(filter(card.could_be, rules.deck), key=lambda real: suits[real.suit])
            suits[card.suit] += 1
        drawn.append(card)
    return drawn
