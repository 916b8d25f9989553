"""The compiled heart of the solver: hands, and splits, against one start of the dealer's.

The shoe counts the unseen cards and the hand's own. The hole card counts as drawn last.
"""

from typing import NamedTuple

import numpy as np
from numpy import uint64

from upcard.jit.compiled import compiled, inner
from upcard.jit.vectors import zeros
from upcard.solver.counts import SPAN, ShoeCounts, fill_factors
from upcard.solver.dealer_odds import Endings, fill_endings
from upcard.solver.tree import (
    DRAWING,
    UNLIKE,
    HandTree,
    ask_for_endings,
    clear,
    fill_ways,
    grow,
    visit,
)
from upcard.solver.valuing import value_node
from upcard.tabulate.dealer import DealerTerms
from upcard.tabulate.hands import Bytes, Floats, HandGraph, Ints, Places
from upcard.tabulate.solver_arrays import MOVES, NO_CLASS, ClassTable

PLAIN_RANK = 1  # of an unsplit hand's job: hands that differ only in aces are the most numerous
FIRST, LAST, MIDDLE = ORIGINS = range(3)  # a split hand's card: one of the pair's, or a later one
WHOLE, PAIRED = PARTS = range(2)  # of a split hand's value: all, and what a second pair card adds

_MOVE_COUNT = len(MOVES)


class Roots(NamedTuple):
    """Where a tree starts. Its roots are equally likely."""

    nodes: Places
    classes: Places
    moves: int  # 0 leaves them to the plan


class SplitJobs(NamedTuple):
    """Each job plays the hands of one pair that have the same stakes and the same plan."""

    rank: Ints  # [job]
    plan: Bytes  # [job, class]
    suits: Ints  # [job]: how many kinds the rank has
    kind: Ints  # [job, suit]
    root: Places  # [job, suit]: the node of the one card
    root_class: Places
    extras: Ints  # [job]: the most cards of the rank that the other hands can hold
    weights: Floats  # [job, limit, origin, part, extra]


@compiled("the solver")
def play(
    hands: HandGraph,
    table: ClassTable,
    dealer: DealerTerms,
    shoe: ShoeCounts,
    roots: Roots,
    valued: Bytes,
    plan: Bytes,
    guide: Floats,
    tree: HandTree,
    endings: Endings,
    values: Floats,
) -> int:
    """Values every move in `valued`, where later moves are the best of those in `plan`.

    Returns the number of nodes, or `UNLIKE`.
    """
    # With the same types as in `split`, each inner function is compiled only once.
    rank, natural, found = uint64(PLAIN_RANK), uint64(dealer.natural), np.int64(0)
    extras = range(found, found + 1)
    fill_factors(shoe, rank, tree.factors)
    clear(tree)
    for root, its_class in enumerate(roots.classes):
        node = uint64(roots.nodes[root])
        hand = node - table.layer[its_class]
        chance = (
            tree.factors.ways[hands.counts[hand, rank]] * tree.factors.divisor[hands.size[hand]]
        )
        found = visit(tree, found, node, its_class, 1 / (chance * len(roots.nodes)))
    found = grow(hands, table, shoe, rank, valued, roots.moves, guide, np.float64(0), tree, found)
    if found == UNLIKE:
        return found
    asked = ask_for_endings(hands, table, rank, tree, found, endings)
    fill_endings(hands, dealer, shoe, rank, extras, tree.factors, endings, asked)
    for place in range(found - 1, -1, -1):
        node = uint64(tree.nodes[uint64(place)])
        chosen = np.uint8(plan[tree.class_of[node]] & tree.moves[node] or tree.moves[node])
        for move in range(_MOVE_COUNT):
            values[node, move] = -np.inf
        value_node(
            hands,
            table,
            natural,
            shoe,
            rank,
            zeros(1),
            extras.start,
            tree,
            endings,
            node,
            chosen,
            values,
        )
    return found


@compiled("the solver")
def split(
    hands: HandGraph,
    table: ClassTable,
    dealer: DealerTerms,
    shoe: ShoeCounts,
    jobs: SplitJobs,
    guide: Floats,
    rarest: Floats,
    tree: HandTree,
    endings: Endings,
    results: Floats,
) -> int:
    """Adds to `results[rank, first card's suit, second card's suit, limit]`, given the pair.

    Hands whose chance, given their first card, is under `rarest[rank]` count as the best there is.
    """
    known, natural, no_values = shoe.suits, uint64(dealer.natural), tree.worth[:0]
    shoe = ShoeCounts(shoe.values, np.empty(len(known)), shoe.drain)
    for job in range(len(jobs.rank)):
        rank, suits, kinds = uint64(jobs.rank[job]), jobs.suits[job], jobs.kind[job]
        extras, found = range(1, jobs.extras[job] + 1), np.int64(0)
        fill_factors(shoe, rank, tree.factors)
        clear(tree)
        _take_suits(known, kinds, np.int64(-1), np.int64(-1), rank, shoe)
        pair = tree.factors.ways[2] * tree.factors.divisor[2]
        for suit in range(suits if pair else 0):
            if known[kinds[suit]] > 0:
                root = uint64(jobs.root[job, suit])
                found = visit(tree, found, root, jobs.root_class[job, suit], np.float64(1))
        plan, least = jobs.plan[job], rarest[rank] * tree.factors.ways[1] * tree.factors.divisor[1]
        found = grow(hands, table, shoe, rank, plan, np.int64(0), guide, least, tree, found)
        if found == UNLIKE:
            return found
        asked = ask_for_endings(hands, table, rank, tree, found, endings)
        fill_endings(hands, dealer, shoe, rank, extras, tree.factors, endings, asked)
        # What is known of the other hands: one card of the pair, or both. Only suits can tell.
        for view in range(suits * (suits + 1) if found else 0):
            one, other = view // (suits + 1), view % (suits + 1) - 1
            _take_suits(known, kinds, one, other, rank, shoe)
            for place in range(found - 1 if view == 0 or suits > 1 else -1, -1, -1):
                node = uint64(tree.nodes[uint64(place)])
                moves = tree.moves[node]
                if hands.first_suited <= node < len(hands.size) and moves & DRAWING:
                    fill_ways(hands, shoe, rank, node, tree.ways)
                elif view:
                    continue
                value_node(
                    hands,
                    table,
                    natural,
                    shoe,
                    rank,
                    zeros(SPAN),
                    extras.start,
                    tree,
                    endings,
                    node,
                    moves,
                    no_values,
                )
            _add_hands(hands, shoe, jobs, job, one, other, tree, pair, results[rank])
    return 0


@inner
def _take_suits(
    known: Floats, kinds: Ints, one: int, other: int, rank: int, shoe: ShoeCounts
) -> None:
    """Leaves in the shoe the suits that are `known`, less these two; -1 is none."""
    for kind in range(len(known)):
        shoe.suits[kind] = known[kind]
    for suit in (one, other):
        if suit >= 0 and kinds[suit] != rank:
            shoe.suits[kinds[suit]] -= shoe.drain
            shoe.suits[rank] -= shoe.drain


@inner
def _add_hands(
    hands: HandGraph,
    shoe: ShoeCounts,
    jobs: SplitJobs,
    job: int,
    one: int,
    other: int,
    tree: HandTree,
    pair: float,
    results: Floats,
) -> None:
    """With one card of the pair gone, the hand holds its mate. With both, it holds a later one."""
    rank, weights = jobs.rank[job], jobs.weights[job]
    for suit in range(jobs.suits[job]):
        root, of_suit = jobs.root[job, suit], shoe.suits[jobs.kind[job, suit]]
        if tree.class_of[root] == NO_CLASS or min(of_suit, shoe.suits[rank]) <= 0:
            continue
        for extra in range(jobs.extras[job]):
            whole, paired = tree.worth[root, extra] / pair, 0.0
            for edge in range(hands.first_edge[root], hands.first_edge[root + 1]):
                if hands.value[hands.edge_kind[edge]] == rank and tree.ways[edge]:
                    paired += tree.ways[edge] * tree.worth[hands.edge_hand[edge], extra] / pair
            for limit in range(len(weights)):
                for origin in (FIRST, LAST, MIDDLE):
                    value = weights[limit, origin, WHOLE, extra] * whole
                    value += weights[limit, origin, PAIRED, extra] * paired
                    if origin == FIRST and other < 0:
                        results[suit, one, limit] += value
                    elif origin == LAST and other < 0:
                        results[one, suit, limit] += value
                    elif origin == MIDDLE and other >= 0:
                        results[one, other, limit] += value * of_suit / shoe.suits[rank]
