"""The compiled heart of the solver: hands, and splits, against one start of the dealer's.

The shoe holds the unseen cards and the hand's own. The hole card counts as drawn last.
"""

from typing import Annotated, NamedTuple

import numpy as np

from upcard.classes.table import NO_CLASS
from upcard.jit.compiled import by_address, compiled, inner
from upcard.jit.vectors import store, zeros
from upcard.solver.arrays.hands import Bytes, Floats, Ints, Places
from upcard.solver.arrays.layout import DRAWING
from upcard.solver.kernel.dealer_odds import find_endings
from upcard.solver.kernel.setup import SPAN, NodeValues, Setup, signed, unsigned
from upcard.solver.kernel.tree import ORDER_MATTERS, begin_job, fill_ways, grow, visit
from upcard.solver.kernel.valuing import BEST, value_node

PLAIN_RANK = 1  # of an unsplit hand's job: hands that differ only in aces are the most numerous
# A split hand's *origin* is the card that it starts from: either of the pair, or a resplit's.
FIRST, LAST, MIDDLE = ORIGINS = 0, 1, 2
# The *parts* of its value are the whole, and the share of it in which its second card pairs again.
WHOLE, PAIRED = PARTS = range(2)

_NO_SUIT = -1
# These only decide how quickly a hopeless split is seen to be one, never what is answered.
_LONGEST_IN_A_BOUND = 4  # cards that the dealer draws
_CLEAR_GAP = 0.02
_MIN_CHANCE_PER_GAP = 0.006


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
    setup: Setup,
    roots: Places,
    root_classes: Places,
    first_moves: int,
    valued: Bytes,
    plan: Bytes,
    values: NodeValues,
) -> int:
    """Values every move in `valued`, where later moves are the best of those in `plan`.

    The `roots` are equally likely, and make any `first_moves` instead of those in `valued`.
    Returns the number of nodes, or `ORDER_MATTERS`.
    """
    setup = by_address(setup)
    hands, tree, rank = setup.hands, setup.tree, unsigned(PLAIN_RANK)
    begin_job(setup, rank)
    for root in range(len(roots)):
        node, its_class = unsigned(roots[root]), root_classes[root]
        hand = node - setup.table.layer[its_class]
        chance = tree.rank_ways[hands.counts[hand, rank]] * tree.divisor[hands.size[hand]]
        visit(setup, node, its_class, 1 / (chance * len(roots)))
        tree.moves[node] = first_moves
    found = _grow_with_endings(setup, rank, valued, range(1), 0.0)
    if found == ORDER_MATTERS:
        return found
    for place in range(found - 1, -1, -1):
        node = unsigned(tree.nodes[unsigned(place)])
        # A root may have been given moves that are not in the plan. It then takes their best.
        chosen = plan[tree.class_of[node]] & tree.moves[node] or tree.moves[node]
        value_node(setup, rank, zeros(1), 0, node, chosen, values)
    return found


@compiled("the solver")
def split(
    setup: Setup,
    jobs: SplitJobs,
    may_bound: bool,
    results: Annotated[Floats, "rank", "first", "second", "limit"],
) -> int:
    """Adds each split's value, given its pair, to `results`. Returns 0, or `ORDER_MATTERS`.

    With `may_bound`, a split that is proven to be worse than the guide's play of the pair gets
    only an upper bound. Each rank must then have one job, and no ending may pay more than a bust.
    """
    setup, jobs = by_address(setup), by_address(jobs)
    for job in range(len(jobs.rank)):
        rank = unsigned(jobs.rank[job])
        begin_job(setup, rank)
        if not setup.tree.rank_ways[2] * setup.tree.divisor[2]:  # the shoe holds no such pair
            continue
        floor, min_chance = _floor_and_min_chance(setup, jobs, job) if may_bound else (0.0, 0.0)
        while True:
            if _run_job(setup, jobs, job, min_chance, results[rank]) == ORDER_MATTERS:
                return ORDER_MATTERS
            if not min_chance or _keep_if_below(results[rank], floor):
                break
            min_chance = 0.0  # the bound proves nothing, so the split is valued in full
            begin_job(setup, rank)
    return 0


@inner
def _grow_with_endings(
    setup: Setup, rank: int, plan: Bytes, extras: range, min_chance: float
) -> int:
    """Grows the tree and finds its endings. Returns the number of nodes, or `ORDER_MATTERS`."""
    found = grow(setup, rank, plan, min_chance)
    if found != ORDER_MATTERS:
        longest = _LONGEST_IN_A_BOUND if min_chance else setup.dealer.most_cards
        find_endings(setup, rank, extras, found, longest)
    return found


@inner
def _floor_and_min_chance(setup: Setup, jobs: SplitJobs, job: int) -> tuple[float, float]:
    """What a split must beat, and the chance under which its hands need not be valued to lose.

    A split is worth about two hands of one card. The further that is below the floor, the more
    hands can be counted as the best there is, and still leave the split below it.
    """
    hands, tree, rank = setup.hands, setup.tree, unsigned(jobs.rank[job])
    floor, alone = np.inf, -np.inf
    for suit in range(jobs.suits[job]):
        root = unsigned(jobs.root[job, suit])
        if tree.suits[jobs.kind[job, suit]] <= 0:
            continue
        alone = max(alone, setup.guide[root, BEST])
        fill_ways(setup, rank, root)
        for edge in range(hands.first_edge[root], hands.first_edge[root + unsigned(1)]):
            if hands.value[hands.edge_kind[edge]] == rank and tree.ways[edge]:
                floor = min(floor, setup.guide[hands.edge_hand[edge], BEST])
    gap, most_won = floor - 2 * alone, setup.table.most_won[jobs.root_class[job, 0]]
    if gap < _CLEAR_GAP:
        return floor, 0.0
    # A higher rank leads to fewer hands, so each may be less rare.
    given_first_card = _MIN_CHANCE_PER_GAP * gap * rank / (most_won * most_won)
    return floor, given_first_card * tree.rank_ways[1] * tree.divisor[1]


@inner
def _keep_if_below(bounds: Floats, floor: float) -> bool:
    """Whether all of the bounds are below the floor. If not, they are set back to 0."""
    highest = -np.inf
    for at in range(bounds.size):
        highest = max(highest, bounds.flat[at])
    if highest < floor:
        return True
    for at in range(bounds.size):
        bounds.flat[at] = 0.0
    return False


@inner
def _run_job(setup: Setup, jobs: SplitJobs, job: int, min_chance: float, results: Floats) -> int:
    """Adds the job's hands to the `results` of its rank. Returns 0, or `ORDER_MATTERS`."""
    tree, rank, suits = setup.tree, unsigned(jobs.rank[job]), jobs.suits[job]
    for suit in range(suits):
        if tree.suits[jobs.kind[job, suit]] > 0:
            visit(setup, unsigned(jobs.root[job, suit]), jobs.root_class[job, suit], 1.0)
    extras = jobs.extras[job]
    while not tree.rank_ways[extras + 1]:  # the shoe holds too few for the hand and so many others
        extras -= 1
    found = _grow_with_endings(setup, rank, jobs.plan[job], range(1, extras + 1), min_chance)
    if found == ORDER_MATTERS:
        return found
    # The other hands are known to hold `one` card of the pair, or both. Only suits can tell.
    for one in range(suits):
        for other in range(_NO_SUIT, suits):
            _take_suits(setup, rank, jobs.kind[job], one, other)
            is_first = one == 0 and other == _NO_SUIT
            if is_first or suits > 1:
                _value_split_hands(setup, rank, found, is_first)
            _add_hands(setup, jobs, job, extras, one, other, results)
    return 0


@inner
def _take_suits(setup: Setup, rank: int, kinds: Ints, one: int, other: int) -> None:
    """Sets the tree's suits to the shoe's, less a card of the rank in each of these two."""
    suits = setup.tree.suits
    for kind in range(len(suits)):
        suits[kind] = setup.shoe.suits[kind]
    for suit in (one, other):
        if suit != _NO_SUIT and kinds[suit] != rank:
            suits[kinds[suit]] -= setup.shoe.drain
            suits[rank] -= setup.shoe.drain


@inner
def _value_split_hands(setup: Setup, rank: int, found: int, every_node: bool) -> None:
    """Values `every_node` of the tree, or else again just those whose draws hang on suits."""
    hands, tree = setup.hands, setup.tree
    for place in range(found - 1, -1, -1):
        node = unsigned(tree.nodes[unsigned(place)])
        moves, is_undoubled = tree.moves[node], node < len(hands.size)
        if is_undoubled and moves & DRAWING and hands.without[node, 0] != node:  # it has suits
            fill_ways(setup, rank, node)
        elif not every_node:
            continue
        worth = value_node(setup, rank, zeros(SPAN), 1, node, moves, tree.worth[:0])
        if is_undoubled and hands.size[node] <= 2:
            store(tree.worth, signed(node), worth)


@inner
def _add_hands(
    setup: Setup, jobs: SplitJobs, job: int, extras: int, one: int, other: int, results: Floats
) -> None:
    """Adds the weighted worths of the job's hands to the `results` of its rank.

    With `one` card of the pair elsewhere, the hand holds its mate. With the `other` elsewhere
    too, it holds a later card of the rank.
    """
    hands, tree, rank = setup.hands, setup.tree, jobs.rank[job]
    pair = tree.rank_ways[2] * tree.divisor[2]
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
            for limit in range(results.shape[2]):
                for origin in range(len(ORIGINS)):
                    weights = jobs.weights[job, limit, origin]
                    value = (weights[WHOLE, extra] * whole + weights[PAIRED, extra] * paired) / pair
                    if origin == FIRST and other == _NO_SUIT:
                        results[suit, one, limit] += value
                    elif origin == LAST and other == _NO_SUIT:
                        results[one, suit, limit] += value
                    elif origin == MIDDLE and other != _NO_SUIT:
                        results[one, other, limit] += value * of_suit / tree.suits[rank]
