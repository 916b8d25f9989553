"""For generating indices: the shoes that a counter meets, and what each move is worth in them."""

from collections.abc import Sequence
from math import lgamma
from typing import NamedTuple

import numpy as np

from upcard.counting import MAX_COUNT, Count
from upcard.engine import VALUES, BadInput, Hand, Move, Rules
from upcard.solver.study import move_values, ranked
from upcard.strategy.chart import Cell, Chart, cell_of
from upcard.tabulate.hands import Floats, Ints

SHOES = 40_000  # over which values are averaged
SOLVED = 72  # of them, solved exactly for each hand
_EXTREME = 12  # of those, at the highest and lowest counts, are solved first
_RAREST = 0.001  # the share of shoes beyond the most extreme that is solved
_FEWEST_LEFT = 20  # with fewer cards the solver's shoe could run out
_SEED = 21  # the same table always gets the same indices


class Met(NamedTuple):
    """One decision in each of the shoes."""

    hand: Ints  # which of the hands was dealt
    weight: Floats  # how likely that was; they average 1
    counts: Ints
    features: Floats


class Shoes:
    """Each is a column of how many cards of each value are left, aces first."""

    def __init__(self, rules: Rules, count: Count, chart: Chart) -> None:
        self.rules, self.chart, self.count = rules, chart, count.at(rules)
        self.tags = np.array([int(tag * count.system.scale) for tag in count.system.tags])
        self.random = np.random.default_rng(_SEED)
        self.full = np.array(self.count.deck) * (rules.shoe_size // self.count.deck_size)
        self.share = self.full / rules.shoe_size
        self.log_factorial = np.array([lgamma(n + 1) for n in range(rules.shoe_size + 1)])
        self.least = self.tags.clip(max=0) @ self.full
        self.counts = self._counts()
        self.dealt = self._deal(max(1, rules.cut))
        # Those to be solved spread evenly over the counts, the extremes first.
        deepest = min(max(rules.cut, rules.shoe_size // 2), rules.shoe_size - _FEWEST_LEFT)
        pool = self._deal(deepest)
        richness = self.tags @ pool / pool.sum(axis=0)
        lowest, highest = np.quantile(richness, [_RAREST, 1 - _RAREST])
        goals = np.roll(np.linspace(lowest, highest, SOLVED), _EXTREME // 2)
        self.solved = pool.T[[np.abs(richness - goal).argmin() for goal in goals]]

    def meet(self, hands: Sequence[Hand], chances: Floats, dealer: Hand) -> Met:
        """Deals one of the hands from each shoe, and weighs it by its chance in that shoe."""
        which = self.random.choice(len(hands), SHOES, p=chances / chances.sum())
        taken = np.array([_cards(hand, dealer) for hand in hands])
        left, before = self.dealt - taken.T[:, which], self.dealt.sum(axis=0)
        possible = (left >= 0).all(axis=0) & left.any(axis=0)
        left = np.where(possible, left, self.dealt)
        unseen, log = left.sum(axis=0), self.log_factorial
        ways = (log[self.dealt] - log[left]).sum(axis=0) - log[before] + log[unseen]
        weight = np.exp(ways - (taken @ np.log(self.share))[which]) * possible
        counts = self.counts[unseen, self.tags @ left - self.least]
        return Met(which, weight, counts, self._features(left))

    def model(self, hand: Hand, dealer: Hand, legal: Sequence[Move]) -> dict[Move, Floats] | None:
        """For each move, what `Met.features` are multiplied by to give its value.

        None if the best moves are the same at the highest and the lowest counts.
        """
        others = self.full - _cards(hand, dealer)
        shoes, values = [], []
        cells: set[Cell] = set()
        for place, shoe in enumerate(np.minimum(self.solved, others)):
            if place == _EXTREME and len(cells) == 1:
                return None
            seen = np.repeat(VALUES, others - shoe).tolist()
            try:
                exact = move_values(
                    self.rules,
                    hand,
                    dealer,
                    legal,
                    hands=1 + hand.split,
                    seen=seen,
                    chart=self.chart,
                )
            except BadInput:  # so many small cards that this shoe could run out
                continue
            shoes.append(shoe)
            values.append([exact[move] for move in legal])
            cells.add(cell_of(ranked(exact)))
        if len(shoes) < SOLVED // 3:
            return None
        fit = np.linalg.lstsq(self._features(np.array(shoes).T).T, np.array(values))[0]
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
        return np.vstack([shares, lean**2, 1 / np.maximum(unseen, _FEWEST_LEFT)])

    def _deal(self, cut: int) -> Ints:
        """Shoes as a round finds them: fewer than `cut` cards are gone."""
        gone, others = self.random.integers(cut, size=SHOES), self.rules.shoe_size
        rows = []
        for cards in self.full:
            others -= cards
            drawn = self.random.hypergeometric(cards, others, gone)
            gone -= drawn
            rows.append(cards - drawn)
        return np.array(rows)


def _cards(hand: Hand, dealer: Hand) -> Ints:
    return np.bincount([*hand.values, *dealer.values], minlength=len(VALUES) + 1)[1:]
