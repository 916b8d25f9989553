"""Under `original_bets_only`, a dealer's blackjack costs a split one bet, unless no hand loses."""

from collections.abc import Mapping

import numpy as np
from msgspec.structs import replace

from upcard.engine import Hand
from upcard.solver.arrays.hands import SLOTS, Floats
from upcard.solver.arrays.layout import HIT, STAND
from upcard.solver.kernel.valuing import CHANCE, ValuedTree
from upcard.solver.splits import charlies
from upcard.solver.splits.jobs import PairSplit, Splitting, unsplit
from upcard.solver.upcard_values import UpcardValues


def add_shared_loss(
    against: UpcardValues,
    splitting: Splitting,
    guides: Mapping[Hand, ValuedTree],
    skip_hopeless: bool,
    values: Floats,
) -> None:
    """Adds that loss to the kernel's `values`.

    With `skip_hopeless`, a split that is proven to be worse than a hit or a stand may be too low.
    """
    shared, shoe = against.tabulation.shared_loss, against.shoe
    hole = against.terms.blackjack_hole
    ways = charlies.ways_to_draw(shoe)
    if not hole or not ways[0, 3]:
        return
    for pair in splitting.pairs:
        rank = pair.rank
        pair_chance = ways[rank, 2] / ways[0, 2]
        if not pair_chance or pair.pair.free_split:  # then an earlier hand has the bet
            continue
        values[rank] += shared * shoe.less(rank, rank, 2).chance_of(hole, hole)
        if not against.rules.charlie:
            continue
        # The loss is given back for the deals in which every hand is a Charlie.
        winners = _charlies_of(against, pair, guides)
        floor = -np.inf
        if skip_hopeless:  # not the best move's value, since a chart says what to fall back on
            node, _ = against.tabulation.node_of(pair.pair)
            floor = guides[Hand()].values[node, [STAND, HIT]].max()
        for limit in set(pair.limits):
            is_this_limit = np.array(pair.limits) == limit
            shortfall = floor - values[rank, 0, 0, is_this_limit][0]
            if shortfall > 0:
                at_most = charlies.bound_on_all(winners, rank, limit, hole, shoe) / pair_chance
                if -shared * at_most < shortfall:
                    continue
            spared = charlies.chance_of_all(winners, limit, hole, shoe) / pair_chance
            values[rank, 0, 0, is_this_limit] -= shared * spared


def _charlies_of(
    against: UpcardValues, pair: PairSplit, guides: Mapping[Hand, ValuedTree]
) -> charlies.Draws:
    """The hands that escape the loss, and in how many orders the plan comes to each."""
    hands, table = against.tabulation.hands.graph, against.table
    (job,), ways = pair.jobs, charlies.ways_to_draw(against.shoe)
    values = np.arange(1, SLOTS, dtype=np.int64)
    orders = []
    for cards in (1, 2):  # from the split card alone, and from the pair made again
        root = replace(job.half, cards=job.half.cards * cards)
        tree = against.play([root], job.plan, guide=guides.get(unsplit(root)))
        spared = tree.nodes[table.on_blackjack[tree.class_of[tree.nodes]] > 0]
        hand = spared - table.layer[tree.class_of[spared]]
        in_one_order = ways[values, hands.counts[hand, 1:SLOTS]].prod(axis=1)
        in_one_order /= ways[0, hands.size[hand]] * ways[pair.rank, cards] / ways[0, cards]
        counted = np.rint(tree.values[spared, CHANCE] / in_one_order)
        orders.append(np.bincount(hand, counted, len(hands.size)).astype(np.float64))
    return charlies.Draws.of(hands.counts, unpaired=orders[0] - orders[1], at_limit=orders[0])
