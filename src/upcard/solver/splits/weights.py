"""The algebra of splitting, under the convention called CDZ-. See docs/solver.md."""

from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from math import comb

import numpy as np

from upcard.solver.arrays.hands import Floats
from upcard.solver.kernel.play import FIRST, LAST, MIDDLE, ORIGINS, PAIRED, PARTS, WHOLE


class SecondCard(IntEnum):
    """What is known of a split hand's."""

    UNPAIRED = 0  # it made no pair, or the hand would have split again
    AT_LIMIT = 1  # it may be any card, since no more hands are allowed
    KEPT = 2  # it may be any card, since the strategy keeps the pair


SplitHands = tuple[tuple[int, SecondCard], ...]  # each with the origin of its first card
Resplits = tuple[bool, ...]  # by origin


def most_extras(most: int) -> int:
    """The most pair cards that a term of the sum puts outside a hand."""
    return 2 * most - 3


def endings_of(most: int, resplits: Resplits) -> Iterator[SplitHands]:
    """The hands that each run of second cards leaves."""

    def endings(done: SplitHands, waiting: tuple[int, ...]) -> Iterator[SplitHands]:
        if not waiting:
            yield done
            return
        origin, rest = waiting[0], waiting[1:]
        second = SecondCard.UNPAIRED if resplits[origin] else SecondCard.KEPT
        if len(done) + len(waiting) == most:
            second = SecondCard.AT_LIMIT
        elif resplits[origin]:
            yield from endings(done, (origin, MIDDLE, *rest))
        yield from endings((*done, (origin, second)), rest)

    return endings((), (FIRST, LAST))


@cache
def weights_of(most: int, resplits: Resplits, extras: int) -> Floats:
    """[whether it keeps a pair by choice, origin, part, pair cards outside the hand - 1].

    That another hand drew no pair card is 1 less that it drew one, hence the binomials.
    """
    weights = np.zeros((2, len(ORIGINS), len(PARTS), extras))
    for hands in endings_of(most, resplits):
        unpaired = [second for _, second in hands].count(SecondCard.UNPAIRED)
        for origin, second in hands:
            is_unpaired, own = (
                second is SecondCard.UNPAIRED,
                weights[int(second is SecondCard.KEPT)],
            )
            for paired in range(unpaired - is_unpaired + 1):
                ways = (-1) ** paired * comb(unpaired - is_unpaired, paired)
                own[origin, WHOLE, len(hands) - 2 + paired] += ways
                own[origin, PAIRED, len(hands) - 2 + paired] -= ways * is_unpaired
    return weights
