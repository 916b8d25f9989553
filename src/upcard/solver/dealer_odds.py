"""The dealer's totals for many hands at once. Nearly all of the solver's time goes here."""

import numpy as np

from upcard.jit.compiled import inner
from upcard.jit.vectors import WIDTH, load, spread, store
from upcard.tabulate.dealer import Dealer
from upcard.tabulate.hands import SLOTS, Floats, Hands, Places
from upcard.tabulate.play import DEALER_BUST

_FIXED_ROWS = SLOTS + DEALER_BUST


@inner
def scratch_rows(dealer: Dealer) -> int:
    return _FIXED_ROWS + len(dealer.patterns[0]) + len(dealer.halves)


@inner
def fill_totals(
    hands: Hands,
    dealer: Dealer,
    rank: int,
    odds: Floats,
    left: Floats,
    drain: float,
    queue: Places,
    depths: Places,
    scratch: Floats,
    totals: Floats,
) -> None:
    """`totals[hand, n]` becomes the chance of the hand together with the nth of `TOTALS`.

    `queue` lists the hands by falling `depths`, which say how many totals each needs.
    """
    pattern_count = 0
    while dealer.patterns[rank, pattern_count, 1]:
        pattern_count += 1
    shoes, sums, patterns = scratch[:SLOTS], scratch[SLOTS:_FIXED_ROWS], scratch[_FIXED_ROWS:]
    halves = patterns[pattern_count:]
    for first in range(0, len(queue), WIDTH):
        for lane in range(WIDTH):
            hand = queue[min(first + lane, len(queue) - 1)]
            for card in range(1, SLOTS):
                shoes[card, lane] = left[hands.counts[hand, card], card]
            shoes[rank, lane] = 1.0
            held, size = hands.counts[hand, rank], hands.size[hand]
            for pattern in range(pattern_count):
                more, cards = dealer.patterns[rank, pattern, 0], dealer.patterns[rank, pattern, 1]
                patterns[pattern, lane] = odds[np.uint64(held + more), np.uint64(size + cards)]
        _multiply_halves(dealer.halves, shoes, rank, drain, halves)
        depth = depths[queue[first]]
        _sum_terms(dealer, rank, halves, patterns, depth, sums)
        for lane in range(min(WIDTH, len(queue) - first)):
            for total in range(depth):
                totals[queue[first + lane], total] = sums[total, lane]


@inner
def _multiply_halves(steps: Places, shoes: Floats, rank: int, drain: float, halves: Floats) -> None:
    store(halves, 0, spread(1.0))
    for half in range(1, len(steps)):
        shorter, card, held = steps[half, 0], steps[half, 1], steps[half, 2]
        gone = spread(drain * held if card != rank else 0.0)
        store(halves, half, load(halves, shorter) * (load(shoes, card) - gone))


@inner
def _sum_terms(
    dealer: Dealer, rank: int, halves: Floats, patterns: Floats, depth: int, sums: Floats
) -> None:
    factors, orders, groups = dealer.factors[rank], dealer.orders[rank], dealer.groups[rank]
    term = group = np.uint64(0)
    one = np.uint64(1)
    for total in range(depth):
        chance = spread(0.0)
        while group < np.uint64(dealer.group_ends[rank, total]):
            ways = spread(0.0)
            while term < np.uint64(groups[group, 0]):
                product = load(halves, factors[term, 0]) * load(halves, factors[term, 1])
                ways = ways + product * spread(orders[term])
                term += one
            chance = chance + ways * load(patterns, groups[group, 1])
            group += one
        store(sums, total, chance)
