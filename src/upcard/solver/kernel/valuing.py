"""What a node of the tree is worth.

A node's `worth` is its value times the chance of its cards, so a hit is a plain sum over the longer
hands. To save work, that chance is left incomplete: it has the factors for the cards of the job's
`rank` and for the size of the hand, and each other card's factor comes in along its edge.

Each number is a vector, for several shoes at once: each lane's shoe lacks one more *extra* card of
the rank, as the other hands of a split may hold them. The argument `like` only gives that width.
In this file and in `dealer_odds`, `held` counts the rank's cards in the hand, and any extras.
"""

from typing import Any

import numpy as np

from upcard.jit.compiled import inner
from upcard.jit.vectors import first_of, load_like, run_at, store
from upcard.solver.arrays.hands import MOST_PIPS, SLOTS, Floats
from upcard.solver.arrays.layout import DOUBLE, HIT, MOVE_COUNT, STAND, ClassTable
from upcard.solver.kernel.counts import signed, unsigned
from upcard.solver.kernel.dealer_odds import ask_for_endings, fill_endings
from upcard.solver.kernel.tree import DRAWING, STOPPING, KernelSetup

# The columns of a node's values, after one for each of `MOVES`: the best move's value, the chance
# of coming to the node, and the chance that the dealer then has a blackjack.
BEST, CHANCE, NATURAL = range(MOVE_COUNT, MOVE_COUNT + 3)
COLUMNS = NATURAL + 1


@inner
def find_endings(setup: KernelSetup, rank: int, extras: range, found: int) -> None:
    """Works out the dealer's endings for each of the `found` nodes that may stop."""
    hands, table, tree, endings = setup.hands, setup.table, setup.tree, setup.endings
    asked = signed(0)
    for node in tree.nodes[:found]:
        its_class = tree.class_of[node]
        needed = table.endings_needed[its_class]
        if tree.moves[node] & STOPPING and needed:
            hand = unsigned(node - table.layer[its_class])
            remainder, held = hands.without[hand, rank], hands.counts[hand, rank]
            asked = ask_for_endings(endings, asked, remainder, held, needed)
    fill_endings(hands, setup.dealer, setup.shoe, rank, extras, tree.factors, endings, asked)


@inner
def value_node(
    setup: KernelSetup, rank: int, like: Any, extras: int, node: int, chosen: int, values: Floats
) -> None:
    """Stores the node's worth, which is that of the best of the `chosen` moves.

    Longer hands must be valued first. The first lane's shoe lacks `extras` cards of the rank.
    Unless `values` is empty, the node's row gets each move's value in that shoe, given the hand.
    """
    hands, table, tree = setup.hands, setup.table, setup.tree
    its_class, moves = tree.class_of[node], tree.moves[node]
    hand = unsigned(node - table.layer[its_class])
    held, size = signed(hands.counts[hand, rank]) + extras, signed(hands.size[hand]) + extras
    chance, with_natural = _hand_chances(setup, rank, like, hand, held, size)
    if not moves:  # too rare to matter, in a split that is only being shown to be a loser
        store(tree.worth, signed(node), chance * table.most_won)
        return
    bust, bust_with_natural = chance, with_natural
    if moves & DRAWING:
        bust, bust_with_natural = _bust_chances(setup, rank, like, hand, held, size)
    best = -np.inf
    scale = 1 / first_of(chance) if len(values) else 0.0
    for move in range(MOVE_COUNT):
        if not moves >> move & 1:
            continue
        if HIT <= move <= DOUBLE:
            drawing = its_class if move == HIT else table.doubled[its_class]
            value = _bust_or_blackjack(table, table.busted[drawing], bust, bust_with_natural)
            for edge in range(hands.first_edge[hand], hands.first_edge[hand + unsigned(1)]):
                if tree.ways[edge]:
                    longer = signed(hands.edge_hand[edge] + table.layer[drawing])
                    value = value + load_like(like, tree.worth, longer) * tree.ways[edge]
        else:
            paid = its_class if move == STAND else table.surrendered[its_class]
            value = _bust_or_blackjack(table, paid, chance, with_natural)
            place = setup.endings.first_place[hands.without[hand, rank]] + held
            for ending in range(unsigned(table.endings_needed[paid])):
                of_ending = run_at(like, setup.endings.chances[ending], place)
                value = value + of_ending * table.beyond_bust[paid, ending]
        if chosen >> move & 1 and not first_of(value) <= best:
            best = first_of(value)
            store(tree.worth, signed(node), value)
        if len(values):
            values[node, move] = first_of(value) * scale
    if len(values):
        values[node, BEST] = best * scale
        values[node, NATURAL] = first_of(with_natural) * scale
        values[node, CHANCE] = tree.reach[node] * first_of(chance)


@inner
def _hand_chances(
    setup: KernelSetup, rank: int, like: Any, hand: int, held: int, size: int
) -> tuple[Any, Any]:
    """The chance of the hand's cards, and of those together with a dealer's blackjack."""
    ways, divisor, _ = setup.tree.factors
    chance = run_at(like, ways, held) * run_at(like, divisor, size)
    with_hole = held + (setup.dealer.blackjack_hole == rank)
    with_natural = run_at(like, ways, with_hole) * run_at(like, divisor, size + 1)
    return chance, with_natural * _natural_factor(setup, rank, hand)


@inner
def _bust_chances(
    setup: KernelSetup, rank: int, like: Any, hand: int, held: int, size: int
) -> tuple[Any, Any]:
    """The chance of the hand's cards and one that busts it, and of those with a blackjack too."""
    hands, drain, hole = setup.hands, setup.shoe.drain, unsigned(setup.dealer.blackjack_hole)
    ways, divisor, others = setup.tree.factors
    room = MOST_PIPS - signed(hands.pips[hand])
    rank_busts = np.float64(rank > room)
    busting = 0.0  # the cards left that would bust it, those of the rank aside
    if room + 1 < SLOTS:
        in_hand = hands.too_high[hand] - hands.counts[hand, rank] * (rank > room)
        busting = others[unsigned(room + 1)] - drain * in_hand
    bust = run_at(like, ways, held) * busting + run_at(like, ways, held + 1) * rank_busts
    busting -= drain * (hole > room and hole != rank)  # the hole card is one of them
    held += hole == rank
    with_natural = run_at(like, ways, held) * busting + run_at(like, ways, held + 1) * rank_busts
    with_natural = with_natural * _natural_factor(setup, rank, hand)
    return bust * run_at(like, divisor, size + 1), with_natural * run_at(like, divisor, size + 2)


@inner
def _natural_factor(setup: KernelSetup, rank: int, hand: int) -> float:
    """The factor for a hole card that makes a blackjack. The rank's own is in `ways`."""
    hole, shoe = unsigned(setup.dealer.blackjack_hole), setup.shoe
    if not hole:
        return 0.0
    if hole == rank:
        return 1.0
    left: float = shoe.values[hole] - shoe.drain * setup.hands.counts[hand, hole]
    return left


@inner
def _bust_or_blackjack(table: ClassTable, paid: int, chance: Any, with_natural: Any) -> Any:
    """What a class is paid if every ending of the dealer's but a blackjack is taken for a bust."""
    return (chance - with_natural) * table.on_bust[paid] + with_natural * table.on_blackjack[paid]
