"""What a node of the tree is worth.

A node's *worth* is its value times the chance of its cards, so a hit is a plain sum over the longer
hands. To save work, that chance is left incomplete: it has the factors for the cards of the job's
`rank` and for the size of the hand, and each other card's factor comes in along its edge.

The tree keeps each worth `over_bust`: less what it would be if the hand lost as a bust does. A hit
is then worth a bust plus the sum of those, and the cards that do bust need no counting.

Each number is a vector, for several shoes at once: each lane's shoe lacks one more *extra* card of
the rank, as the other hands of a split may hold them. The argument `like` only gives that width.
In this file and in `dealer_odds`, `held` counts the rank's cards in the hand, and any extras.
"""

from typing import Any, NamedTuple

import numpy as np

from upcard.jit.compiled import inner
from upcard.jit.vectors import first_of, load_like, run_at, store
from upcard.solver.arrays.hands import Bytes, Floats, Places
from upcard.solver.arrays.layout import DOUBLE, HIT, MOVE_COUNT
from upcard.solver.kernel.setup import NodeValues, Setup, signed, unsigned

# The columns of a node's values, after one for each of `MOVES`: the best move's value, the chance
# of coming to the node, and the chance that the dealer then has a blackjack.
BEST, CHANCE, NATURAL = range(MOVE_COUNT, MOVE_COUNT + 3)
COLUMNS = NATURAL + 1


class ValuedTree(NamedTuple):
    """A tree of hands with their values. A node that was not reached has only zeros."""

    roots: Places
    nodes: Places  # those that were reached, rising
    class_of: Places  # [node]
    moves: Bytes  # [node]
    values: Floats  # [node, column]; deals that a peek ends count as 0, and a move not made as -inf


@inner
def value_node(
    setup: Setup, rank: int, like: Any, extras: int, node: int, chosen: int, values: NodeValues
) -> Any:
    """Returns the node's worth, which is that of the best of the `chosen` moves.

    Longer hands must be valued first. The first lane's shoe lacks `extras` cards of the rank.
    Unless `values` is empty, the node's row gets each move's value in that shoe, given the hand.
    """
    hands, table, tree, endings = setup.hands, setup.table, setup.tree, setup.endings
    its_class, moves = tree.class_of[node], tree.moves[node]
    hand = unsigned(node - table.layer[its_class])
    held, size = signed(hands.counts[hand, rank]) + extras, signed(hands.size[hand]) + extras
    ways, divisor, hole = tree.rank_ways, tree.divisor, unsigned(setup.dealer.blackjack_hole)
    chance = run_at(like, ways, held) * run_at(like, divisor, size)
    with_natural = like  # the chance of the hand's cards and a dealer's blackjack
    if hole == rank:
        with_natural = run_at(like, ways, held + 1) * run_at(like, divisor, size + 1)
    elif hole:
        left = setup.shoe.values[hole] - setup.shoe.drain * hands.counts[hand, hole]
        with_natural = run_at(like, ways, held) * run_at(like, divisor, size + 1) * left
    no_natural = chance - with_natural
    scale = 1 / first_of(chance) if len(values) else 0.0

    # A node with no move is a rare one in a split's upper bound, and counts as the best it can be.
    best, most = chance * table.most_won[its_class], -np.inf
    for move in range(MOVE_COUNT):
        if not moves >> move & 1:
            if len(values):
                values[node, move] = -np.inf
            continue
        after = table.after_move[its_class, move]
        if HIT <= move <= DOUBLE:
            bust, layer = table.busted[after], table.layer[after]
            worth = no_natural * table.on_bust[bust] + with_natural * table.on_blackjack[bust]
            for edge in range(hands.first_edge[hand], hands.first_edge[hand + unsigned(1)]):
                longer = signed(hands.edge_hand[edge] + layer)
                worth = worth + load_like(like, tree.over_bust, longer) * tree.ways[edge]
        else:
            worth = no_natural * table.on_bust[after] + with_natural * table.on_blackjack[after]
            place = endings.first_place[hands.without[hand, rank]] + held
            for ending in range(unsigned(table.endings_needed[after])):
                of_ending = run_at(like, endings.chances[ending], place)
                worth = worth + of_ending * table.beyond_bust[after, ending]
        if chosen >> move & 1 and first_of(worth) > most:
            best, most = worth, first_of(worth)
        if len(values):
            values[node, move] = first_of(worth) * scale

    bust = table.busted[its_class]
    as_bust = no_natural * table.on_bust[bust] + with_natural * table.on_blackjack[bust]
    store(tree.over_bust, signed(node), best - as_bust)
    if len(values):
        values[node, BEST] = most * scale
        values[node, NATURAL] = first_of(with_natural) * scale
        values[node, CHANCE] = tree.chance[node]
    return best
