"""The shoes that a counter meets, and what each move is worth in them.

Many shoes are dealt, to see how often each count comes. A few are solved exactly, and a fit to
those gives a move's value in all the others. A shoe is how many cards of each value are left.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import lgamma
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.counting import MAX_COUNT, SYSTEMS, Count, System
from upcard.counting.systems import by_value
from upcard.engine import VALUES, BadInput, Hand, Move, Rules
from upcard.solver.results import ranked
from upcard.solver.study import basic_chart, move_values
from upcard.strategy.chart import Cell, cell_of

Floats = NDArray[np.float64]
Cards = NDArray[np.int16]  # [card value] for one shoe, or [card value, shoe]; aces first

_DEALT = 40_000
_SOLVED = 72  # of the shoes dealt, for each hand
_EXTREME = 12  # of those solved, at the highest and lowest counts, come first
_FEWEST_LEFT = 20  # with fewer cards the solver's shoe could run out
_BEYOND_SOLVED = 0.001  # the share of shoes that are more extreme than any that is solved
_TYPICAL = SYSTEMS["zen"]  # it lies between the systems that count aces and those that do not
_LIKE_TYPICAL = 0.85  # a correlation
_SHOES_SEED, _HANDS_SEED = 21, 1  # the same table always gets the same indices
_SEVENS = VALUES.index(7)


class Sample(NamedTuple):
    """One decision in each of the shoes that were dealt."""

    hand: NDArray[np.intp]  # which of the hands came up
    weight: Floats  # how likely that was; they average 1
    counts: NDArray[np.int16]
    features: Floats  # [feature, shoe]


class SampledShoes:
    """Shoes at every depth up to the cut card."""

    def __init__(self, rules: Rules, count: Count) -> None:
        self.rules, self.count = rules, count.at(rules)
        self._random, self._full = np.random.default_rng(_HANDS_SEED), full_shoe(rules)
        self._tags = np.array([float(tag * count.system.scale) for tag in count.system.tags])
        self._share = self._full / rules.shoe_size
        self._dealt = _deal(rules, max(1, rules.cut))
        self._log_factorial = log = np.array([lgamma(n + 1) for n in range(rules.shoe_size + 1)])
        self._log_orders = log[self._dealt].sum(axis=0) - log[self._dealt.sum(axis=0)]
        self._least_points, self._counts = self._count_table()
        self._red_sevens = self._draw_colours() if count.system.red_sevens else None
        self._solved = _solved_for(rules, count.system)

    def sample(self, hands: Sequence[Hand], chances: Floats, dealer: Hand) -> Sample:
        """Deals one of the hands from each shoe, and weighs it by its chance in that shoe."""
        which = self._random.choice(len(hands), _DEALT, p=chances / chances.sum()).astype(np.intp)
        taken = np.array([_cards_of(hand, dealer) for hand in hands])
        left = self._dealt - taken.T.take(which, axis=1)
        possible = (left >= 0).all(axis=0) & left.any(axis=0)
        left = np.where(possible, left, self._dealt)
        unseen, log = left.sum(axis=0), self._log_factorial
        ways = self._log_orders - log.take(left).sum(axis=0) + log[unseen]
        weight = np.where(possible, np.exp(ways - (taken @ np.log(self._share))[which]), 0)
        # einsum, because a matrix product would start threads that cost more than they save
        points = np.einsum("v,vs", self._tags, left)
        if self._red_sevens is not None:  # so far each seven has had the mean tag
            red = self._red_sevens[left[_SEVENS], np.arange(_DEALT)]
            points += (2 * red - left[_SEVENS]) * self._tags[_SEVENS]
        counts = self._counts[unseen, points.astype(np.intp) - self._least_points]
        return Sample(which, weight, counts, self._features(left))

    def fit(self, hand: Hand, dealer: Hand, legal: Sequence[Move]) -> dict[Move, Floats] | None:
        """For each move, what `Sample.features` are multiplied by to give its value.

        It is None if the best moves are the same at the highest and the lowest counts.
        """
        if not (solved := self._solved.values(hand, dealer, tuple(legal))):
            return None
        shoes, values = solved
        weights = np.linalg.lstsq(self._features(shoes).T, values)[0]
        return dict(zip(legal, weights.T, strict=True))

    def _count_table(self) -> tuple[int, NDArray[np.int16]]:
        """The least that the unseen cards' tags can add up to, and the count at each such sum.

        The table goes by how many cards are unseen, and by the points above that least.
        """
        count, size = self.count, self.rules.shoe_size
        scale, decks = count.system.scale, size // count.deck_size
        tags = np.array([int(count.system.tag(card) * scale) for card in self.rules.deck] * decks)
        least, most = int(tags.clip(max=0).sum()), int(tags.clip(min=0).sum())
        at_the_end = int(count.running_count((), decks) * scale) + least + most
        points = at_the_end - np.arange(least, most + 1, dtype=np.int64)
        counts = [count.true_counts(points, scale, unseen) for unseen in range(size + 1)]
        return least, np.array(counts).clip(-MAX_COUNT, MAX_COUNT).astype(np.int16)

    def _draw_colours(self) -> NDArray[np.int16]:
        """How many of the sevens that are left are red, by [sevens left, shoe]."""
        is_red = np.resize(np.array([1, 0], np.int16), (_DEALT, int(self._full[_SEVENS])))
        red = self._random.permuted(is_red, axis=1).cumsum(axis=1, dtype=np.int16)
        return np.vstack([np.zeros(_DEALT, np.int16), red.T])

    def _features(self, left: Cards) -> Floats:
        """A value is nearly linear in each card's share. It bends with the count and the depth."""
        unseen = left.sum(axis=0)
        shares, tags = left / unseen, self._tags / np.abs(self._tags).max()
        richness = np.einsum("v,vs", tags, shares) - tags @ self._share
        return np.vstack([shares, richness**2, 1 / np.maximum(unseen, _FEWEST_LEFT)])


class _SolvedShoes:
    """A few shoes that spread evenly over a system's counts."""

    def __init__(self, rules: Rules, system: System) -> None:
        self.rules, self.chart, self.full = rules, basic_chart(rules), full_shoe(rules)
        cut = min(max(rules.cut, rules.shoe_size // 2), rules.shoe_size - _FEWEST_LEFT)
        pool = _deal(rules, cut)
        richness = np.array(system.tags, float) @ pool / pool.sum(axis=0)
        lowest, highest = np.quantile(richness, [_BEYOND_SOLVED, 1 - _BEYOND_SOLVED])
        goals = np.roll(np.linspace(lowest, highest, _SOLVED), _EXTREME // 2)
        self.shoes = pool.T[[np.abs(richness - goal).argmin() for goal in goals]]
        self.values = lru_cache(None)(self._solve)

    def _solve(
        self, hand: Hand, dealer: Hand, legal: tuple[Move, ...]
    ) -> tuple[Cards, Floats] | None:
        """The shoes that could be solved, and the values by [shoe, move].

        It is None if the best moves are the same at the highest and the lowest counts.
        """
        others, held = self.full - _cards_of(hand, dealer), 2 if hand.split else 1
        shoes, values = [], []
        best_moves: set[Cell] = set()
        for place, shoe in enumerate(np.minimum(self.shoes, others)):
            if place == _EXTREME and len(best_moves) == 1:
                return None
            seen = np.repeat(VALUES, others - shoe).tolist()
            try:
                exact = move_values(
                    self.rules, hand, dealer, legal, hands=held, seen=seen, chart=self.chart
                )
            except BadInput:  # so many small cards that this shoe could run out
                continue
            shoes.append(shoe)
            values.append([exact[move] for move in legal])
            best_moves.add(cell_of(ranked(exact)))
        return (np.array(shoes).T, np.array(values)) if len(shoes) >= _SOLVED // 3 else None


_solved_shoes = lru_cache(4)(_SolvedShoes)


def _solved_for(rules: Rules, system: System) -> _SolvedShoes:
    """Solving is most of the work, so systems that are much alike share their shoes."""
    own, typical = ([float(each.tag(card)) for card in rules.deck] for each in (system, _TYPICAL))
    is_alike = np.std(own) and np.corrcoef(own, typical)[0, 1] > _LIKE_TYPICAL
    return _solved_shoes(rules, _TYPICAL if is_alike else system)


def full_shoe(rules: Rules) -> Cards:
    return np.array(by_value(rules.deck), np.int16) * (rules.shoe_size // len(rules.deck))


def _deal(rules: Rules, cut: int) -> Cards:
    """Shoes as a round finds them, with fewer than `cut` cards gone."""
    random, others = np.random.default_rng(_SHOES_SEED), rules.shoe_size
    gone, rows = random.integers(cut, size=_DEALT), []
    for cards in full_shoe(rules).tolist():
        others -= cards
        drawn = random.hypergeometric(cards, others, gone)
        gone -= drawn
        rows.append(cards - drawn)
    return np.array(rows, np.int16)


def _cards_of(hand: Hand, dealer: Hand) -> Cards:
    return np.array(by_value(hand.cards + dealer.cards), np.int16)
