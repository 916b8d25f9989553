"""Basic strategy, derived for a table from the exact values of a full shoe."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from upcard.engine import Hand, Move, Rules, legal_moves
from upcard.solver.decision import ranked
from upcard.solver.kernel import Work
from upcard.solver.opening import FIRST_MOVES, Opening, openings
from upcard.solver.upcard_values import Splits, best_plan, shoe_without
from upcard.strategy.chart import HANDS, UPCARDS, Cell, Chart, Row, cell_of, total_row
from upcard.tabulate.hands import EMPTY, Floats, Ints, all_hands, shapes
from upcard.tabulate.play import MOVES

Values = dict[Move, float]

_UNPLANNED = 1e-9  # the weight of a long hand that only a mistake leads to


class CellValues(NamedTuple):
    frequency: float  # how often a player who follows the chart meets it, per round
    values: Values  # each move's gain in bets, averaged over the cell's hands; the best first


@lru_cache(32)
def derive_chart(rules: Rules) -> Chart:
    averages = _averages(rules).items()
    rows = {row: [_cell(rules, values) for values in cells] for row, cells in averages}
    hits = [(Move.HIT,)] * len(UPCARDS)
    return Chart(
        {
            row: cells
            for row, cells in rows.items()
            if not (row.is_optional and cells == hits and rules.max_hands > 1)
        }
    )


def chart_cells(rules: Rules) -> dict[tuple[Row, int], CellValues]:
    """For each row of the basic chart and each upcard, how often it comes up and its values.

    A row that needs no decision, such as 21 where that stands by itself, has no entry.
    """
    chart, averages = derive_chart(rules), _averages(rules, every_split=True)
    met: dict[tuple[Row, int], float] = defaultdict(float)
    for opening in openings(rules, shoe_without(rules, ()), chart):
        for row, chance in _decisions(opening, chart):
            met[row, opening.facing.upcard] += float(opening.chance * chance)
    return {
        (row, upcard): CellValues(max(met[row, upcard], 0.0), values)
        for row in chart.rows
        for upcard, values in zip(UPCARDS, averages[row], strict=True)
        if len(values) > 1
    }


def parts_of(rules: Rules) -> tuple[int, ...]:
    """The numbers of cards that the rules tell apart, the last standing for any more."""
    if rules.charlie:
        return tuple(range(2, rules.charlie))
    return (2, 3) if rules.double_any_cards and rules.double_on != "none" else (0,)


def _cell(rules: Rules, values: Values) -> Cell:
    """Leaves out a second choice that no hand could fall back on: it is not `Drh` but `Dh`."""
    cell = cell_of(values)
    # A free double is on offer whenever surrender is, and only a split hand has it alone.
    idle = rules.free_double if cell[0] is Move.DOUBLE else rules.max_hands == 1
    return (cell[0], cell[-1]) if idle and len(cell) > 2 else cell


def _averages(rules: Rules, *, every_split: bool = False) -> dict[Row, list[Values]]:
    members = _members(rules)
    by_upcard = {
        opening.facing.upcard: _average(opening, members)
        for opening in openings(rules, shoe_without(rules, ()), every_split=every_split)
    }
    return {row: [by_upcard[upcard][row] for upcard in UPCARDS] for row in members}


def _members(rules: Rules) -> dict[Row, Ints]:
    """The hands that each row averages over: those of its total and size that are not pairs."""
    hands, parts = all_hands(), parts_of(rules)
    examples, shape = shapes(rules.charlie)
    shapes_of = defaultdict(list)
    for number, place in enumerate(examples):
        hand = hands.hand(place)
        if len(hand.cards) >= 2:
            cards = min(len(hand.cards), max(rules.charlie, 3))
            shapes_of[total_row(hand, cards), hand.is_pair].append(number)
    members = {}
    for part in parts:
        for row in (Row(kind, total, part) for kind in ("hard", "soft") for total in HANDS[kind]):
            # Only a pair makes hard 4, hard 20 or soft 12, and only three cards make hard 21.
            sought = [(row._replace(cards=part or 2), pair) for pair in (False, True)]
            sought += [(row._replace(cards=3), False)] * (not part)
            if found := next((shapes_of[key] for key in sought if key in shapes_of), None):
                members[row] = np.flatnonzero(np.isin(shape, found))
    if rules.max_hands > 1:
        for rank in HANDS["pair"]:
            members[Row("pair", rank, parts[0])] = np.array([hands.place([rank, rank])])
    return members


def _average(opening: Opening, members: dict[Row, Ints]) -> dict[Row, Values]:
    facing, work = opening.facing, opening.work
    weights = work.reach[:, 0]
    if len(parts_of(facing.rules)) > 1:
        weights = facing.play(EMPTY, best_plan(work.best)).reach[:, 0] + _UNPLANNED * weights
    values, averages = opening.move_values(), {}
    for row, hands in members.items():
        hands = hands[work.reach[hands, 0] > 0]
        if not len(hands):
            averages[row] = {Move.STAND: 0.0}
            continue
        means = weights[hands] @ values[hands] / (weights[hands] @ facing.played(work, hands))
        legal = {m: v for m, v in zip(FIRST_MOVES, means.tolist(), strict=True) if v > -np.inf}
        if row.kind != "pair":
            legal = {move: legal[move] for move in _by_total(facing.rules, row, legal)}
        averages[row] = ranked(legal)
    return averages


def _by_total(rules: Rules, row: Row, moves: Iterable[Move]) -> list[Move]:
    """Where pairs split, only a player short of cash, or at the limit, plays A,A as soft 12."""
    moves = [move for move in moves if move in MOVES]
    if not row.is_optional or rules.max_hands == 1:
        return moves
    rank = 1 if row.kind == "soft" else 2
    short = legal_moves(rules, Hand.of(rank, rank), 2, can_pay=False)
    at_limit = legal_moves(rules, Hand.of(rank, rank, split=True), 2, hands=rules.max_hands)
    return [move for move in moves if move in short or move in at_limit]


def _decisions(opening: Opening, chart: Chart) -> Iterable[tuple[Row, float]]:
    """The rows that a player who follows the chart consults, with their chances."""
    facing, hands = opening.facing, all_hands()
    rules, upcard, plans = facing.rules, facing.upcard, opening.splits.plans
    examples, shape = shapes(max(rules.charlie, *chart.parts))

    def tally(of_hand: Floats, split: int, held: int) -> Iterable[tuple[Row, float]]:
        chances = np.bincount(shape, of_hand)
        for place, chance in zip(examples[chances != 0], chances[chances != 0], strict=True):
            hand = hands.hand(place, split=split)
            if len(hand.cards) > 1 and (legal := legal_moves(rules, hand, upcard, hands=held)):
                yield chart.row_for(hand, legal), chance

    def met(work: Work) -> Floats:
        return work.reach[:, 0] * facing.played(work, slice(None))

    yield from tally(met(opening.work), 0, 1)
    for rank, most, row in opening.splits.pairs:
        jobs = facing.split_hands(Splits(((rank, most, row),), plans))
        chances = np.sum([met(work) for work in jobs], axis=0)
        yield from tally(chances, rank, rules.max_hands)
        # Each hand beyond the first two came of looking up the pair again.
        split = met(opening.work)[hands.place([rank, rank])]
        yield Row("pair", rank, chart.parts[0]), chances[hands.size == 2].sum() - 2 * split
