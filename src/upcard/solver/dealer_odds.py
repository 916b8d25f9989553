"""The dealer's endings for many hands at once. Most of the solver's time goes here.

Hands that differ only in their cards of one `rank` share nearly all of the work. So the terms are
summed once for each *remainder*, which is a hand without those cards, and the sums are then
weighted for each number of them. `WIDTH` remainders share the vector registers.
"""

from typing import NamedTuple

import numpy as np
from numpy import uint64

from upcard.jit.compiled import inner
from upcard.jit.vectors import WIDTH, load, spread, store
from upcard.solver.counts import MOST_CARDS, Factors, ShoeCounts
from upcard.tabulate.dealer import DealerTerms
from upcard.tabulate.hands import MOST_PIPS, SLOTS, Bytes, Floats, HandGraph, Ints, Places

MOST_HELD = 32  # more cards of one rank than a hand and a split's other hands hold
_NONE = MOST_HELD


class Endings(NamedTuple):
    """`chances[first_row[remainder] + cards of the rank, ending]`, and the room to work it out."""

    chances: Floats  # of the hand's cards and that ending, less the remainder's own factors
    first_row: Ints
    depth: Bytes  # [remainder, cards of the rank]: how many endings are wanted
    fewest: Bytes  # [remainder]: cards of the rank
    most: Bytes
    asked: Places  # the remainders
    queue: Places  # the same, by their pips
    by_pips: Ints
    lanes: Floats


def lane_rows(dealer: DealerTerms) -> int:
    return SLOTS + MOST_CARDS + 1 + len(dealer.half_card) + len(dealer.group_end[0])


def new_endings(count: int, extras: int, endings: int, rows: int) -> Endings:
    """Room for `count` hands, each with up to `extras` counts of the rank."""
    return Endings(
        np.empty((count * extras, endings)),
        np.empty(count, np.int64),
        np.empty((count, MOST_HELD), np.uint8),
        np.full(count, _NONE, np.uint8),
        np.empty(count, np.uint8),
        np.empty(count, np.uint16),
        np.empty(count, np.uint16),
        np.empty(MOST_PIPS + 2, np.int64),
        np.empty((rows, WIDTH)),
    )


@inner
def ask(endings: Endings, asked: int, remainder: int, fewest: int, most: int, depth: int) -> int:
    """Asks for `depth` endings with these counts of the rank. Returns how many are now asked."""
    if endings.fewest[remainder] == _NONE:
        endings.asked[asked], endings.most[remainder] = remainder, 0
        asked += 1
        for held in range(MOST_HELD):
            endings.depth[remainder, held] = 0
    endings.fewest[remainder] = min(endings.fewest[remainder], fewest)
    endings.most[remainder] = max(endings.most[remainder], most)
    for held in range(uint64(fewest), uint64(most + 1)):
        endings.depth[remainder, held] = max(endings.depth[remainder, held], depth)
    return asked


@inner
def fill_endings(
    hands: HandGraph,
    dealer: DealerTerms,
    shoe: ShoeCounts,
    rank: int,
    factors: Factors,
    endings: Endings,
    asked: int,
) -> None:
    _line_up(hands, endings, asked)
    left, rest = endings.lanes[:SLOTS], endings.lanes[SLOTS:]
    divisors, chance, rest = rest[:MOST_CARDS], rest[MOST_CARDS:], rest[MOST_CARDS + 1 :]
    halves, sums = rest[: len(dealer.half_card)], rest[len(dealer.half_card) :]
    for first in range(0, asked, WIDTH):
        batch = endings.queue[first : min(first + WIDTH, asked)]
        fewest, most = MOST_HELD, 0
        for remainder in batch:
            fewest, most = (
                min(fewest, endings.fewest[remainder]),
                max(most, endings.most[remainder]),
            )
        for lane in range(WIDTH):
            remainder = batch[min(lane, len(batch) - 1)]
            for card in range(1, SLOTS):
                left[card, lane] = shoe.values[card] - shoe.drain * hands.counts[remainder, card]
            left[rank, lane] = 1.0
            for cards in range(uint64(fewest), uint64(most + dealer.most_cards + 1)):
                divisors[cards, lane] = factors.divisor[hands.size[remainder] + cards]
        _multiply_halves(dealer, left, rank, shoe.drain, halves)
        summed = 0
        for held in range(fewest, most + 1):
            depth = 0
            for remainder in batch:
                depth = max(depth, endings.depth[remainder, held])
            for ending in range(depth):
                begin = dealer.ending_end[rank, ending - 1] if ending else 0
                end = dealer.ending_end[rank, ending]
                if ending == summed:
                    _sum_groups(dealer, rank, begin, end, halves, sums)
                    summed += 1
                _weigh(dealer, rank, begin, end, sums, factors.ways[held:], divisors[held:], chance)
                for lane, remainder in enumerate(batch):
                    if endings.depth[remainder, held]:
                        row = uint64(endings.first_row[remainder] + held)
                        endings.chances[row, ending] = chance[0, lane]
        for remainder in batch:
            endings.fewest[remainder] = _NONE


@inner
def _line_up(hands: HandGraph, endings: Endings, asked: int) -> None:
    """Remainders of like pips want like rows, so they go side by side. A counting sort."""
    starts, rows = endings.by_pips, 0
    for pips in range(len(starts)):
        starts[pips] = 0
    for remainder in endings.asked[:asked]:
        starts[hands.pips[remainder] + 1] += 1
        endings.first_row[remainder] = rows - endings.fewest[remainder]
        rows += 1 + np.int64(endings.most[remainder]) - endings.fewest[remainder]
    for pips in range(1, len(starts)):
        starts[pips] += starts[pips - 1]
    for remainder in endings.asked[:asked]:
        endings.queue[starts[hands.pips[remainder]]] = remainder
        starts[hands.pips[remainder]] += 1


@inner
def _multiply_halves(
    dealer: DealerTerms, left: Floats, rank: int, drain: float, halves: Floats
) -> None:
    store(halves, 0, spread(1.0))
    for half in range(uint64(1), uint64(len(dealer.half_card))):
        card = dealer.half_card[half]
        gone = spread(drain * dealer.half_held[half] if card != rank else 0.0)
        store(halves, half, load(halves, dealer.half_shorter[half]) * (load(left, card) - gone))


@inner
def _sum_groups(
    dealer: DealerTerms, rank: int, begin: int, end: int, halves: Floats, sums: Floats
) -> None:
    low, high, orders = dealer.low[rank], dealer.high[rank], dealer.orders[rank]
    term = uint64(dealer.group_end[rank, begin - 1] if begin else 0)
    for group in range(uint64(begin), uint64(end)):
        ways = spread(0.0)
        while term < uint64(dealer.group_end[rank, group]):
            ways = ways + load(halves, low[term]) * load(halves, high[term]) * spread(orders[term])
            term += uint64(1)
        store(sums, group, ways)


@inner
def _weigh(
    dealer: DealerTerms,
    rank: int,
    begin: int,
    end: int,
    sums: Floats,
    ways: Floats,
    divisors: Floats,
    chance: Floats,
) -> None:
    total = spread(0.0)
    for group in range(uint64(begin), uint64(end)):
        weight = load(divisors, dealer.group_size[rank, group])
        total = total + load(sums, group) * weight * spread(ways[dealer.group_held[rank, group]])
    store(chance, 0, total)
