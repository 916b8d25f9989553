"""The shoe as the solver counts it, and the factors that chances are made of.

The chance of drawing any cards in a given order is a product over their values, divided by a
product that depends only on their number.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple, cast

import numpy as np

from upcard.engine import Card, Rules
from upcard.engine.cards import check_in_shoe
from upcard.jit.compiled import inner
from upcard.solver.arrays.hands import SLOTS, Floats
from upcard.solver.arrays.kinds import kinds_at

SPAN = 8  # shoes valued side by side for a split: more than it needs, but a whole vector
MOST_CARDS = 64  # more than a hand, a split's other pair cards and the dealer's draws together

# Casts for compiled code. Numba checks a signed index for being negative, and compiles a function
# anew for each mix of argument types, counting each constant as a type of its own.
unsigned = cast(Callable[[int], int], np.uint64)
signed = cast(Callable[[int], int], np.int64)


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


class Factors(NamedTuple):
    """The factors that a job's chances share, in its shoe."""

    ways: Floats  # [n]: to draw n cards of the job's rank, in order
    divisor: Floats  # [n]: 1 over the ways to draw any n cards
    others: Floats  # [value]: the shoe's cards of that value or more, those of the rank aside


@inner
def fill_factors(shoe: ShoeCounts, rank: int, factors: Factors) -> None:
    """Works out the `factors` of this shoe, for a job of this rank."""
    ways, divisor, others = 1.0, 1.0, 0.0
    for value in range(SLOTS - 1, 0, -1):
        if value != rank:
            others += shoe.values[value]
        factors.others[value] = others
    size = others + shoe.values[rank]
    for cards in range(MOST_CARDS):
        factors.ways[cards], factors.divisor[cards] = ways, divisor
        ways *= max(shoe.values[rank] - shoe.drain * cards, 0.0)
        left = size - shoe.drain * cards
        divisor = divisor / left if left > 0 else 0.0
