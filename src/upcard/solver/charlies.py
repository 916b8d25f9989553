"""The one value that is no sum over split hands: the chance that all of them are Charlies.

Under `original_bets_only`, a dealer's blackjack costs one bet unless no hand loses.
"""

from collections import defaultdict
from functools import reduce
from typing import NamedTuple

import numpy as np

from upcard.solver.splits import patterns
from upcard.states.compiled import compiled
from upcard.states.hands import SLOTS, Floats, Ints

_BASE = 64  # more than the cards of one value in four Charlies
_PLACES = _BASE ** np.arange(SLOTS - 1)
_LOW_VALUES = 3


class Draws(NamedTuple):
    """Multisets of cards, all of one size, each with the number of orders that draw it."""

    keys: Ints
    orders: Floats

    @classmethod
    def of(cls, counts: Ints, orders: Floats) -> "Draws":
        return cls(counts[orders > 0, 1:] @ _PLACES, orders[orders > 0])

    def then(self, other: "Draws") -> "Draws":
        keys, same = np.unique(np.add.outer(self.keys, other.keys).ravel(), return_inverse=True)
        orders = np.bincount(same, np.outer(self.orders, other.orders).ravel())
        return Draws(keys, orders.astype(float))


def all_charlies(
    unpaired: Draws, free: Draws, most: int, hole: int, shoe: Floats, drain: float
) -> float:
    """The chance of the pair, a Charlie in every hand, and that hole card.

    `unpaired` and `free` are the Charlies of the two kinds of hand in a `Pattern`.
    """
    if not len(free.keys):
        return 0.0
    kinds, twice = (unpaired, free), dict[tuple[int, ...], Draws]()
    rests: dict[tuple[tuple[int, ...], int], list[Draws]] = defaultdict(list)
    for pattern, runs in patterns(most).items():
        hands = (0,) * pattern.unpaired + (1,) * pattern.free
        first, rest = hands[: len(hands) // 2], hands[len(hands) // 2 :]
        for part in {first, rest} - twice.keys():
            twice[part] = reduce(Draws.then, (kinds[kind] for kind in part))
        keys, orders = twice[first]
        rests[rest, len(first)].append(Draws(keys + _PLACES[hole - 1], runs * orders))
    return sum(
        _chance(twice[rest], Draws(*map(np.concatenate, zip(*firsts, strict=True))), shoe, drain)
        for (rest, _), firsts in rests.items()
    )


def at_most(free: Draws, rank: int, most: int, hole: int, shoe: Floats, drain: float) -> float:
    """A quick bound on `all_charlies`: it asks only two of the hands to be Charlies."""
    bound = 0.0
    for hands in range(2, most + 1):
        runs = sum(runs for pattern, runs in patterns(most).items() if sum(pattern) == hands)
        others = _PLACES[hole - 1] + (hands - 2) * _PLACES[rank - 1]
        bound += runs * _chance(free, free._replace(keys=free.keys + others), shoe, drain)
    return bound


def _chance(one: Draws, other: Draws, shoe: Floats, drain: float) -> float:
    """Of one and then the other. Low and high values factor apart, into two matrix products."""
    if not len(one.keys) or not len(other.keys):
        return 0.0
    ways = _falling(shoe[1:], drain)
    (lows, low), (highs, high) = _halves(one)
    (other_lows, other_low), (other_highs, other_high) = _halves(other)
    high_ways = _together(highs, other_highs, ways[_LOW_VALUES:])
    low_ways = _together(other_lows, lows, ways[:_LOW_VALUES])
    by_low = _add_rows(len(lows), low, high, one.orders, high_ways)
    by_high = _add_rows(len(other_highs), other_high, other_low, other.orders, low_ways)
    cards = ((one.keys[0] + other.keys[0]) // _PLACES % _BASE).sum()
    every_way = _falling(shoe.sum(keepdims=True), drain)[0, cards]
    return float((by_low * by_high.T).sum() / every_way) if every_way else 0.0


def _falling(counts: Floats, drain: float) -> Floats:
    """[count, n]: the ways to draw n cards, in order, from so many."""
    factors = np.maximum(counts[:, None] - drain * np.arange(_BASE), 0)
    return np.cumprod(np.insert(factors, 0, 1, axis=1), axis=1, dtype=np.float64)


def _halves(draws: Draws) -> list[tuple[Ints, Ints]]:
    """The distinct keys of the low cards, and each draw's among them; then the high cards'."""
    high, low = np.divmod(draws.keys, _PLACES[_LOW_VALUES])
    return [np.unique(half, return_inverse=True) for half in (low, high)]


@compiled("the Charlie solver")
def _add_rows(count: int, into: Ints, taken: Ints, weights: Floats, rows: Floats) -> Floats:
    """A sparse matrix times a dense one."""
    sums = np.zeros((count, rows.shape[1]))
    for term in range(len(weights)):
        total, row, weight = sums[into[term]], rows[taken[term]], weights[term]
        for column in range(len(row)):
            total[column] += weight * row[column]
    return sums


def _together(keys: Ints, others: Ints, ways: Floats) -> Floats:
    product = np.ones((len(keys), len(others)))
    for place, of_value in zip(_PLACES, ways, strict=False):
        counts = keys // place % _BASE
        after = of_value[np.arange(counts.max() + 1)[:, None] + others // place % _BASE]
        product *= after[counts]
    return product
