"""The dealer's endings for many hands at once. Most of the solver's time goes here.

Hands that differ only in their cards of one `rank` share nearly all of the work. So the terms are
summed once for each *remainder*, which is a hand without those cards, and the sums are then
weighted for each number of them. A *batch* of remainders fills the lanes of the vector registers.
"""

from typing import Any

from upcard.jit.bits import highest_one, lowest_one
from upcard.jit.compiled import inner
from upcard.jit.vectors import WIDTH, load, spread, store
from upcard.solver.arrays.hands import SLOTS, Places
from upcard.solver.arrays.layout import STOPPING
from upcard.solver.kernel.setup import Setup, signed, unsigned


@inner
def find_endings(setup: Setup, rank: int, extras: range, found: int, longest: int) -> None:
    """Fills in `Endings.chances` for the `found` nodes, with each number of `extras` gone.

    A dealer who draws more than `longest` cards is left out, and so counts as bust.
    """
    endings, batch = setup.endings, setup.batch
    listed, used = _list_wants(setup, rank, found), 0
    for first in range(0, listed, WIDTH):
        remainders = endings.remainders[first : min(first + WIDTH, listed)]
        _gather_wants(setup, remainders, extras)
        fewest, most = signed(lowest_one(batch.wants[0])), signed(highest_one(batch.wants[0]))
        span = most + 1 - fewest  # each lane takes that many places in `chances`
        for lane in range(len(remainders)):
            endings.first_place[remainders[lane]] = used + lane * span - fewest
            _fill_lane(setup, lane, remainders[lane], fewest, most)
        _multiply_halves(setup, rank)
        for ending in range(len(batch.wants)):
            if not batch.wants[ending]:
                break
            groups = _groups_of(setup, rank, ending, longest)
            _sum_groups(setup, rank, groups, fewest)
            for held in range(fewest, most + 1):
                if batch.wants[ending] >> held & 1:
                    store(batch.chance, 0, _weigh_groups(setup, rank, groups, held))
                    place = used + held - fewest
                    for lane in range(WIDTH):
                        endings.chances[ending, unsigned(place + lane * span)] = batch.chance[lane]
        used += WIDTH * span


@inner
def _list_wants(setup: Setup, rank: int, found: int) -> int:
    """Notes the endings that each node needs if it stops. Returns the number of remainders."""
    hands, table, tree, endings = setup.hands, setup.table, setup.tree, setup.endings
    listed = 0
    for place in range(found):
        node = tree.nodes[place]
        needed = table.endings_needed[tree.class_of[node]]
        if not (tree.moves[node] & STOPPING and needed):
            continue
        hand = unsigned(node - table.layer[tree.class_of[node]])
        remainder, held = hands.without[hand, rank], hands.counts[hand, rank]
        endings.remainders[unsigned(listed)] = remainder
        listed += endings.wants[remainder, 0] == 0  # it stays on the list only if it is new
        endings.wants[remainder, 0] |= 1 << held
        endings.wants[remainder, needed - unsigned(1)] |= 1 << held
    return listed


@inner
def _gather_wants(setup: Setup, remainders: Places, extras: range) -> None:
    """Moves the remainders' wants to the batch, and adds each number of `extras` to them."""
    wants, of_batch, held = setup.endings.wants, setup.batch.wants, 0
    for ending in range(len(of_batch) - 1, -1, -1):
        for lane in range(len(remainders)):
            held |= wants[remainders[lane], unsigned(ending)]
            wants[remainders[lane], unsigned(ending)] = 0
        of_batch[ending] = 0
        for extra in extras:
            of_batch[ending] |= held << extra


@inner
def _fill_lane(setup: Setup, lane: int, remainder: int, fewest: int, most: int) -> None:
    """Gives a lane the shoe that lacks this remainder, for from `fewest` to `most` held."""
    shoe, batch = setup.shoe, setup.batch
    counts, size = setup.hands.counts[remainder], setup.hands.size[remainder]
    for value in range(1, SLOTS):
        batch.left[value, lane] = shoe.values[value] - shoe.drain * counts[value]
    for cards in range(unsigned(fewest), unsigned(most + setup.dealer.most_cards + 1)):
        batch.divisors[cards, lane] = setup.tree.divisor[size + cards]


@inner
def _multiply_halves(setup: Setup, rank: int) -> None:
    """Works out the ways to draw each of the dealer's halves, in each lane's shoe."""
    dealer, left, halves = setup.dealer, setup.batch.left, setup.batch.halves
    store(halves, 0, spread(1.0))
    for run in range(unsigned(len(dealer.run_card))):
        card, factor = dealer.run_card[run], spread(1.0)
        if card != rank:  # the rank's factors come in when the sums are weighted
            factor = load(left, card) - setup.shoe.drain * dealer.run_held[run]
        for half in range(dealer.first_half[run], dealer.first_half[run + unsigned(1)]):
            store(halves, half, load(halves, dealer.half_shorter[half]) * factor)


@inner
def _groups_of(setup: Setup, rank: int, ending: int, longest: int) -> range:
    """The ending's groups of terms that have no more than `longest` cards."""
    dealer = setup.dealer
    first, end = dealer.first_group[rank, ending], signed(dealer.first_group[rank, ending + 1])
    while end > first and dealer.group_size[rank, end - 1] > longest:
        end -= 1
    return range(unsigned(first), unsigned(end))


@inner
def _sum_groups(setup: Setup, rank: int, groups: range, fewest: int) -> None:
    """Sums the terms of each of the ending's groups, with the rank's factors left out."""
    dealer, halves = setup.dealer, setup.batch.halves
    low, high, orders = dealer.low[rank], dealer.high[rank], dealer.orders[rank]
    first_term, drawn = dealer.first_term[rank], dealer.group_held[rank]
    for group in groups:
        if not setup.tree.rank_ways[unsigned(fewest) + drawn[group]]:
            continue  # the shoe lacks so many of the rank
        total = spread(0.0)
        term, end = unsigned(first_term[group]), first_term[group + unsigned(1)]
        while term < end:  # terms that share a low half are multiplied by it together
            shared, highs = low[term], load(halves, high[term]) * orders[term]
            term += unsigned(1)
            while term < end and low[term] == shared:
                highs = highs + load(halves, high[term]) * orders[term]
                term += unsigned(1)
            total = total + highs * load(halves, shared)
        store(setup.batch.sums, group - groups.start, total)


@inner
def _weigh_groups(setup: Setup, rank: int, groups: range, held: int) -> Any:
    """The ending's chance in each lane: its groups' sums, each times the factors that it lacks."""
    dealer, batch, total = setup.dealer, setup.batch, spread(0.0)
    if not setup.tree.rank_ways[held]:
        return total
    sizes, drawn = dealer.group_size[rank], dealer.group_held[rank]
    first, end = unsigned(groups.start), unsigned(groups.stop)
    group = first
    while group < end:
        size, of_size = sizes[group], spread(0.0)
        while group < end and sizes[group] == size:
            ways = setup.tree.rank_ways[unsigned(held) + drawn[group]]
            if ways:
                of_size = of_size + load(batch.sums, group - first) * ways
            group += unsigned(1)
        total = total + of_size * load(batch.divisors, held + size)
    return total
