"""The shoes that a counter's rounds start from: how often each comes, and what is bet on it.

Tags and running counts are in *points*, which are whole numbers: a tag times the system's scale.
"""

from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.analysis.indices.decisions import Floats
from upcard.counting import COUNTS, MAX_COUNT, Count, Ramp
from upcard.engine import Rules
from upcard.engine.spot import MAX_SPOTS

Ints = NDArray[np.int32]

_SHUFFLES = 10_000
_SEED = 1  # the same table always gets the same indices
# Rounds are not played out. One ends when its cards, with an ace as 11, come to so many pips for
# each hand, less a few. That gives the usual 2.7 cards a hand, and more when they are small.
_PIPS_A_HAND, _PIPS_SHORT = 20, 4
_LONG_HAND = 12  # cards, with the dealer's
_DEPTHS = 20  # rounds are pooled at about so many depths


class Rounds(NamedTuple):
    """Rounds, pooled by the shoe that they start from. Each array has a number for each pool.

    The last three are sums over the pool's rounds, divided by the number of rounds in all.
    """

    unseen: Ints  # cards
    seen_points: Ints
    frequency: Floats  # for a player who stays at the table, on the usual spots
    bets: Floats  # the units on all the spots
    squared_bets: Floats  # each spot's bet, squared
    paired_bets: Floats  # each spot's bet times each other spot's


class CountTable:
    """The count, for any number of unseen cards and any points that the seen ones may add up to."""

    def __init__(self, rules: Rules, count: Count, least: int, most: int) -> None:
        scale, decks = count.system.scale, rules.decks_in_shoe
        running = int(count.running_count((), decks) * scale)
        running_counts = running + np.arange(least, most + 1, dtype=np.int64)
        rows = [count.true_counts(running_counts, scale, n) for n in range(rules.shoe_size + 1)]
        self._counts = np.array(rows).clip(-MAX_COUNT, MAX_COUNT).astype(np.int32) - COUNTS[0]
        self._least, self._most = least, most

    def places(self, unseen: Ints, seen_points: Ints) -> Ints:
        """The counts, as places in `COUNTS`."""
        columns = seen_points.clip(self._least, self._most) - self._least
        places: Ints = self._counts[unseen, columns]
        return places


class _Dealt(NamedTuple):
    """Every round that was dealt."""

    depth: Ints  # the cards gone before it, and the first two of each other spot
    seen_points: Ints
    bet_at: Ints  # the count for the bet, as a place in `COUNTS`
    walked: int  # the rounds that were missed between shoes


class Shuffles:
    """Many shuffled shoes, with the count after each of their cards."""

    def __init__(self, rules: Rules, count: Count) -> None:
        self.rules, self.count = rules, count
        system, deck, decks = count.system, rules.deck, rules.decks_in_shoe
        points = np.array([int(system.tag(card) * system.scale) for card in deck], np.int32)
        shoes = np.tile(np.arange(len(deck), dtype=np.uint8), (_SHUFFLES, decks))
        self._deepest = min(rules.cut + 2 * (MAX_SPOTS - 1), rules.shoe_size)
        cards = np.random.default_rng(_SEED).permuted(shoes, axis=1)[:, : self._deepest]
        pips = np.array([11 if card.value == 1 else card.value for card in deck], np.int32)
        self._pips = _running_sums(pips[cards].reshape(1, -1))[0]  # of all the shoes, end to end
        self._seen_points = self._for_bet = _running_sums(points[cards])  # by [shoe, depth]
        if system.per_surplus_ace:
            aces = _running_sums(np.array([card.value == 1 for card in deck], np.int32)[cards])
            depths = range(self._deepest + 1)
            usual = [count.usual_aces(rules.shoe_size - depth) for depth in depths]
            surplus = decks * count.deck[0] - aces - np.array(usual, np.int32)
            self._for_bet = self._seen_points + surplus * (system.per_surplus_ace * system.scale)
        self._pooled_points = max(1, int(points.std() / 2))  # only very fine tags are pooled
        reach = int(max(np.abs(self._seen_points).max(), np.abs(self._for_bet).max()))
        reach += _LONG_HAND * int(np.abs(points).max())
        self.counts = CountTable(rules, count, -reach, reach)

    def rounds(self, ramp: Ramp, usual_spots: int, others: int) -> Rounds:
        """The rounds that these shoes deal to a player who bets by this ramp, beside `others`."""
        spots = np.array(ramp.spots_by_count(COUNTS, usual_spots), np.int32)
        leaves = np.array([ramp.leaves(count) for count in COUNTS])
        always_usual = np.full_like(spots, usual_spots)
        plain = dealt = self._deal(always_usual + others, np.zeros_like(leaves), walk=0)
        if leaves.any() or (spots != always_usual).any():
            dealt = self._deal(spots + others, leaves, ramp.walk)

        pooled_depths = max(1, ceil(self.rules.cut / _DEPTHS))
        depth_pools = _nearest(np.concatenate([plain.depth, dealt.depth]), pooled_depths)
        points = np.concatenate([plain.seen_points, dealt.seen_points])
        point_pools = _nearest(points, self._pooled_points)
        lowest, width = int(point_pools.min()), int(np.ptp(point_pools)) + 1
        pools = depth_pools * width + point_pools - lowest
        in_use = np.flatnonzero(np.bincount(pools)).astype(np.int32)
        of_plain, of_dealt = np.split(pools, [len(plain.depth)])

        def mean_of(by_count: Floats) -> Floats:
            sums = np.bincount(of_dealt, by_count[dealt.bet_at], in_use[-1] + 1)[in_use]
            return sums.astype(np.float64) / (len(of_dealt) + dealt.walked)

        units = np.array([float(ramp.units(count)) for count in COUNTS])
        return Rounds(
            unseen=(self.rules.shoe_size - in_use // width * pooled_depths).clip(min=1),
            seen_points=(in_use % width + lowest) * self._pooled_points,
            frequency=np.bincount(of_plain, minlength=in_use[-1] + 1)[in_use] / len(of_plain),
            bets=mean_of(units * spots),
            squared_bets=mean_of(units**2 * spots),
            paired_bets=mean_of(units**2 * spots * (spots - 1)),
        )

    def _deal(self, spots: Ints, leaves: NDArray[np.bool], walk: int) -> _Dealt:
        """Goes through all the shoes a round at a time, until the cut card or the player leaves.

        `spots` are all those in play at each count, and `leaves` says whether it is left.
        """
        found, walked = [], 0
        shoes, depth = np.arange(_SHUFFLES, dtype=np.int32), np.zeros(_SHUFFLES, np.int32)
        while len(shoes):
            bet_at = self.counts.places(self.rules.shoe_size - depth, self._for_bet[shoes, depth])
            stays = ~leaves[bet_at]
            walked += walk * int(np.count_nonzero(~stays))
            shoes, depth, bet_at = shoes[stays], depth[stays], bet_at[stays]
            seen = (depth + 2 * (spots[bet_at] - 1)).clip(max=self._deepest)
            found.append((seen, self._seen_points[shoes, seen], bet_at))
            hands = spots[bet_at] + 1  # the dealer's too
            shoe_starts = shoes * self._deepest
            ends_at = self._pips[shoe_starts + depth] + _PIPS_A_HAND * hands - _PIPS_SHORT
            depth = self._pips.searchsorted(ends_at).astype(np.int32) - shoe_starts
            goes_on = depth < self.rules.cut
            shoes, depth = shoes[goes_on], depth[goes_on]
        depths, seen_points, bets_at = map(np.concatenate, zip(*found, strict=True))
        return _Dealt(depths, seen_points, bets_at, walked)


def _running_sums(cards: Ints) -> Ints:
    """For each shoe, the sums of its first 0, 1, 2... cards."""
    sums = np.zeros((len(cards), cards.shape[1] + 1), np.int32)
    cards.cumsum(axis=1, dtype=np.int32, out=sums[:, 1:])
    return sums


def _nearest(numbers: Ints, step: int) -> Ints:
    """Each number as the nearest whole number of steps."""
    return (numbers + step // 2) // step
