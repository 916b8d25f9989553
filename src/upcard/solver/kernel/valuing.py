"""What a node of the tree is worth. Compiled into the kernel.

A node's numbers leave out the factors for its own cards, other than those of the job's `rank`.
They are runs, for several shoes at once: each lacks one more *extra* card of that rank.
"""

from typing import Any

import numpy as np

from upcard.jit.compiled import inner
from upcard.jit.vectors import first_of, load_like, run_at, store
from upcard.solver.arrays.hands import MOST_PIPS, SLOTS, Floats
from upcard.solver.arrays.layout import HIT, MOVES, STAND, SURRENDER, ClassTable
from upcard.solver.kernel.counts import signed, unsigned
from upcard.solver.kernel.dealer_odds import ask, fill_endings
from upcard.solver.kernel.tree import DRAWING, STOPPING, KernelSetup

# The columns of a node's values, after those of `MOVES`.
BEST, CHANCE, NATURAL = range(len(MOVES), len(MOVES) + 3)
COLUMNS = NATURAL + 1


@inner
def meet_the_dealer(setup: KernelSetup, rank: int, extras: range, found: int) -> None:
    """Works out the dealer's endings for each node that may stop."""
    hands, table, tree, endings, asked = (
        setup.hands,
        setup.table,
        setup.tree,
        setup.endings,
        signed(0),
    )
    for node in tree.nodes[:found]:
        its_class = tree.class_of[node]
        depth = table.depth[its_class]
        if tree.moves[node] & STOPPING and depth:
            hand = unsigned(node - table.layer[its_class])
            asked = ask(endings, asked, hands.without[hand, rank], hands.counts[hand, rank], depth)
    fill_endings(hands, setup.dealer, setup.shoe, rank, extras, tree.factors, endings, asked)


@inner
def value_node(
    setup: KernelSetup, rank: int, run: Any, fewest: int, node: int, chosen: int, values: Floats
) -> None:
    """Longer hands come first. Its worth is that of the best of the `chosen` moves.

    `run` has a lane for each shoe, and the first lacks the `fewest` extras. If there are `values`,
    the node's row gets those of all its moves in that shoe, given that the hand is held.
    """
    hands, table, shoe, tree = setup.hands, setup.table, setup.shoe, setup.tree
    endings, natural = setup.endings, unsigned(setup.dealer.natural)
    its_class, moves, (ways, divisor, others) = tree.class_of[node], tree.moves[node], tree.factors
    hand = unsigned(node - table.layer[its_class])
    counts, room = hands.counts[hand], MOST_PIPS - signed(hands.pips[hand])
    held, size = signed(counts[rank]) + fewest, signed(hands.size[hand]) + fewest
    naturals = 0.0  # the factor for a hole card that makes a blackjack
    if natural:
        naturals = 1.0 if natural == rank else shoe.values[natural] - shoe.drain * counts[natural]
    with_natural = held + (natural == rank)
    chance = run_at(run, ways, held) * run_at(run, divisor, size)
    lucky = run_at(run, ways, with_natural) * run_at(run, divisor, size + 1) * naturals
    if not moves:  # too rare to matter, in a split that is only being shown to be a loser
        store(tree.worth, signed(node), chance * table.most_won)
        return
    bust, bust_lucky = chance, lucky
    if moves & DRAWING:
        busting = 0.0  # the cards that would bust it, those of the rank aside
        if room + 1 < SLOTS:
            above = hands.above[hand] - counts[rank] * (rank > room)
            busting = others[unsigned(room + 1)] - shoe.drain * above
        bust = run_at(run, ways, held) * busting + run_at(run, ways, held + 1) * np.float64(
            rank > room
        )
        busting -= shoe.drain * (natural > room and natural != rank)
        bust_lucky = run_at(run, ways, with_natural) * busting
        bust_lucky = bust_lucky + run_at(run, ways, with_natural + 1) * np.float64(rank > room)
        bust = bust * run_at(run, divisor, size + 1)
        bust_lucky = bust_lucky * run_at(run, divisor, size + 2) * naturals
    best, scale = -np.inf, 1 / first_of(chance) if len(values) else 0.0
    for move in range(BEST):
        if not moves >> move & 1:
            continue
        if move == STAND or move == SURRENDER:  # noqa: SIM109
            paid = its_class if move == STAND else table.surrendered[its_class]
            value = _paid(table, paid, chance, lucky)
            place = endings.first_place[hands.without[hand, rank]] + held
            for ending in range(unsigned(table.depth[paid])):
                value = (
                    value
                    + run_at(run, endings.chances[ending], place) * table.beyond_bust[paid, ending]
                )
        else:
            drawing = its_class if move == HIT else table.doubled[its_class]
            value = _paid(table, table.busted[drawing], bust, bust_lucky)
            for edge in range(hands.first_edge[hand], hands.first_edge[hand + unsigned(1)]):
                if tree.ways[edge]:
                    longer = signed(hands.edge_hand[edge] + table.layer[drawing])
                    value = value + load_like(run, tree.worth, longer) * tree.ways[edge]
        if chosen >> move & 1 and not first_of(value) <= best:
            best = first_of(value)
            store(tree.worth, signed(node), value)
        if len(values):
            values[node, move] = first_of(value) * scale
    if len(values):
        values[node, BEST], values[node, NATURAL] = best * scale, first_of(lucky) * scale
        values[node, CHANCE] = tree.reach[node] * first_of(chance)


@inner
def _paid(table: ClassTable, paid: int, chance: Any, lucky: Any) -> Any:
    """If the dealer either has a blackjack or busts."""
    return (chance - lucky) * table.on_bust[paid] + lucky * table.on_blackjack[paid]
