"""The one value that is no sum over split hands: the chance that all of them are Charlies.

Under `original_bets_only`, a dealer's blackjack costs one bet unless no hand loses. That chance is
a sum over all the cards of up to four hands. So the hands are taken in two halves, each half's
multisets are listed once, and a kernel sums over every multiset of one half with each of the other.
"""

from collections import Counter, defaultdict
from functools import cache
from typing import Annotated, NamedTuple

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from upcard.jit.compiled import compiled, inner
from upcard.solver.arrays.hands import KEY_BASE, ONE_CARD, SLOTS, Bytes, Floats, Ints, counts_of
from upcard.solver.arrays.shoe import ShoeCounts
from upcard.solver.kernel.play import ORIGINS
from upcard.solver.splits.weights import SecondCard, ways_to_end

_Table = NDArray[np.uint32]  # a hash table: each slot holds 1 more than a place, or 0

_SCATTER = uint64(0x9E3779B97F4A7C15)  # 2⁶⁴ over the golden ratio, for Fibonacci hashing


class Draws(NamedTuple):
    """Multisets of cards, all of one size, by rising key."""

    keys: Ints
    orders: Floats  # [a `SecondCard` for each hand..., multiset]: how many orders draw it

    @classmethod
    def of(cls, counts: Bytes, unpaired: Floats, at_limit: Floats) -> "Draws":
        """One hand's draws, from the orders of each hand of the graph, which `counts` describes."""
        (drawn,) = at_limit.nonzero()
        keys = counts[drawn] @ ONE_CARD
        rising = keys.argsort()
        return cls(keys[rising], np.array([unpaired[drawn[rising]], at_limit[drawn[rising]]]))

    def twice(self) -> "Draws":
        """The cards of two hands together."""
        pairs = len(self.keys) * (len(self.keys) + 1) // 2
        keys, orders = np.empty(pairs, np.int64), np.zeros((pairs, 2, 2))
        found = _add_in_pairs(self.keys, self.orders, keys, orders)
        rising = keys[:found].argsort()
        return Draws(keys[rising], orders.take(rising, axis=0).transpose(1, 2, 0))

    def only(self, *kinds: int) -> "Draws":
        """The same multisets, with just the orders for hands of these kinds of `SecondCard`."""
        return self._replace(orders=np.ascontiguousarray(self.orders[kinds]))


def chance_of_all(charlies: Draws, max_hands: int, hole: int, shoe: ShoeCounts) -> float:
    """The chance of the pair, a Charlie in every hand of its split, and that hole card."""
    halves = {1: charlies, 2: charlies.twice() if max_hands > 2 else charlies}
    # Patterns that begin alike are added up before they meet the shoe.
    rests: dict[tuple[tuple[int, ...], int], Floats] = defaultdict(lambda: np.zeros(()))
    for hands, runs in _patterns(max_hands).items():
        first, rest = hands[: len(hands) // 2], hands[len(hands) // 2 :]
        group = first, len(rest)
        rests[group] = rests[group] + runs * halves[len(rest)].orders[rest]
    return sum(
        _chance(halves[len(first)].only(*first), Draws(halves[size].keys, rest), [hole], shoe)
        for (first, size), rest in rests.items()
    )


def bound_on_all(charlies: Draws, rank: int, max_hands: int, hole: int, shoe: ShoeCounts) -> float:
    """A quick upper bound on `chance_of_all`: it asks only two of the hands to be Charlies."""
    bound, any_order = 0.0, charlies.only(SecondCard.AT_LIMIT)
    for hands in range(2, max_hands + 1):
        runs = sum(runs for pattern, runs in _patterns(max_hands).items() if len(pattern) == hands)
        bound += runs * _chance(any_order, any_order, [hole, *[rank] * (hands - 2)], shoe)
    return bound


def ways_to_draw(shoe: ShoeCounts) -> Floats:
    """By [value, n], the ways to draw n such cards in order. Slot 0 is for cards of any value."""
    cards = np.append(shoe.values.sum(), shoe.values[1:])
    factors = np.maximum(cards[:, None] - shoe.drain * np.arange(2 * KEY_BASE, dtype=np.float64), 0)
    ways = np.ones((SLOTS, 2 * KEY_BASE + 1))
    factors.cumprod(axis=1, out=ways[:, 1:])
    return ways


@cache
def _patterns(max_hands: int) -> Counter[tuple[int, ...]]:
    """Each mix of hands that a split can end in, and how many runs of second cards lead to it."""
    endings = ways_to_end(max_hands, (True,) * len(ORIGINS))
    return Counter(tuple(sorted((int(kind) for _, kind in each), reverse=True)) for each in endings)


def _chance(one: Draws, other: Draws, besides: list[int], shoe: ShoeCounts) -> float:
    """The chance of drawing any of `one`, then any of `other`, then the cards `besides`."""
    if not len(one.keys):
        return 0.0
    ways = ways_to_draw(shoe)
    every_way = ways[0, counts_of(one.keys[0] + other.keys[0]).sum() + len(besides)]
    for value in besides:
        ways[value, :-1] = ways[value, 1:]
    return float(_ways_to_draw_both(*one, *other, ways) / every_way) if every_way else 0.0


@compiled("the Charlie solver")
def _ways_to_draw_both(
    keys: Ints,
    orders: Floats,
    others: Ints,
    other_orders: Floats,
    ways: Annotated[Floats, "value", "cards"],
) -> float:
    """The ways to draw any of `keys` and any of `others`, summed one card value at a time.

    With the values above `value` done, the others come down to `left[value]` distinct rests, each
    with its number in `sums[value]`. Such a rest has `held` cards of that value, and without them
    it `becomes` one of the next. Keys that agree in their high values share those steps.
    """
    sums, left = np.empty((SLOTS, len(others))), np.empty(SLOTS, np.int64)
    held, becomes = np.empty(sums.shape, np.uint32), np.empty(sums.shape, np.uint32)
    rests = np.empty(len(others), np.int64)
    left[-1] = len(others)
    for at in range(len(others)):
        rests[at], sums[-1, at] = others[at], other_orders[at]
    for value in range(SLOTS - 1, 0, -1):
        table, found = np.zeros(4 * left[value], np.uint32), 0
        for at in range(left[value]):
            held[value, at], rest = divmod(rests[at], ONE_CARD[value])
            becomes[value, at], found = _place(rest, table, rests, found)
        left[value - 1] = found
    total, last = 0.0, -1
    for place in range(len(keys)):
        for value in range(SLOTS - 1, 0, -1):
            if (keys[place] ^ last) & -ONE_CARD[value]:  # they differ at this value or a higher one
                more = ways[value, keys[place] // ONE_CARD[value] % KEY_BASE :]
                before, after, cards, to = sums[value], sums[value - 1], held[value], becomes[value]
                for at in range(uint64(left[value - 1])):
                    after[at] = 0.0
                for at in range(uint64(left[value])):
                    after[to[at]] += before[at] * more[cards[at]]
        total, last = total + orders[place] * sums[0, 0], keys[place]
    return total


@compiled("the Charlie solver")
def _add_in_pairs(
    keys: Ints,
    orders: Annotated[Floats, "kind", "key"],
    sums: Ints,
    both: Annotated[Floats, "sum", "kind", "other kind"],
) -> int:
    """Fills in the distinct `sums` of two keys, and `both` with their orders. Returns how many."""
    table, found = np.zeros(2 * len(sums), np.uint32), 0
    for one in range(len(keys)):
        for other in range(one + 1):
            at, found = _place(keys[one] + keys[other], table, sums, found)
            for kind in range(2):
                for other_kind in range(2):
                    both[at, kind, other_kind] += orders[kind, one] * orders[other_kind, other]
                    if one != other:
                        both[at, kind, other_kind] += orders[kind, other] * orders[other_kind, one]
    return found


@inner
def _place(key: int, table: _Table, distinct: Ints, found: int) -> tuple[int, int]:
    """A key's place among the `found` distinct ones, which it joins if new, and their number.

    `table` is a hash table of those places. Sorting the keys is far slower.
    """
    slot = (uint64(key) * _SCATTER >> uint64(32)) * uint64(len(table)) >> uint64(32)
    while table[slot] and distinct[table[slot] - 1] != key:
        slot = (slot + uint64(1)) % uint64(len(table))
    if not table[slot]:
        distinct[found], table[slot] = key, found + 1
        found += 1
    return table[slot] - 1, found
