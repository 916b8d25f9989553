"""The tree of hands that a plan can come to.

A *job* grows and values one tree. It has a `rank`, whose cards are counted apart from the others.
"""

from typing import Annotated, NamedTuple

import numpy as np

from upcard.classes.table import NO_CLASS
from upcard.jit.compiled import inner
from upcard.solver.arrays.dealer import DealerTerms
from upcard.solver.arrays.hands import SLOTS, Bytes, Floats, HandGraph, Places
from upcard.solver.arrays.layout import DOUBLE, HIT, MOVE_COUNT, STAND, SURRENDER, ClassTable
from upcard.solver.kernel.counts import (
    MOST_CARDS,
    SPAN,
    Factors,
    ShoeCounts,
    fill_factors,
    unsigned,
)
from upcard.solver.kernel.dealer_odds import Endings
from upcard.solver.results import TIE

ORDER_MATTERS = -1  # in place of a number of nodes: two orders of the same cards differ in class

DRAWING = 1 << HIT | 1 << DOUBLE
STOPPING = 1 << STAND | 1 << SURRENDER


class HandTree(NamedTuple):
    """The nodes that a job has reached, and their numbers."""

    nodes: Places  # those reached, shortest first
    class_of: Places  # [node]; NO_CLASS if it is not reached
    moves: Bytes  # [node]
    reach: Floats  # [node]: its orders from the roots, times their factors
    ways: Floats  # [edge]: the factor for that card
    worth: Annotated[Floats, "node", "extra"]  # of its best move
    factors: Factors
    suits: Floats  # as the shoe's, less any that are known to be in a split's other hands


class KernelSetup(NamedTuple):
    """The arrays that every step of the kernel reads, and those that it works in."""

    hands: HandGraph
    table: ClassTable
    dealer: DealerTerms
    shoe: ShoeCounts
    # If not empty, the values of another tree. A node then makes the move that is best there.
    guide: Annotated[Floats, "node", "column"]
    tree: HandTree
    endings: Endings


def new_tree(nodes: int, edges: int, kinds: int) -> HandTree:
    return HandTree(
        np.empty(nodes + 1, np.uint16),
        np.empty(nodes, np.uint16),
        np.empty(nodes, np.uint8),
        np.empty(nodes),
        np.empty(edges),
        np.zeros((nodes, SPAN)),
        Factors(np.empty(MOST_CARDS), np.empty(MOST_CARDS), np.empty(SLOTS)),
        np.empty(kinds),
    )


@inner
def begin_job(setup: KernelSetup, rank: int) -> None:
    """Empties the tree, and works out the shoe's factors for this rank."""
    tree = setup.tree
    fill_factors(setup.shoe, rank, tree.factors)
    for kind in range(len(tree.suits)):
        tree.suits[kind] = setup.shoe.suits[kind]
    for node in range(len(tree.class_of)):
        tree.class_of[node] = NO_CLASS


@inner
def visit(tree: HandTree, found: int, node: int, its_class: int, reach: float) -> int:
    """Notes one more way to reach a node. Returns how many nodes are now found."""
    is_new: bool = tree.class_of[node] == NO_CLASS
    tree.nodes[unsigned(found)], tree.class_of[node] = node, its_class
    tree.reach[node] = reach + (0.0 if is_new else tree.reach[node])
    return found + is_new


@inner
def grow(
    setup: KernelSetup, rank: int, plan: Bytes, first_moves: int, min_chance: float, roots: int
) -> int:
    """Grows the tree from the `roots` found already.

    The roots make any `first_moves`. A node whose chance is under `min_chance` makes no move.
    Returns the number of nodes, or `ORDER_MATTERS`.
    """
    hands, table, guide, tree = setup.hands, setup.table, setup.guide, setup.tree
    ways, divisor, _ = tree.factors
    done, found, order_matters = 0, roots, False
    while done < found:
        node = unsigned(tree.nodes[unsigned(done)])
        its_class = tree.class_of[node]
        hand, reach = node - table.layer[its_class], tree.reach[node]
        moves = first_moves if done < roots and first_moves else plan[its_class]
        chance = reach * ways[hands.counts[hand, rank]] * divisor[hands.size[hand]]
        if min_chance and chance < min_chance:
            moves = 0
        elif len(guide):
            moves = _best_in(guide[node], moves)
        tree.moves[node] = moves
        done += 1
        if not moves & DRAWING:
            continue
        fill_ways(setup, rank, hand)
        for move in range(HIT, DOUBLE + 1):
            if not moves >> move & 1:
                continue
            drawing = its_class if move == HIT else table.doubled[its_class]
            after, layer = table.after[drawing], table.layer[drawing]
            for edge in range(hands.first_edge[hand], hands.first_edge[hand + unsigned(1)]):
                if tree.ways[edge]:
                    longer, next_class = hands.edge_hand[edge] + layer, after[hands.edge_kind[edge]]
                    known = tree.class_of[longer]
                    order_matters |= (known != NO_CLASS) & (known != next_class)
                    order_matters |= next_class == NO_CLASS
                    found = visit(tree, found, longer, next_class, reach * tree.ways[edge])
        if order_matters:
            return ORDER_MATTERS
    return found


@inner
def _best_in(values: Floats, moves: int) -> int:
    """The bit of the best of these moves. Of equal ones, it is the first."""
    best, most = STAND, -np.inf
    for move in range(MOVE_COUNT):
        if moves >> move & 1 and values[move] > most + TIE:
            best, most = move, values[move]
    return 1 << best


@inner
def fill_ways(setup: KernelSetup, rank: int, hand: int) -> None:
    """Fills in, for each of the hand's edges, the factor for drawing that card."""
    hands, shoe, suits, ways = setup.hands, setup.shoe, setup.tree.suits, setup.tree.ways
    held, drain = hands.counts[hand], shoe.drain
    for edge in range(hands.first_edge[hand], hands.first_edge[hand + unsigned(1)]):
        kind = hands.edge_kind[edge]
        value = hands.value[kind]
        left = shoe.values[value] - drain * held[value]
        factor = 1.0 if value == rank and left > 0 else left
        if kind != value:
            of_suit = suits[kind] - drain * held[kind]
            of_value = suits[value] - drain * held[value]
            factor *= of_suit / of_value if min(of_suit, of_value) > 0 else 0.0
        ways[edge] = factor
