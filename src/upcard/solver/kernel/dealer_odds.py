"""The dealer's endings for many hands at once. Most of the solver's time goes here.

Hands that differ only in their cards of one `rank` share nearly all of the work. So the terms are
summed once for each *remainder*, which is a hand without those cards, and the sums are then
weighted for each number of them. `WIDTH` remainders share the vector registers.
"""

from typing import Annotated, NamedTuple

import numpy as np

from upcard.jit.compiled import inner
from upcard.jit.vectors import WIDTH, load, spread, store
from upcard.solver.arrays.dealer import DealerTerms
from upcard.solver.arrays.hands import MOST_PIPS, SLOTS, Floats, HandGraph, Ints, Places
from upcard.solver.kernel.counts import MOST_CARDS, SPAN, Factors, ShoeCounts, unsigned

_MOST_HELD = 32  # more cards of one rank than a hand and a split's other hands hold
_IS_LISTED = 0  # this column of `wants` is otherwise unused: 1 if the remainder is in `asked`
# `Endings.lanes` has rows for the cards left, the divisors and a chance. Halves and sums follow.
_FIXED_ROWS = SLOTS + MOST_CARDS + 1


class Endings(NamedTuple):
    """`chances[ending, first_place[remainder] + cards of the rank]`, and room to work them out."""

    # The chance of the hand's cards and that ending, less the remainder's own factors.
    chances: Annotated[Floats, "ending", "place"]
    first_place: Ints  # [remainder]
    # A bit for each count of the rank that needs that many endings.
    wants: Annotated[Ints, "remainder", "endings"]
    wanted: Ints  # [ending]: the same bits, for a whole batch
    asked: Places  # the remainders
    queue: Places  # the same, by their pips
    by_pips: Ints  # [pips]: where those remainders start in the queue
    lanes: Annotated[Floats, "row", "lane"]


def lane_rows(dealer: DealerTerms) -> int:
    """How many rows of `Endings.lanes` it takes to sum these terms."""
    return _FIXED_ROWS + len(dealer.half_card) + len(dealer.group_end[0])


def new_endings(hands: int, endings: int, rows: int) -> Endings:
    return Endings(
        np.zeros((endings, (hands + WIDTH) * _MOST_HELD + SPAN)),
        np.zeros(hands, np.int64),
        np.zeros((hands, endings + 1), np.int64),
        np.zeros(endings + 1, np.int64),
        np.zeros(hands + 1, np.uint16),
        np.zeros(hands, np.uint16),
        np.zeros(MOST_PIPS + 2, np.int64),
        np.zeros((rows, WIDTH)),
    )


@inner
def ask_for_endings(endings: Endings, asked: int, remainder: int, held: int, needed: int) -> int:
    """Asks for the first `needed` endings of a hand. Returns how many remainders are now listed."""
    wants = endings.wants[remainder]
    endings.asked[unsigned(asked)] = remainder
    is_new: int = 1 - wants[_IS_LISTED]
    wants[_IS_LISTED] = 1
    wants[needed] |= 1 << held
    return asked + is_new


@inner
def fill_endings(
    hands: HandGraph,
    dealer: DealerTerms,
    shoe: ShoeCounts,
    rank: int,
    extras: range,
    factors: Factors,
    endings: Endings,
    asked: int,
) -> None:
    """Fills in the endings that were asked for, with each number of `extras` of the rank gone."""
    _sort_by_pips(hands, endings, asked)
    lanes, wanted, used = endings.lanes, endings.wanted, 0
    left, divisors = lanes[:SLOTS], lanes[SLOTS : _FIXED_ROWS - 1]
    chance, halves = lanes[_FIXED_ROWS - 1 :], lanes[_FIXED_ROWS:]
    sums = halves[len(dealer.half_card) :]
    for first in range(0, asked, WIDTH):
        batch = endings.queue[first : min(first + WIDTH, asked)]
        fewest, span = _take_wants(endings, batch, extras)
        for lane in range(WIDTH):
            remainder = batch[unsigned(min(lane, len(batch) - 1))]
            counts, size = hands.counts[remainder], hands.size[remainder]
            for card in range(1, SLOTS):
                left[card, lane] = shoe.values[card] - shoe.drain * counts[card]
            for cards in range(unsigned(fewest), unsigned(fewest + span + dealer.most_cards)):
                divisors[cards, lane] = factors.divisor[size + cards]
            endings.first_place[remainder] = used + lane * span - fewest
        _multiply_halves(dealer, left, rank, shoe.drain, halves)
        begin = unsigned(0)
        for ending in range(len(wanted) - 1):
            if not wanted[ending]:
                break
            end = unsigned(dealer.ending_end[rank, ending])
            _sum_groups(dealer, rank, begin, end, halves, sums)
            for held in range(fewest, fewest + span):
                if wanted[ending] >> held & 1:
                    ways, of_size = factors.ways[held:], divisors[held:]
                    last = end if ways[0] else begin  # the shoe may not hold so many of the rank
                    _weigh(dealer, rank, begin, last, sums, ways, of_size, chance)
                    chances = endings.chances[ending, used + held - fewest :]
                    for lane in range(WIDTH):
                        chances[unsigned(lane * span)] = chance[0, lane]
            begin = end
        used += WIDTH * span


@inner
def _sort_by_pips(hands: HandGraph, endings: Endings, asked: int) -> None:
    """Queues the remainders by a counting sort. Those of like pips want the same endings."""
    starts = endings.by_pips
    for pips in range(len(starts)):
        starts[pips] = 0
    for remainder in endings.asked[:asked]:
        starts[hands.pips[remainder] + unsigned(1)] += 1
    for pips in range(1, len(starts)):
        starts[pips] += starts[pips - 1]
    for remainder in endings.asked[:asked]:
        endings.queue[unsigned(starts[hands.pips[remainder]])] = remainder
        starts[hands.pips[remainder]] += 1


@inner
def _take_wants(endings: Endings, batch: Places, extras: range) -> tuple[int, int]:
    """Moves a batch's `wants` to `wanted`.

    Returns the fewest cards of the rank that are wanted, and how many counts there are from there.
    """
    wanted, asked_for = endings.wanted, 0
    for needed in range(len(wanted) - 1, 0, -1):
        for remainder in batch:
            asked_for |= endings.wants[remainder, unsigned(needed)]
            endings.wants[remainder, unsigned(needed)] = endings.wants[remainder, _IS_LISTED] = 0
        wanted[needed - 1] = 0
        for extra in extras:
            wanted[needed - 1] |= asked_for << extra
    fewest = span = 0
    while not wanted[0] >> fewest & 1:
        fewest += 1
    while wanted[0] >> fewest + span:
        span += 1
    return fewest, span


@inner
def _multiply_halves(
    dealer: DealerTerms, left: Floats, rank: int, drain: float, halves: Floats
) -> None:
    """Fills `halves` with the ways to draw each, from the cards `left` in each lane's shoe."""
    store(halves, 0, spread(1.0))
    store(left, rank, spread(1.0))  # its factors come in when the sums are weighted
    for half in range(unsigned(1), unsigned(len(dealer.half_card))):
        card = dealer.half_card[half]
        gone = drain * dealer.half_held[half] if card != rank else 0.0
        store(halves, half, load(halves, dealer.half_shorter[half]) * (load(left, card) - gone))


@inner
def _sum_groups(
    dealer: DealerTerms, rank: int, begin: int, end: int, halves: Floats, sums: Floats
) -> None:
    """Fills `sums` with the ways to draw any term of each group from `begin` to `end`."""
    low, high, orders = dealer.low[rank], dealer.high[rank], dealer.orders[rank]
    term = unsigned(dealer.group_end[rank, begin - unsigned(1)] if begin else 0)
    for group in range(begin, end):
        ways = spread(0.0)
        while term < unsigned(dealer.group_end[rank, group]):
            ways = ways + load(halves, low[term]) * load(halves, high[term]) * orders[term]
            term += unsigned(1)
        store(sums, group - begin, ways)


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
    """Stores one ending's `chance`: its groups' sums, each times the factors that it lacks."""
    sizes, held, total = dealer.group_size[rank], dealer.group_held[rank], spread(0.0)
    group = begin
    while group < end:
        size, of_size = sizes[group], spread(0.0)
        while group < end and sizes[group] == size:
            of_size = of_size + load(sums, group - begin) * ways[held[group]]
            group += unsigned(1)
        total = total + of_size * load(divisors, size)
    store(chance, 0, total)
