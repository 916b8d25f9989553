"""Basic strategy, derived for a table from the exact values of a full shoe."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from upcard.engine import Hand, Move, Rules, legal_moves
from upcard.engine.moves import doubles_free
from upcard.solver.arrays.hands import Floats
from upcard.solver.arrays.layout import MOVES
from upcard.solver.arrays.tabulation import Tabulation, tabulation_of
from upcard.solver.kernel.counts import shoe_without
from upcard.solver.kernel.valuing import CHANCE
from upcard.solver.opening import FIRST_MOVES, Opening, openings
from upcard.solver.results import ranked
from upcard.solver.splits.pairs import every_pair
from upcard.solver.splits.values import split_values
from upcard.strategy.chart import Cell, Chart, cell_of
from upcard.strategy.rows import Row, column_of, columns_of, parts_of, row_of, rows_of

Averages = dict[Row, list[dict[Move, float]]]  # for each column, each move's value, the best first

_UNPLANNED = 1e-9  # the weight of a long hand that only a mistake leads to


@lru_cache(32)
def derive_chart(rules: Rules) -> Chart:
    examples, hits = rows_of(rules), [(Move.HIT,)] * len(columns_of(rules))
    rows = {
        row: [_cell(rules, examples[row], values) for values in cells]
        for row, cells in averages(rules).items()
    }
    if rules.max_hands > 1:
        rows = {row: cells for row, cells in rows.items() if not _goes_unsaid(row, cells == hits)}
    return Chart(rows, columns_of(rules))


def averages(rules: Rules, *, every_split: bool = False) -> Averages:
    """Only where hands share a loss does a hopeless split take long enough to be skipped."""
    return _averages(rules, every_split or not tabulation_of(rules).shared_loss)


def _goes_unsaid(row: Row, always_hits: bool) -> bool:
    return row.is_optional and always_hits and not row.free


def _cell(rules: Rules, example: Hand, values: dict[Move, float]) -> Cell:
    """Leaves out a second choice that no hand could fall back on: it is not `Drh` but `Dh`."""
    cell = cell_of(values)
    if example.doubled:  # a rescue is always on offer, but another double may not be
        return (Move.SURRENDER, Move.STAND) if cell[0] is Move.SURRENDER else cell
    # A free double is on offer whenever surrender is, and only a split hand has it alone.
    idle = doubles_free(rules, example) if cell[0] is Move.DOUBLE else rules.max_hands == 1
    return (cell[0], cell[-1]) if idle and len(cell) > 2 else cell


@lru_cache(32)
def _averages(rules: Rules, every_split: bool) -> Averages:
    tabulation, columns = tabulation_of(rules), columns_of(rules)
    members = _members(tabulation)
    row_has = np.zeros((len(members), len(tabulation.player.examples)))
    for place, classes in enumerate(members.values()):
        row_has[place, classes] = 1
    shoe, shape = shoe_without(rules, ()), (len(columns), 2, len(FIRST_MOVES), row_has.shape[1])
    sums = np.zeros(shape)  # [column], as in `_class_sums`
    for opening in openings(rules, shoe, every_split=every_split, for_a_chart=True):
        if (column := column_of(rules, opening.against.dealer)) in columns:
            for by_class in _class_sums(opening):
                sums[columns.index(column)] += opening.chance * by_class
    gains, weights = np.einsum("csmk,rk->srcm", sums, row_has)
    means = np.divide(gains, weights, out=np.full_like(gains, -np.inf), where=weights > 0)
    found = {}
    for row, cells in zip(members, means.tolist(), strict=True):
        moves = _moves_of(rules, row)
        legal = (
            {m: v for m, v in zip(FIRST_MOVES, cell, strict=True) if v > -np.inf and m in moves}
            for cell in cells
        )
        found[row] = [ranked(values) or {Move.STAND: 0.0} for values in legal]
    return found


def _members(tabulation: Tabulation) -> dict[Row, list[int]]:
    """The classes that each row averages over: those of its shortest hands, pairs if it must."""
    rules, found = tabulation.rules, defaultdict[Row, dict[tuple[int, bool, bool], list[int]]](dict)
    for place, hand in enumerate(tabulation.player.examples):
        decides = any(tabulation.player.legal[place]) and len(hand.cards) > 1 + hand.doubled
        for splits in {False, hand.is_pair} if decides and not hand.split else ():
            row = row_of(rules, hand, splits)
            if row.free == hand.free_split:
                is_long = not row.cards and len(hand.cards) > 2
                found[row].setdefault((hand.doubles, is_long, hand.is_pair), []).append(place)
    return {row: found[row][min(found[row])] if found[row] else [] for row in rows_of(rules)}


def _class_sums(opening: Opening) -> Iterator[Floats]:
    """[gain or weight, one of `FIRST_MOVES`, class], for the hands with each stake."""
    against, tabulation = opening.against, opening.against.tabulation
    rules, classes = against.rules, len(tabulation.player.examples)
    for start, played in ({Hand(): opening.played} | opening.guides).items():
        nodes, class_of = played.nodes.astype(np.int64), played.class_of
        if len(parts_of(rules)) > 1 or any(row.is_doubled for row in rows_of(rules)):
            best = against.play([start], against.plan(), guide=played)
            weight = np.zeros(len(class_of))
            weight[best.nodes] = best.values[best.nodes, CHANCE]
            weight = weight[nodes] + _UNPLANNED * played.values[nodes, CHANCE]
        else:
            nodes = nodes[tabulation.hands.graph.size[nodes % len(tabulation.hands.kinds)] <= 3]
            weight = played.values[nodes, CHANCE]
        terms = [(nodes, weight, played.values[nodes, move]) for move in range(len(MOVES))]
        pairs, values = opening.pairs, opening.split_values
        if start != Hand():
            pairs = every_pair(tabulation, against.dealer, None, start, held=2)
            values = split_values(against, pairs.splitting, opening.guides)[pairs.cases]
        chances = np.array(pairs.chances(against.shoe))
        terms.append((pairs.nodes[chances > 0], chances[chances > 0], values[chances > 0]))
        sums = np.zeros((2, len(FIRST_MOVES), classes))
        for move, (nodes, weight, values) in enumerate(terms):
            legal = values > -np.inf
            nodes, weight = nodes[legal], weight[legal]
            gains, shares = weight * values[legal], weight * against.past_peek(played, nodes)
            sums[:, move] = [
                np.bincount(class_of[nodes], each, classes) for each in (gains, shares)
            ]
        yield sums


def _moves_of(rules: Rules, row: Row) -> set[Move]:
    """Those that a hand which the row rules could make."""
    example = rows_of(rules)[row]
    moves = set(FIRST_MOVES if row.kind == "pair" else MOVES)
    if row.free and not row.is_doubled:  # it has been valued as if it were unsplit
        other = replace(example, cards=tuple(sorted(example.cards, key=lambda card: -card.value)))
        moves &= {Move.STAND, Move.HIT, Move.SPLIT, *legal_moves(rules, other, 2)}
    elif row.is_optional and rules.max_hands > 1:
        # Where pairs split, only a player short of cash, or at the limit, plays A,A as soft 12.
        short = legal_moves(rules, example, 2, can_pay=False)
        at_limit = legal_moves(rules, replace(example, split=True), 2, hands=rules.max_hands)
        moves &= {*short, *at_limit}
    return moves
