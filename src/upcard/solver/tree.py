"""The hands that a plan can come to, and what each is worth. Compiled into the kernel.

A node's numbers leave out the factors for its own cards, other than those of the job's `rank`.
They are worked out for several shoes at once, each lacking one more *extra* card of that rank.
"""

from typing import NamedTuple

import numpy as np
from numpy import uint64

from upcard.jit.compiled import inner
from upcard.solver.counts import MOST_CARDS, Factors, ShoeCounts
from upcard.solver.dealer_odds import Endings, ask
from upcard.solver.results import TIE
from upcard.tabulate.dealer import DealerTerms
from upcard.tabulate.hands import MOST_PIPS, SLOTS, Bytes, Floats, HandGraph, Places
from upcard.tabulate.solver_classes import NO_CLASS
from upcard.tabulate.solver_pays import ClassTable
from upcard.tabulate.solver_plans import DOUBLE, HIT, MOVES, STAND, SURRENDER

UNLIKE = -1  # in place of a number of nodes: two orders of the same cards differ in class

# The columns of a node's values, after those of `MOVES`.
BEST, CHANCE, NATURAL = range(len(MOVES), len(MOVES) + 3)
COLUMNS = NATURAL + 1

_MOVE_COUNT = len(MOVES)
_DRAWING, _STOPPING = 1 << HIT | 1 << DOUBLE, 1 << STAND | 1 << SURRENDER


class HandTree(NamedTuple):
    nodes: Places  # those reached, shortest first
    class_of: Places  # [node]; NO_CLASS if it is not reached
    moves: Bytes  # [node]
    reach: Floats  # [node]: its orders from the roots, times their factors
    ways: Floats  # [edge]: the factor for that card
    worth: Floats  # [node, extra]: of its best move
    factors: Factors


def new_tree(nodes: int, edges: int, extras: int) -> HandTree:
    return HandTree(
        np.empty(nodes, np.uint16),
        np.empty(nodes, np.uint16),
        np.empty(nodes, np.uint8),
        np.empty(nodes),
        np.empty(edges),
        np.empty((nodes, extras)),
        Factors(np.empty(MOST_CARDS), np.empty(MOST_CARDS)),
    )


@inner
def clear(tree: HandTree) -> None:
    for node in range(len(tree.class_of)):
        tree.class_of[node] = NO_CLASS


@inner
def visit(tree: HandTree, found: int, node: int, its_class: int, reach: float) -> int:
    """Returns how many nodes are now found."""
    if tree.class_of[node] == NO_CLASS:
        tree.nodes[uint64(found)], tree.class_of[node], tree.reach[node] = node, its_class, reach
        return found + 1
    tree.reach[node] += reach
    return found


@inner
def grow(
    hands: HandGraph,
    table: ClassTable,
    shoe: ShoeCounts,
    rank: int,
    plan: Bytes,
    first_moves: int,
    guide: Floats,
    tree: HandTree,
    roots: int,
) -> int:
    """From the `roots` that are found already. Returns the number of nodes, or `UNLIKE`.

    The roots make `first_moves`, if there are any. With a `guide`, which holds the values of
    another tree, each node makes only the move that is the best there.
    """
    done, found = 0, roots
    while done < found:
        node = tree.nodes[uint64(done)]
        its_class = tree.class_of[node]
        moves = first_moves if done < roots and first_moves else plan[its_class]
        moves = tree.moves[node] = _best_in(guide[node], moves) if len(guide) else moves
        done += 1
        if not moves & _DRAWING:
            continue
        hand, reach = uint64(node - table.layer[its_class]), tree.reach[node]
        fill_ways(hands, shoe, rank, hand, tree.ways)
        for move in range(HIT, DOUBLE + 1):
            drawing = its_class if move == HIT else table.doubled[its_class]
            for edge in range(hands.first_edge[hand], hands.first_edge[hand + uint64(1)]):
                if not moves >> move & 1:
                    break
                if tree.ways[edge]:
                    longer = hands.edge_hand[edge] + table.layer[drawing]
                    next_class = table.after[drawing, hands.edge_kind[edge]]
                    found = visit(tree, found, longer, next_class, reach * tree.ways[edge])
                    if tree.class_of[longer] != next_class or next_class == NO_CLASS:
                        return UNLIKE
    return found


@inner
def _best_in(values: Floats, moves: int) -> int:
    best, most = STAND, -np.inf
    for move in range(_MOVE_COUNT):
        if moves >> move & 1 and values[move] > most + TIE:
            best, most = move, values[move]
    return 1 << best


@inner
def fill_ways(hands: HandGraph, shoe: ShoeCounts, rank: int, hand: int, ways: Floats) -> None:
    held, drain = hands.counts[hand], shoe.drain
    for edge in range(hands.first_edge[hand], hands.first_edge[hand + uint64(1)]):
        kind = hands.edge_kind[edge]
        value = hands.value[kind]
        left = shoe.values[value] - drain * held[value]
        factor = 1.0 if value == rank and left > 0 else left
        if kind != value:
            of_suit = shoe.suits[kind] - drain * held[kind]
            of_value = shoe.suits[value] - drain * held[value]
            factor *= of_suit / of_value if min(of_suit, of_value) > 0 else 0.0
        ways[edge] = factor


@inner
def ask_for_endings(
    hands: HandGraph,
    table: ClassTable,
    rank: int,
    fewest: int,
    extras: int,
    tree: HandTree,
    found: int,
    endings: Endings,
) -> int:
    """For each node that may meet the dealer. Returns the number of remainders."""
    asked = 0
    for node in tree.nodes[:found]:
        its_class = tree.class_of[node]
        depth = table.depth[its_class]
        if tree.moves[node] & _STOPPING and depth:
            hand = uint64(node - table.layer[its_class])
            held = np.int64(hands.counts[hand, rank]) + fewest
            asked = ask(endings, asked, hands.without[hand, rank], held, held + extras - 1, depth)
    return asked


@inner
def value_node(
    hands: HandGraph,
    table: ClassTable,
    dealer: DealerTerms,
    shoe: ShoeCounts,
    rank: int,
    fewest: int,
    extras: int,
    tree: HandTree,
    endings: Endings,
    node: int,
    chosen: int,
    values: Floats,
) -> None:
    """The longer hands come first. Its worth is that of the best of the `chosen` moves.

    Its row of `values`, if there are any, gets all its moves, given that the hand is held.
    """
    its_class, moves, natural = tree.class_of[node], tree.moves[node], dealer.natural
    hand, (ways, divisor) = uint64(node - table.layer[its_class]), tree.factors
    counts, room = hands.counts[hand], MOST_PIPS - np.int64(hands.pips[hand])
    naturals = 0.0  # the factor for a hole card that makes a blackjack
    if natural:
        naturals = 1.0 if natural == rank else shoe.values[natural] - shoe.drain * counts[natural]
    busting = 0.0  # the cards that would bust it, those of the rank aside
    for card in range(room + 1, SLOTS if moves & _DRAWING else 0):
        busting += shoe.values[card] - shoe.drain * counts[card] if card != rank else 0.0
    busting_after_natural = busting - shoe.drain * (natural > room and natural != rank)
    for extra in range(extras):
        held = uint64(counts[rank] + uint64(fewest + extra))
        size = uint64(hands.size[hand] + uint64(fewest + extra))
        with_natural, one, two = held + uint64(natural == rank), uint64(1), uint64(2)
        chance = ways[held] * divisor[size]
        lucky = naturals * ways[with_natural] * divisor[size + one]
        best = -np.inf
        for move in (STAND, HIT, DOUBLE, SURRENDER):
            if not moves >> move & 1:
                continue
            if move in (STAND, SURRENDER):
                paid = its_class if move == STAND else table.surrendered[its_class]
                value = _paid(table, paid, chance, lucky)
                if table.depth[paid]:
                    row = uint64(endings.first_row[hands.without[hand, rank]] + np.int64(held))
                    for ending in range(table.depth[paid]):
                        value += endings.chances[row, ending] * table.beyond_bust[paid, ending]
            else:
                drawing = its_class if move == HIT else table.doubled[its_class]
                bust, bust_lucky = busting * ways[held], busting_after_natural * ways[with_natural]
                if rank > room:
                    bust, bust_lucky = (
                        bust + ways[held + one],
                        bust_lucky + ways[with_natural + one],
                    )
                bust_lucky *= naturals * divisor[size + two]
                value = _paid(table, table.busted[drawing], bust * divisor[size + one], bust_lucky)
                for edge in range(hands.first_edge[hand], hands.first_edge[hand + one]):
                    if tree.ways[edge]:
                        longer = hands.edge_hand[edge] + table.layer[drawing]
                        value += tree.ways[edge] * tree.worth[longer, extra]
            if chosen >> move & 1:
                best = max(best, value)
            if len(values):
                values[node, move] = value / chance
        tree.worth[node, extra] = best
        if len(values):
            values[node, BEST], values[node, NATURAL] = best / chance, lucky / chance
            values[node, CHANCE] = tree.reach[node] * chance


@inner
def _paid(table: ClassTable, paid: int, chance: float, lucky: float) -> float:
    """If the dealer either has a blackjack or busts."""
    net: float = table.on_bust[paid] * (chance - lucky) + table.on_blackjack[paid] * lucky
    return net
