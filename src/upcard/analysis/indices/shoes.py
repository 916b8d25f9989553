"""For generating indices: the shoes that a counter meets, and a fit to moves' values in them."""

from collections.abc import Sequence
from math import lgamma
from typing import NamedTuple

import numpy as np

from upcard.analysis.indices.solved import FEWEST_LEFT, SHOES, cards_of, deal, full_shoe, solved_for
from upcard.counting import MAX_COUNT, Count
from upcard.engine import Hand, Move, Rules
from upcard.solver.arrays.hands import Floats, Ints

_SEED = 1


class Met(NamedTuple):
    """One decision in each of the shoes."""

    hand: Ints  # which of the hands was dealt
    weight: Floats  # how likely that was; they average 1
    counts: Ints
    features: Floats


class SampledShoes:
    """Each is a column of how many cards of each value are left, aces first."""

    def __init__(self, rules: Rules, count: Count) -> None:
        self.rules, self.count = rules, count.at(rules)
        self.tags = np.array([int(tag * count.system.scale) for tag in count.system.tags])
        self.random = np.random.default_rng(_SEED)
        self.full = full_shoe(rules)
        self.share = self.full / rules.shoe_size
        self.log_factorial = np.array([lgamma(n + 1) for n in range(rules.shoe_size + 1)])
        self.least = self.tags.clip(max=0) @ self.full
        self.counts = self._counts()
        self.dealt = deal(rules, max(1, rules.cut)).astype(np.int16)
        log = self.log_factorial
        self.log_orders = log[self.dealt].sum(axis=0) - log[self.dealt.sum(axis=0)]
        self.solved = solved_for(rules, count.system)

    def meet(self, hands: Sequence[Hand], chances: Floats, dealer: Hand) -> Met:
        """Deals one of the hands from each shoe, and weighs it by its chance in that shoe."""
        which = self.random.choice(len(hands), SHOES, p=chances / chances.sum())
        taken = np.array([cards_of(hand, dealer) for hand in hands], np.int16)
        left = self.dealt - taken.T.take(which, axis=1)
        possible = (left >= 0).all(axis=0) & left.any(axis=0)
        left = np.where(possible, left, self.dealt)
        unseen, log = left.sum(axis=0), self.log_factorial
        ways = self.log_orders - log.take(left).sum(axis=0) + log[unseen]
        weight = np.exp(ways - (taken @ np.log(self.share))[which]) * possible
        counts = self.counts[unseen, np.einsum("v,vs", self.tags, left) - self.least]
        return Met(which, weight, counts, self._features(left))

    def model(self, hand: Hand, dealer: Hand, legal: Sequence[Move]) -> dict[Move, Floats] | None:
        """For each move, what `Met.features` are multiplied by to give its value.

        None if the best moves are the same at the highest and the lowest counts.
        """
        if not (samples := self.solved.samples(hand, dealer, legal)):
            return None
        shoes, values = samples
        fit = np.linalg.lstsq(self._features(shoes).T, values)[0]
        return dict(zip(legal, fit.T, strict=True))

    def _counts(self) -> Ints:
        """The count, by how many cards are unseen and by the sum of their tags, from `least`."""
        count, size = self.count, self.rules.shoe_size
        scale, start = count.system.scale, count.running_count((), size // count.deck_size)
        left = np.arange(self.least, self.tags.clip(min=0) @ self.full + 1)
        points = int(start * scale) + self.tags @ self.full - left
        counts = [count.true_counts(points, scale, unseen) for unseen in range(size + 1)]
        return np.array(counts).clip(-MAX_COUNT, MAX_COUNT)

    def _features(self, left: Ints) -> Floats:
        """A value is nearly linear in each card's share. It bends with the count and the depth."""
        unseen = left.sum(axis=0)
        shares, tags = left / unseen, self.tags / np.abs(self.tags).max()
        lean = np.einsum("v,vs", tags, shares) - tags @ self.share
        return np.vstack([shares, lean**2, 1 / np.maximum(unseen, FEWEST_LEFT)])
