"""A split's value as a weighted sum of single hands' values. See docs/methods.md.

The hands of a split are linked only by which of them draw another card of the pair's rank. So
each is valued alone, with some *extra* cards of that rank out of the shoe, and weighted.
"""

from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from math import comb

import numpy as np

from upcard.engine.rules import MAX_HANDS
from upcard.solver.arrays.hands import Floats
from upcard.solver.kernel.play import FIRST, LAST, MIDDLE, ORIGINS, PAIRED, PARTS, WHOLE
from upcard.solver.kernel.setup import SPAN


class SecondCard(IntEnum):
    """What is known of a split hand's second card."""

    UNPAIRED = 0  # it made no pair, or the hand would have split again
    AT_LIMIT = 1  # it may be any card, since no more hands are allowed
    KEPT = 2  # it may be any card, since the strategy keeps the pair


SplitHands = tuple[tuple[int, SecondCard], ...]  # each with the origin of its first card
Resplits = tuple[bool, ...]  # by origin, whether such a hand splits again


def most_extras(max_hands: int) -> int:
    """The most cards of the pair's rank that a term of the sum puts outside a hand."""
    return 2 * max_hands - 3


assert most_extras(MAX_HANDS) <= SPAN, "the kernel needs a lane for each number of extras"


def ways_to_end(max_hands: int, resplits: Resplits) -> Iterator[SplitHands]:
    """For each run of second cards, the hands that the split ends in."""

    def endings(done: SplitHands, waiting: tuple[int, ...]) -> Iterator[SplitHands]:
        if not waiting:
            yield done
            return
        origin, rest = waiting[0], waiting[1:]
        if len(done) + len(waiting) == max_hands:
            second = SecondCard.AT_LIMIT
        elif resplits[origin]:
            second = SecondCard.UNPAIRED
            yield from endings(done, (origin, MIDDLE, *rest))
        else:
            second = SecondCard.KEPT
        yield from endings((*done, (origin, second)), rest)

    return endings((), (FIRST, LAST))


@cache
def weights_of(max_hands: int, resplits: Resplits, extras: int) -> Floats:
    """Weights by [whether the hand keeps a pair by choice, origin, part, extras - 1].

    The chance that another hand drew no pair card is 1 less that it drew one, hence the binomials.
    """
    weights = np.zeros((2, len(ORIGINS), len(PARTS), extras))
    for hands in ways_to_end(max_hands, resplits):
        unpaired = [second for _, second in hands].count(SecondCard.UNPAIRED)
        for origin, second in hands:
            own = weights[1 if second is SecondCard.KEPT else 0, origin]
            others_unpaired = unpaired - 1 if second is SecondCard.UNPAIRED else unpaired
            for paired in range(others_unpaired + 1):
                ways = (-1) ** paired * comb(others_unpaired, paired)
                own[WHOLE, len(hands) - 2 + paired] += ways
                if second is SecondCard.UNPAIRED:
                    own[PAIRED, len(hands) - 2 + paired] -= ways
    return weights
