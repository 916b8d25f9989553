"""Basic strategy, derived for a table from the exact values of a full shoe."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from upcard.classes.refusal import refusal
from upcard.engine import VALUES, Hand, Move, Rules, legal_moves
from upcard.engine.cards import spell
from upcard.engine.moves import doubles_free
from upcard.solver.arrays.hands import Floats, Ints
from upcard.solver.arrays.layout import MOVES
from upcard.solver.arrays.shoe import shoe_without
from upcard.solver.arrays.tabulation import Tabulation, tabulation_of
from upcard.solver.kernel.valuing import CHANCE, ValuedTree
from upcard.solver.opening import FIRST_MOVES, Opening, openings
from upcard.solver.results import ranked
from upcard.solver.splits.pairs import pairs_to_split
from upcard.solver.splits.values import split_values
from upcard.solver.upcard_values import UpcardValues
from upcard.strategy.chart import Cell, Chart, cell_of
from upcard.strategy.rows import Row, column_of, columns_of, parts_of, row_of, rows_of

Averages = dict[Row, list[dict[Move, float]]]  # for each column, each move's value, the best first

_UNPLANNED = 1e-9  # the weight of a long hand that only a mistake leads to


@lru_cache(32)
def derive_chart(rules: Rules) -> Chart:
    """The table's basic strategy: in each cell, the moves that are best on average."""
    examples, rows = rows_of(rules), {}
    for row, by_column in averages(rules).items():
        cells = [_cell(rules, examples[row], values) for values in by_column]
        always_hits = set(cells) == {(Move.HIT,)}
        goes_unsaid = row.is_optional and always_hits and not row.free and rules.max_hands > 1
        if not goes_unsaid:
            rows[row] = cells
    return Chart(rows, columns_of(rules))


def averages(rules: Rules, *, every_split: bool = False) -> Averages:
    """Each move's value in each cell of the chart, averaged over the cell's hands.

    Without `every_split`, a hopeless split may be given a value that is too low. Only where hands
    share a loss does one take long enough to be skipped.
    """
    return _averages(rules, every_split or not tabulation_of(rules).shared_loss)


def _cell(rules: Rules, example: Hand, values: dict[Move, float]) -> Cell:
    """The cell, less a second choice that no hand could fall back on: not `Drh` but `Dh`."""
    cell = cell_of(values)
    if len(cell) <= 2:
        return cell
    if example.doubled:  # a rescue is always on offer, but another double may not be
        second_is_useless = cell[0] is Move.SURRENDER
    elif cell[0] is Move.DOUBLE:  # a free double is on offer whenever surrender is
        second_is_useless = doubles_free(rules, example)
    else:  # only a split hand may double and not surrender
        second_is_useless = rules.max_hands == 1
    return (cell[0], cell[-1]) if second_is_useless else cell


@lru_cache(32)
def _averages(rules: Rules, every_split: bool) -> Averages:
    tabulation, columns = tabulation_of(rules), columns_of(rules)
    members = _classes_by_row(tabulation)
    row_has = np.zeros((len(members), len(tabulation.examples)))
    for place, classes in enumerate(members.values()):
        row_has[place, classes] = 1
    # By column, and then as `_class_sums` gives them.
    sums = np.zeros((len(columns), 2, len(FIRST_MOVES), len(tabulation.examples)))
    shoe = shoe_without(rules, ())
    for opening in openings(rules, shoe, every_split=every_split, for_a_chart=True):
        if (column := column_of(rules, opening.against.dealer)) in columns:
            for by_class in _class_sums(opening):
                sums[columns.index(column)] += opening.chance * by_class
    # Each is by [row, column, move]. A matrix product would set threads spinning for longer.
    gains, weights = np.einsum("csmk,rk->srcm", sums, row_has)
    means = np.divide(gains, weights, out=np.full_like(gains, -np.inf), where=weights > 0)
    found = {}
    for row, cells in zip(members, means.tolist(), strict=True):
        playable = _playable_moves(rules, row)
        found[row] = [_ranked_cell(cell, playable) for cell in cells]
    return found


def _ranked_cell(means: list[float], playable: set[Move]) -> dict[Move, float]:
    """The `playable` moves that have a mean, the best first. With none, the hand stands."""
    values = {
        move: mean
        for move, mean in zip(FIRST_MOVES, means, strict=True)
        if mean > -np.inf and move in playable
    }
    return ranked(values) or {Move.STAND: 0.0}


def _classes_by_row(tabulation: Tabulation) -> dict[Row, list[int]]:
    """The classes that each row of the chart averages over.

    Of those that it serves, they are the least doubled, then the shortest, then any but pairs.
    """
    rules, rows = tabulation.rules, rows_of(tabulation.rules)
    served: dict[Row, dict[int, tuple[int, bool, bool]]] = defaultdict(dict)
    for number, hand in enumerate(tabulation.examples):
        if hand.split or not tabulation.classes.offers[number].ever:
            continue
        for splits in {False, hand.is_pair and rules.max_hands > 1}:
            row = row_of(rules, hand, splits)
            if row.free == hand.free_split:
                is_long = not row.cards and len(hand.cards) > 2
                served[row][number] = hand.doubles, is_long, hand.is_pair
    members: dict[Row, list[int]] = {row: [] for row in rows}
    for row, priorities in served.items():
        if row in rows:
            first = min(priorities.values())
            members[row] = [number for number, each in priorities.items() if each == first]
        if row in rows or not row.free:  # a free hand has no row where it has nothing to choose
            _check_weighed(tabulation, members.get(row, []), list(priorities))
    return members


def _check_weighed(tabulation: Tabulation, members: list[int], served: list[int]) -> None:
    """Refuses a chart whose row would pass over, unweighed, a move that one of its hands has."""
    offers = tabulation.classes.offers
    weighed = {offers[number] for number in members}
    for number in {offers[n]: n for n in served if offers[n] not in weighed}.values():
        for upcard in VALUES:
            known = {move for each in weighed for move in each.moves(upcard)}
            for move in offers[number].moves(upcard):
                if move not in known and move is not Move.SPLIT:
                    cards = spell(tabulation.examples[number].cards)
                    why = f"{cards} may {move}, and strategy/rows.py gives it no row for that"
                    raise refusal(tabulation.rules, why, lacking="chart")


def _class_sums(opening: Opening) -> Iterator[Floats]:
    """For the hands with each stake, sums by [gain or weight, one of `FIRST_MOVES`, class]."""
    against, tabulation = opening.against, opening.against.tabulation
    classes = len(tabulation.examples)
    for start, tree in ({Hand(): opening.tree} | opening.guides).items():
        nodes, weight = _weighted_nodes(against, start, tree)
        terms = [(nodes, weight, tree.values[nodes, move]) for move in range(len(MOVES))]
        pairs, values = opening.pairs, opening.split_values
        if start != Hand():
            pairs = pairs_to_split(tabulation, against.dealer, None, start, held=2)
            values = split_values(against, pairs.splitting, opening.guides).take(pairs.places)
        chances = pairs.chances(tree)
        terms.append((pairs.nodes[chances > 0], chances[chances > 0], values[chances > 0]))
        sums = np.zeros((2, len(FIRST_MOVES), classes))
        for move, (nodes, weight, values) in enumerate(terms):
            legal = values > -np.inf
            nodes, weight = nodes[legal], weight[legal]
            class_of = tree.class_of[nodes]
            sums[0, move] = np.bincount(class_of, weight * values[legal], classes)
            sums[1, move] = np.bincount(class_of, weight * against.past_peek(tree, nodes), classes)
        yield sums


def _weighted_nodes(against: UpcardValues, start: Hand, tree: ValuedTree) -> tuple[Ints, Floats]:
    """The nodes that the chart's averages take in, and how likely each is."""
    rules, hands = against.rules, against.tabulation.hands
    nodes = tree.nodes.astype(np.int64)
    if not _has_rows_for_long_hands(rules):
        nodes = nodes[hands.graph.size[nodes % len(hands.places)] <= 3]
        return nodes, tree.values[nodes, CHANCE]
    best = against.play([start], against.plan(), guide=tree)
    by_best_play = np.zeros(len(tree.class_of))
    by_best_play[best.nodes] = best.values[best.nodes, CHANCE]
    return nodes, by_best_play[nodes] + _UNPLANNED * tree.values[nodes, CHANCE]


@lru_cache(32)
def _has_rows_for_long_hands(rules: Rules) -> bool:
    """Whether the chart has rows by the number of cards, or for doubled hands."""
    return len(parts_of(rules)) > 1 or any(row.is_doubled for row in rows_of(rules))


def _playable_moves(rules: Rules, row: Row) -> set[Move]:
    """The moves that some hand which goes by this row could make."""
    example = rows_of(rules)[row]
    moves = set(FIRST_MOVES if row.kind == "pair" else MOVES)
    if row.free and not row.is_doubled:  # it has been valued as if it were unsplit
        ace_last = tuple(sorted(example.cards, key=lambda card: -card.value))
        offered = legal_moves(rules, replace(example, cards=ace_last), 2)
        moves &= {Move.STAND, Move.HIT, Move.SPLIT, *offered}
    elif row.is_optional and rules.max_hands > 1:
        # Where pairs split, only a player short of cash, or at the limit, plays A,A as soft 12.
        short = legal_moves(rules, example, 2, can_pay=False)
        at_limit = legal_moves(rules, replace(example, split=True), 2, hands=rules.max_hands)
        moves &= {*short, *at_limit}
    return moves
