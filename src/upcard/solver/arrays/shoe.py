"""The shoe, as the solver counts it."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from upcard.engine import Card, Rules
from upcard.engine.cards import check_in_shoe
from upcard.solver.arrays.hands import SLOTS, Floats
from upcard.solver.arrays.kinds import kinds_at


class ShoeCounts(NamedTuple):
    """The cards in a shoe. One that went with its suit unseen leaves `values` but not `suits`.

    That is exact: the suits of the cards still to come are as likely as they were.
    """

    values: Floats  # [value]
    suits: Floats  # [kind]; under a value, the sum of its suits
    drain: float  # how much a count falls when a card is drawn: 1, or 0 for infinite decks

    def less(self, kind: int, value: int, cards: int = 1) -> "ShoeCounts":
        """The shoe once that many cards of this kind, which has this value, have been drawn."""
        values, suits = self.values.copy(), self.suits
        values[value] -= self.drain * cards
        if kind != value:
            suits = suits.copy()
            suits[[kind, value]] -= self.drain * cards
        return ShoeCounts(values, suits, self.drain)

    def chance_of(self, kind: int, value: int) -> float:
        """The chance that the next card is of this kind."""
        values, suits = self.values.tolist(), self.suits.tolist()
        if min(values[value], suits[kind]) <= 0:
            return 0.0
        return float(values[value] / sum(values) * suits[kind] / suits[value])


def shoe_without(rules: Rules, gone: Iterable[Card], in_hand: Iterable[Card] = ()) -> ShoeCounts:
    """The table's full shoe less the cards `gone`. It must still hold those `in_hand`."""
    kinds = kinds_at(rules)
    full = np.array(kinds.in_a_deck, float)
    if rules.decks == "infinite":
        return ShoeCounts(full[:SLOTS], full, 0.0)
    gone, in_hand = Counter(gone), Counter(in_hand)
    full *= rules.decks

    def less(cards: Counter[Card]) -> ShoeCounts:
        suits = full.tolist()
        values = suits[:SLOTS]
        for card, copies in cards.items():
            values[card.value] -= copies
            if (kind := kinds.of(card)) >= SLOTS:
                suits[kind] -= copies
                suits[card.value] -= copies
        return ShoeCounts(np.array(values), np.array(suits), 1.0)

    rest = less(gone + in_hand)
    if rest.values.min() < 0 or rest.suits.min() < 0:
        check_in_shoe((gone + in_hand).elements(), rules.decks, rules.deck)
    return less(gone) if in_hand else rest
