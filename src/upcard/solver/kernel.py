"""The compiled heart of the solver: hands, and splits, against one start of the dealer's.

The shoe counts the unseen cards and the hand's own. The hole card counts as drawn last.
"""

from typing import NamedTuple

import numpy as np
from numpy import uint64

from upcard.jit.compiled import compiled, inner
from upcard.solver.counts import ShoeCounts, fill_factors
from upcard.solver.dealer_odds import Endings, fill_endings
from upcard.solver.tree import (
    UNLIKE,
    HandTree,
    ask_for_endings,
    clear,
    fill_ways,
    grow,
    value_node,
    visit,
)
from upcard.tabulate.dealer import DealerTerms
from upcard.tabulate.hands import Bytes, Floats, HandGraph, Ints
from upcard.tabulate.solver_classes import NO_CLASS
from upcard.tabulate.solver_pays import ClassTable
from upcard.tabulate.solver_plans import MOVES

PLAIN_RANK = 1  # of an unsplit hand's job: hands that differ only in aces are the most numerous
FIRST, LAST, MIDDLE = ORIGINS = range(3)  # a split hand's card: one of the pair's, or a later one
WHOLE, PAIRED = PARTS = range(2)  # of a split hand's value: all, and what a second pair card adds

_MOVE_COUNT = len(MOVES)


class Roots(NamedTuple):
    """Where a tree starts. Its roots are equally likely."""

    nodes: Ints
    classes: Ints
    moves: int  # 0 leaves them to the plan


class SplitJobs(NamedTuple):
    """Each job plays the hands of one pair that have the same stakes and the same plan."""

    rank: Ints  # [job]
    plan: Bytes  # [job, class]
    suits: Ints  # [job]: how many kinds the rank has
    kind: Ints  # [job, suit]
    root: Ints  # [job, suit]: the node of the one card
    root_class: Ints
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
    fill_factors(shoe, PLAIN_RANK, tree.factors)
    clear(tree)
    found = 0
    for root, node in enumerate(roots.nodes):
        hand = node - table.layer[roots.classes[root]]
        chance = tree.factors.ways[hands.counts[hand, PLAIN_RANK]]
        chance *= tree.factors.divisor[hands.size[hand]] * len(roots.nodes)
        found = visit(tree, found, node, roots.classes[root], 1 / chance)
    found = grow(hands, table, shoe, PLAIN_RANK, valued, roots.moves, guide, tree, found)
    if found == UNLIKE:
        return found
    asked = ask_for_endings(hands, table, PLAIN_RANK, 0, 1, tree, found, endings)
    fill_endings(hands, dealer, shoe, PLAIN_RANK, tree.factors, endings, asked)
    for place in range(found - 1, -1, -1):
        node = tree.nodes[uint64(place)]
        chosen = plan[tree.class_of[node]] & tree.moves[node] or tree.moves[node]
        for move in range(_MOVE_COUNT):
            values[node, move] = -np.inf
        value_node(
            hands, table, dealer, shoe, PLAIN_RANK, 0, 1, tree, endings, node, chosen, values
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
    tree: HandTree,
    endings: Endings,
    results: Floats,
) -> int:
    """Adds to `results[rank, first card's suit, second card's suit, limit]`, given the pair."""
    known, no_values = shoe.suits, tree.worth[:0]
    shoe = ShoeCounts(shoe.values, known.copy(), shoe.drain)
    for job, rank in enumerate(jobs.rank):
        fill_factors(shoe, rank, tree.factors)
        clear(tree)
        pair = tree.factors.ways[2] * tree.factors.divisor[2]
        suits, kinds, extras, found = jobs.suits[job], jobs.kind[job], jobs.extras[job], 0
        for suit in range(suits if pair else 0):
            if known[kinds[suit]] > 0:
                found = visit(tree, found, jobs.root[job, suit], jobs.root_class[job, suit], 1.0)
        found = grow(hands, table, shoe, rank, jobs.plan[job], 0, guide, tree, found)
        if found == UNLIKE:
            return found
        asked = ask_for_endings(hands, table, rank, 1, extras, tree, found, endings)
        fill_endings(hands, dealer, shoe, rank, tree.factors, endings, asked)
        # What is known of the other hands: one card of the pair, or both. Only suits can tell.
        for view in range(suits * (suits + 1) if found else 0):
            one, other = view // (suits + 1), view % (suits + 1) - 1
            _take_suits(shoe, kinds, one, other, rank, 1.0)
            for place in range(found - 1 if view == 0 or suits > 1 else -1, -1, -1):
                node = tree.nodes[uint64(place)]
                if hands.first_suited <= node < len(hands.size):
                    fill_ways(hands, shoe, rank, node, tree.ways)
                elif view:
                    continue
                moves = tree.moves[node]
                value_node(
                    hands,
                    table,
                    dealer,
                    shoe,
                    rank,
                    1,
                    extras,
                    tree,
                    endings,
                    node,
                    moves,
                    no_values,
                )
            _add_hands(hands, shoe, jobs, job, one, other, tree, pair, results[rank])
            _take_suits(shoe, kinds, one, other, rank, -1.0)
    return 0


@inner
def _take_suits(
    shoe: ShoeCounts, kinds: Ints, one: int, other: int, rank: int, sign: float
) -> None:
    for suit in (one, other):
        if suit >= 0 and kinds[suit] != rank:
            shoe.suits[kinds[suit]] -= sign * shoe.drain
            shoe.suits[rank] -= sign * shoe.drain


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
