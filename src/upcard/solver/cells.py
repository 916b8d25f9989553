"""How often a player who follows the basic chart meets each of its cells, and their values."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

import numpy as np
from msgspec.structs import replace

from upcard.engine import Hand, Move
from upcard.solver.arrays.hands import Floats
from upcard.solver.arrays.shoe import shoe_without
from upcard.solver.basic import averages, derive_chart
from upcard.solver.kernel.play import PAIRED, WHOLE
from upcard.solver.kernel.valuing import CHANCE, ValuedTree
from upcard.solver.opening import Opening, openings
from upcard.solver.results import CellValues
from upcard.solver.splits.jobs import PairSplit
from upcard.solver.upcard_values import UpcardValues
from upcard.strategy.chart import Chart
from upcard.strategy.rows import Column, Row
from upcard.tables import TableLike, rules_of


def chart_cells(table: TableLike = "vegas", **keys: object) -> dict[tuple[Row, Column], CellValues]:
    """For each row of the basic chart and each column, how often it comes up and its values.

    A row that needs no decision, such as 21 where that stands by itself, has no entry.
    """
    rules = rules_of(table, **keys)
    chart, cells = derive_chart(rules), averages(rules, every_split=True)
    met: dict[tuple[Row, Column], float] = defaultdict(float)
    for opening in openings(rules, shoe_without(rules, ()), chart):
        column = chart.column_for(opening.against.dealer)
        for row, chance in _decisions(opening, chart):
            met[row, column] += opening.chance * float(chance)
    return {
        (row, column): CellValues(max(met[row, column], 0.0), values)
        for row in chart.rows
        for column, values in zip(chart.columns, cells[row], strict=True)
        if len(values) > 1
    }


def _decisions(opening: Opening, chart: Chart) -> Iterator[tuple[Row, float]]:
    """The rows that a player looks up against this dealer, each with its chance."""
    against, tabulation = opening.against, opening.against.tabulation
    examples = tabulation.examples
    chances = _chances_by_class(against, opening.tree)
    has_two_cards = np.array([hand.has_two_cards and not hand.doubled for hand in examples])
    for pair in opening.pairs.splitting.pairs:
        split, dealt = _pair_chances(opening, pair.rank)
        hands = np.sum(list(_split_hands(against, pair)), axis=0)
        chances += hands * split / dealt
        # Each hand beyond the first two came of looking up the pair again. Most carry the
        # stakes of the last.
        again = pair.jobs[-1].half.add(pair.jobs[-1].half.cards[0])
        yield chart.row_for(again, [Move.SPLIT]), (hands[has_two_cards].sum() / dealt - 2) * split
    legal = tabulation.legal(against.dealer.cards[0].value, can_pay=True).moves
    for its_class in np.flatnonzero(chances).tolist():
        if legal[its_class]:
            yield chart.row_for(examples[its_class], legal[its_class]), chances[its_class]


def _pair_chances(opening: Opening, rank: int) -> tuple[float, float]:
    """The chance that a pair is dealt and played: in the suits that are split, and in any."""
    pairs, tree, against = opening.pairs, opening.tree, opening.against
    is_of_rank = [hand.cards[0].value == rank for hand in pairs.hands]
    shoe, chances = against.shoe, np.where(is_of_rank, pairs.chances(tree), 0.0)
    past_peek = float(against.past_peek(tree, pairs.nodes[chances.argmax()]))
    dealt = shoe.chance_of(rank, rank) * shoe.less(rank, rank).chance_of(rank, rank)
    return float(chances.sum()) * past_peek, dealt * past_peek


def _split_hands(against: UpcardValues, pair: PairSplit) -> Iterator[Floats]:
    """Arrays that add up to how often a split of this pair comes to a hand of each class.

    They are the terms of the sum in `splits.weights`, with chances in place of values.
    """
    rank = pair.rank
    for job in pair.jobs:
        shoe, chance = against.shoe, against.shoe.chance_of(rank, rank)
        by_part = job.weights[0].sum(axis=0)  # a chart has one limit, and origins are alike here
        for weights in by_part.T:
            shoe = shoe.less(rank, rank)  # one more pair card is outside the hand
            chance *= shoe.chance_of(rank, rank)
            if not chance or not weights.any():
                continue
            rest = UpcardValues(against.tabulation, against.dealer, shoe, against.policy)
            roots = rest.in_each_suit(job.half)
            yield weights[WHOLE] * chance * _chances_by_class(rest, rest.play(roots, job.plan))
            if weights[PAIRED] and (again := shoe.less(rank, rank).chance_of(rank, rank)):
                paired = rest.play(_pairs_of(rest, roots), job.plan)
                yield weights[PAIRED] * chance * again * _chances_by_class(rest, paired)


def _pairs_of(against: UpcardValues, halves: list[Hand]) -> list[Hand]:
    """The pairs that the shoe can deal, from these split hands of one card."""
    kinds, shoe = against.tabulation.kinds, against.shoe
    return [
        replace(one, cards=one.cards + other.cards)
        for one, other in product(halves, repeat=2)
        if one != other or shoe.suits[kinds.of(one.cards[0])] > shoe.drain
    ]


def _chances_by_class(against: UpcardValues, tree: ValuedTree) -> Floats:
    """For each class, the chance that play comes to one of its hands."""
    nodes = tree.nodes
    chances = tree.values[nodes, CHANCE] * against.past_peek(tree, nodes)
    classes = len(against.tabulation.examples)
    return np.bincount(tree.class_of[nodes], chances, classes).astype(np.float64)
