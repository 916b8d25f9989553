"""The tree of hands that a plan can come to.

A *job* grows and values one tree. It has a `rank`, whose cards are counted apart from the others.
Nodes are taken in the order of their numbers, which puts each before all that it leads to.
"""

import numpy as np

from upcard.classes.table import NO_CLASS
from upcard.jit.bits import lowest_one
from upcard.jit.compiled import inner
from upcard.solver.arrays.hands import Bytes, Floats
from upcard.solver.arrays.layout import DOUBLE, DRAWING, HIT, MOVE_COUNT, STAND
from upcard.solver.kernel.setup import Setup, unsigned
from upcard.solver.results import TIE

ORDER_MATTERS = -1  # in place of a number of nodes: two orders of the same cards differ in class


@inner
def begin_job(setup: Setup, rank: int) -> None:
    """Empties the tree, and works out the factors that this rank's chances are made of."""
    shoe, tree = setup.shoe, setup.tree
    for node in range(len(tree.class_of)):
        tree.class_of[node] = NO_CLASS
    for node in range(len(tree.moves)):
        tree.moves[node] = 0
    for kind in range(len(tree.suits)):
        tree.suits[kind] = shoe.suits[kind]
    ways, divisor, size = 1.0, 1.0, 0.0
    for value in range(len(shoe.values)):
        size += shoe.values[value]
    for cards in range(len(tree.rank_ways)):
        tree.rank_ways[cards], tree.divisor[cards] = ways, divisor
        ways *= max(shoe.values[rank] - shoe.drain * cards, 0.0)
        left = size - shoe.drain * cards
        divisor *= 1 / left if left > 0 else 0.0


@inner
def visit(setup: Setup, node: int, its_class: int, reach: float) -> None:
    """Notes one more way to reach a node."""
    tree = setup.tree
    tree.waiting[node >> unsigned(6)] |= unsigned(1) << (node & unsigned(63))
    tree.class_of[node] = its_class
    tree.reach[node] += reach


@inner
def grow(setup: Setup, rank: int, plan: Bytes, min_chance: float) -> int:
    """Grows the tree from the roots that have been visited.

    A node makes the plan's moves, unless it is a root that was given its own. It makes none if its
    chance is under `min_chance`. Returns the number of nodes, or `ORDER_MATTERS`.
    """
    hands, table, tree = setup.hands, setup.table, setup.tree
    found, order_matters = 0, False
    for word in range(unsigned(len(tree.waiting))):
        while tree.waiting[word]:
            node = word * unsigned(64) + lowest_one(tree.waiting[word])
            tree.waiting[word] &= tree.waiting[word] - unsigned(1)  # clears that bit
            tree.nodes[unsigned(found)] = node
            found += 1
            its_class, reach = tree.class_of[node], tree.reach[node]
            hand, moves = node - table.layer[its_class], tree.moves[node] or plan[its_class]
            chance = tree.rank_ways[hands.counts[hand, rank]] * tree.divisor[hands.size[hand]]
            tree.reach[node], tree.chance[node] = 0.0, reach * chance
            if min_chance and reach * chance < min_chance:
                continue
            if len(setup.guide):
                moves = _best_in(setup.guide[node], moves)
            tree.moves[node] = moves
            if not moves & DRAWING:
                continue
            fill_ways(setup, rank, hand)
            for move in range(HIT, DOUBLE + 1):
                if moves >> move & 1:
                    order_matters |= _draw(setup, hand, table.after_move[its_class, move], reach)
    return ORDER_MATTERS if order_matters else found


@inner
def _draw(setup: Setup, hand: int, its_class: int, reach: float) -> bool:
    """Visits the node that each card leads to. Returns whether the order of cards matters there."""
    hands, tree = setup.hands, setup.tree
    after, layer = setup.table.after[its_class], setup.table.layer[its_class]
    order_matters = False
    for edge in range(hands.first_edge[hand], hands.first_edge[hand + unsigned(1)]):
        if not tree.ways[edge]:
            continue
        longer, next_class = hands.edge_hand[edge] + layer, after[hands.edge_kind[edge]]
        if next_class == NO_CLASS:
            return True
        known = tree.class_of[longer]
        order_matters |= (known != NO_CLASS) & (known != next_class)
        visit(setup, longer, next_class, reach * tree.ways[edge])
    return order_matters


@inner
def _best_in(values: Floats, moves: int) -> int:
    """The bit of the best of these moves. Of equal ones, it is the first."""
    best, most = STAND, -np.inf
    for move in range(MOVE_COUNT):
        if moves >> move & 1 and values[move] > most + TIE:
            best, most = move, values[move]
    return 1 << best


@inner
def fill_ways(setup: Setup, rank: int, hand: int) -> None:
    """Fills in, for each of the hand's edges, the factor for drawing that card."""
    hands, shoe, tree = setup.hands, setup.shoe, setup.tree
    held, drain = hands.counts[hand], shoe.drain
    for edge in range(hands.first_edge[hand], hands.first_edge[hand + unsigned(1)]):
        kind = hands.edge_kind[edge]
        value = hands.value[kind]
        left = shoe.values[value] - drain * held[value]
        factor = 1.0 if value == rank and left > 0 else left
        if kind != value:
            of_suit = tree.suits[kind] - drain * held[kind]
            of_value = tree.suits[value] - drain * held[value]
            factor *= of_suit / of_value if min(of_suit, of_value) > 0 else 0.0
        tree.ways[edge] = factor
