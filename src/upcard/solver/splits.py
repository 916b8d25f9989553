"""The algebra of splitting, under the convention called CDZ-. See docs/solver.md."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from math import comb
from typing import NamedTuple

import numpy as np

from upcard.engine import Hand, Move, Rules, legal_moves
from upcard.solver.kernel import Jobs
from upcard.tabulate.hands import Floats, all_hands


class Pattern(NamedTuple):
    """How a split ends."""

    unpaired: int  # hands whose second card had to be no pair card, or they would have split
    free: int  # hands that took theirs at the limit, so that it could be any


@lru_cache(1024)
def most_hands(rules: Rules, rank: int, upcard: int, held: int) -> int:
    """How many hands one pair can become, for a player who holds `held` with it."""
    most, again = 2, Hand.of(rank, rank, split=True)
    while Move.SPLIT in legal_moves(rules, again, upcard, hands=held + most - 1):
        most += 1
    return most


@cache
def patterns(most: int) -> Counter[Pattern]:
    """Each way that a split can end, and how many runs of second cards lead to it."""

    def endings(hands: int, unpaired: int) -> Iterator[Pattern]:
        if hands in (most, unpaired):
            yield Pattern(unpaired, hands - unpaired)
        else:
            yield from endings(hands + 1, unpaired)
            yield from endings(hands, unpaired + 1)

    return Counter(endings(2, 0))


@lru_cache(1024)
def split_jobs(splits: tuple[tuple[int, int, int], ...]) -> Jobs:
    """Two jobs for each (rank, most hands, plan), which add up to the value of all its hands.

    The first plays the hands whose second card is no pair card. The second plays the pairs that
    come at the limit.
    """
    hands = all_hands()
    ranks, limits, plans = np.repeat(splits, 2, axis=0).T.copy()
    roots = [hands.place([rank] * cards) for rank, _, _ in splits for cards in (1, 2)]
    mix = np.concatenate([_mixes(most, limits.max()) for _, most, _ in splits])
    return Jobs(np.array(roots), ranks, mix, plans)


@cache
def _mixes(most: int, widest: int) -> Floats:
    """Weights by the number of pair cards outside the hand.

    That another hand drew no pair card is 1 less that it drew one, hence the binomials.
    """
    unpaired, free = np.zeros((2, 2 * widest - 2))
    for pattern, runs in patterns(most).items():
        for weights, hands, others in (
            (unpaired, pattern.unpaired, pattern.unpaired - 1),
            (free, pattern.free, pattern.unpaired),
        ):
            for paired in range(others + 1):
                ways = (-1) ** paired * comb(others, paired)
                weights[sum(pattern) - 1 + paired] += runs * hands * ways
    return np.array([unpaired + free, free])
