"""Under `original_bets_only`, a dealer's blackjack costs a split one bet, unless no hand loses."""

from collections.abc import Mapping, Sequence

import numpy as np
from msgspec.structs import replace

from upcard.engine import Hand
from upcard.solver.arrays.hands import SLOTS, Floats
from upcard.solver.kernel.play import Played
from upcard.solver.kernel.valuing import CHANCE
from upcard.solver.splits.charlies import Draws, all_charlies, at_most, ways_to_draw
from upcard.solver.splits.jobs import PairSplit, Splitting, unsplit
from upcard.solver.upcard_values import UpcardValues


def add_shared_loss(
    against: UpcardValues,
    splitting: Splitting,
    guides: Mapping[Hand, Played],
    floors: Sequence[float] | None,
    values: Floats,
) -> None:
    """To the kernel's `values`. One that is proven to be below its floor may be left too low."""
    shared, natural, shoe = against.tabulation.shared_loss, against.terms.natural, against.shoe
    for pair in splitting.pairs if natural else ():
        rank, ways = pair.rank, ways_to_draw(shoe.values, shoe.drain)
        dealt = ways[rank, 2] / ways[0, 2] if ways[0, 3] else 0.0
        if not dealt or pair.pair.free_split:  # then an earlier hand has the bet
            continue
        values[rank] += shared * shoe.less(rank, rank, 2).chance_of(natural, natural)
        if not (charlies := _charlies(against, pair, guides)):
            continue
        deal = natural, shoe.values, shoe.drain
        for limit in set(pair.limits):
            these = np.array(pair.limits) == limit
            short = 0.0 if floors is None else floors[rank] - values[rank, 0, 0, these][0]
            if short <= 0 or -shared * at_most(charlies, rank, limit, *deal) >= short * dealt:
                values[rank, 0, 0, these] -= shared * all_charlies(charlies, limit, *deal) / dealt


def _charlies(
    against: UpcardValues, pair: PairSplit, guides: Mapping[Hand, Played]
) -> Draws | None:
    """The hands that escape the loss, and in how many orders the plan comes to each."""
    hands, table, shoe = against.tabulation.hands.graph, against.table, against.shoe
    if not against.rules.charlie:
        return None
    (job,), ways = pair.jobs, ways_to_draw(shoe.values, shoe.drain)
    orders = []
    for cards in (1, 2):
        root = replace(job.half, cards=job.half.cards * cards)
        played = against.play([root], job.plan, guide=guides.get(unsplit(root)))
        classes = played.class_of[played.nodes]
        spared = played.nodes[(table.on_blackjack[classes] > 0)]
        hand = spared - table.layer[played.class_of[spared]]
        in_one_order = ways[np.arange(1, SLOTS), hands.counts[hand, 1:SLOTS]].prod(axis=1)
        in_one_order /= ways[0, hands.size[hand]] * ways[pair.rank, cards] / ways[0, cards]
        counted = np.rint(played.values[spared, CHANCE] / in_one_order)
        orders.append(np.bincount(hand, counted, len(hands.size)).astype(float))
    return Draws.of(hands.counts, orders[0] - orders[1], orders[0])
