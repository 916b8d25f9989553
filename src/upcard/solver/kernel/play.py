"""The compiled heart of the solver: hands, and splits, against one start of the dealer's.

The shoe holds the unseen cards and the hand's own. The hole card counts as drawn last.
"""

from typing import Annotated, NamedTuple

import numpy as np

from upcard.classes.table import NO_CLASS
from upcard.jit.compiled import compiled, inner
from upcard.jit.vectors import zeros
from upcard.solver.arrays.hands import Bytes, Floats, Ints, Places
from upcard.solver.arrays.layout import MOVE_COUNT
from upcard.solver.kernel.counts import SPAN, signed, unsigned
from upcard.solver.kernel.tree import (
    DRAWING,
    ORDER_MATTERS,
    KernelSetup,
    begin_job,
    fill_ways,
    grow,
    visit,
)
from upcard.solver.kernel.valuing import find_endings, value_node

PLAIN_RANK = 1  # of an unsplit hand's job: hands that differ only in aces are the most numerous
# A split hand's *origin* is the card that it starts from: either of the pair, or a resplit's.
FIRST, LAST, MIDDLE = ORIGINS = range(3)
# The *parts* of its value are the whole, and the share of it in which its second card pairs again.
WHOLE, PAIRED = PARTS = range(2)

_NO_SUIT = -1


class Roots(NamedTuple):
    """Where a tree starts. Its roots are equally likely."""

    nodes: Places
    classes: Places
    moves: int  # 0 leaves them to the plan


class Played(NamedTuple):
    """The values of a tree of hands, as `play` leaves them."""

    nodes: Places  # those that were reached, shortest first; the others' numbers mean nothing
    class_of: Places  # [node]; 0 if it was not reached
    moves: Bytes  # [node]
    values: Floats  # [node, column]; deals that a peek ends count as 0, and a move not made as -inf


class SplitJobs(NamedTuple):
    """Each job plays the hands of one pair that have the same stakes and the same plan."""

    rank: Ints  # [job]
    plan: Annotated[Bytes, "job", "class"]
    suits: Ints  # [job]: how many kinds the rank has
    kind: Annotated[Ints, "job", "suit"]
    root: Annotated[Places, "job", "suit"]  # the node of the one card
    root_class: Annotated[Places, "job", "suit"]
    extras: Ints  # [job]: the most cards of the rank that the other hands can hold
    weights: Annotated[Floats, "job", "limit", "origin", "part", "extra"]


@compiled("the solver")
def play(
    setup: KernelSetup,
    roots: Roots,
    valued: Bytes,
    plan: Bytes,
    values: Annotated[Floats, "node", "column"],
) -> int:
    """Values every move in `valued`, where later moves are the best of those in `plan`.

    Returns the number of nodes, or `ORDER_MATTERS`.
    """
    hands, tree, rank = setup.hands, setup.tree, unsigned(PLAIN_RANK)
    ways, divisor, _ = tree.factors
    found, no_extras = signed(0), range(signed(0), signed(1))
    begin_job(setup, rank)
    for root, its_class in enumerate(roots.classes):
        node = unsigned(roots.nodes[root])
        hand = node - setup.table.layer[its_class]
        chance = ways[hands.counts[hand, rank]] * divisor[hands.size[hand]]
        found = visit(tree, found, node, its_class, 1 / (chance * len(roots.nodes)))
    found = grow(setup, rank, valued, roots.moves, 0.0, found)
    if found == ORDER_MATTERS:
        return found
    find_endings(setup, rank, no_extras, found)
    for place in range(found - 1, -1, -1):
        node = unsigned(tree.nodes[unsigned(place)])
        # A root may have been given moves that are not in the plan. It then takes their best.
        chosen = plan[tree.class_of[node]] & tree.moves[node] or tree.moves[node]
        for move in range(MOVE_COUNT):
            values[node, move] = -np.inf
        value_node(setup, rank, zeros(1), no_extras.start, node, chosen, values)
    return found


@compiled("the solver")
def split(
    setup: KernelSetup,
    jobs: SplitJobs,
    min_chances: Floats,
    results: Annotated[Floats, "rank", "first", "second", "limit"],
) -> int:
    """Adds each split's value, given its pair, to `results`. Returns 0, or `ORDER_MATTERS`.

    Hands whose chance, given their first card, is under `min_chances[rank]` count as the best
    hand there is, which makes the value an upper bound.
    """
    tree = setup.tree
    ways, divisor, _ = tree.factors
    for job in range(len(jobs.rank)):
        rank, suits, kinds = unsigned(jobs.rank[job]), jobs.suits[job], jobs.kind[job]
        begin_job(setup, rank)
        if not ways[2] * divisor[2]:  # the shoe holds no such pair
            continue
        found = signed(0)
        for suit in range(suits):
            if setup.shoe.suits[kinds[suit]] > 0:
                root = unsigned(jobs.root[job, suit])
                found = visit(tree, found, root, jobs.root_class[job, suit], 1.0)
        min_chance = min_chances[rank] * ways[1] * divisor[1]
        found = grow(setup, rank, jobs.plan[job], signed(0), min_chance, found)
        if found == ORDER_MATTERS:
            return found
        extras = jobs.extras[job]
        while not ways[extras + 1]:  # the shoe holds too few for the hand and so many others
            extras -= 1
        find_endings(setup, rank, range(1, extras + 1), found)
        # The other hands are known to hold `one` card of the pair, or both. Only suits can tell.
        for one in range(suits):
            for other in range(_NO_SUIT, suits):
                _take_suits(setup, rank, kinds, one, other)
                is_first = one == 0 and other == _NO_SUIT
                if is_first or suits > 1:
                    _value_split_hands(setup, rank, found, is_first)
                _add_hands(setup, jobs, job, extras, one, other, results[rank])
    return 0


@inner
def _value_split_hands(setup: KernelSetup, rank: int, found: int, every_node: bool) -> None:
    """Values `every_node` of the tree, or else again just those whose draws hang on suits."""
    hands, tree = setup.hands, setup.tree
    for place in range(found - 1, -1, -1):
        node = unsigned(tree.nodes[unsigned(place)])
        moves = tree.moves[node]
        if hands.first_suited <= node < len(hands.size) and moves & DRAWING:
            fill_ways(setup, rank, node)
        elif not every_node:
            continue
        value_node(setup, rank, zeros(SPAN), signed(1), node, moves, tree.worth[:0])


@inner
def _take_suits(setup: KernelSetup, rank: int, kinds: Ints, one: int, other: int) -> None:
    """Sets the tree's suits to the shoe's, less a card of the rank in each of these two."""
    suits = setup.tree.suits
    for kind in range(len(suits)):
        suits[kind] = setup.shoe.suits[kind]
    for suit in (one, other):
        if suit != _NO_SUIT and kinds[suit] != rank:
            suits[kinds[suit]] -= setup.shoe.drain
            suits[rank] -= setup.shoe.drain


@inner
def _add_hands(
    setup: KernelSetup,
    jobs: SplitJobs,
    job: int,
    extras: int,
    one: int,
    other: int,
    results: Floats,
) -> None:
    """Adds the weighted worths of the job's hands to the `results` of its rank.

    With `one` card of the pair elsewhere, the hand holds its mate. With the `other` elsewhere
    too, it holds a later card of the rank.
    """
    hands, tree, rank, weights = setup.hands, setup.tree, jobs.rank[job], jobs.weights[job]
    pair = tree.factors.ways[2] * tree.factors.divisor[2]
    for suit in range(jobs.suits[job]):
        root, of_suit = jobs.root[job, suit], tree.suits[jobs.kind[job, suit]]
        if tree.class_of[root] == NO_CLASS or min(of_suit, tree.suits[rank]) <= 0:
            continue
        draws = tree.moves[root] & DRAWING
        for extra in range(extras):
            whole, paired = tree.worth[root, extra], 0.0
            for edge in range(hands.first_edge[root], hands.first_edge[root + 1]):
                if draws and hands.value[hands.edge_kind[edge]] == rank and tree.ways[edge]:
                    paired += tree.ways[edge] * tree.worth[hands.edge_hand[edge], extra]
            for limit in range(len(weights)):
                by_origin = weights[limit, :, :, extra]
                if other == _NO_SUIT:
                    results[suit, one, limit] += _weighted(by_origin[FIRST], whole, paired) / pair
                    results[one, suit, limit] += _weighted(by_origin[LAST], whole, paired) / pair
                else:
                    share = of_suit / (tree.suits[rank] * pair)
                    later = _weighted(by_origin[MIDDLE], whole, paired)
                    results[one, other, limit] += later * share


@inner
def _weighted(weights: Floats, whole: float, paired: float) -> float:
    value: float = weights[WHOLE] * whole + weights[PAIRED] * paired
    return value
