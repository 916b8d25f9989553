"""A table's effects of removal, kept on disk. They serve every system and every ramp.

A move's value is an average over the cards to come. So in any part-dealt shoe it is, very nearly:

    its value from the full shoe
    + the mean effect of the unseen cards
    + the mean joint effect of any two of the unseen cards.

Solving with each card removed gives the effects exactly, and with each two the joint effects.
The first two terms are Peter Griffin's, in The Theory of Blackjack.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations
from math import sqrt
from pathlib import Path
from typing import Any

import numpy as np
from msgspec import Struct, msgpack

from upcard.analysis.indices.decisions import (
    Chances,
    Floats,
    Legal,
    cards_of,
    dealers_of,
    decisions,
    finite_shoe_factor,
    full_shoe,
)
from upcard.counting.systems import CardsOfEachValue
from upcard.engine import VALUES, Hand, Rules
from upcard.sim.options import OnProgress, no_progress
from upcard.solver.results import ranked
from upcard.strategy.chart import Chart, cell_of
from upcard.strategy.rows import Column, Row, column_of
from upcard.system import cache

_RARE_CELL = 2e-5  # of rounds
_WITHIN_REACH = 2.5  # standard deviations of a move's gain, at the cut card
_FEWEST_LEFT = 15  # cards; rounds with fewer are too few to matter

_ONE_CARD = np.eye(len(VALUES), dtype=np.int16)
_FIRST, _SECOND = (places.astype(np.int32) for places in np.triu_indices(len(VALUES)))
_NONE_OR_ONE_CARD = np.vstack([np.zeros(len(VALUES), np.int16), _ONE_CARD])
_TWO_CARDS = _ONE_CARD[_FIRST] + _ONE_CARD[_SECOND]


class Deals(Struct):
    """The ways of coming to a cell with the same moves on offer."""

    legal: Legal
    example: Hand  # the likeliest
    cards: list[CardsOfEachValue]  # the player's and the dealer's together
    chances: list[float]  # in a round


class SolvedCell(Struct):
    """A cell of the chart whose best move may change with the shoe. Insurance has no row."""

    row: Row | None
    column: Column
    dealer: Hand
    deals: list[Deals]
    example: Hand  # the hand that was solved; the others differ only in the cards that they leave
    legal: Legal  # the example's moves
    values: list[float]  # [legal move]
    effects: list[list[float]]  # [legal move, card value]
    joint_effects: list[list[list[float]]]  # [legal move, card value, card value]
    risks: list[tuple[float, float]]  # each legal move's `values.Risk`
    resplits: list[float]  # the chance of each further split that the values leave out


class SolvedTable(Struct):
    chart: dict[str, Any]  # as `Chart.to_data` gives it, so that the solver need not be loaded
    cells: list[SolvedCell]


def solved_table(rules: Rules, progress: OnProgress = no_progress) -> SolvedTable:
    """What is kept for this table. If nothing is, the table is solved now."""
    path = cache.path_for(rules, code="analysis.indices.solved", suffix=".effects")
    try:
        return _load(path)
    except FileNotFoundError:
        solved = _solve(rules, progress)
    cache.save(path, msgpack.encode(solved))
    return solved


@lru_cache(2)  # a failure is not kept, so a file that comes later is found
def _load(path: Path) -> SolvedTable:
    content = cache.load(path)
    if content is None:
        raise FileNotFoundError(path)
    return msgpack.decode(content, type=SolvedTable)


def _solve(rules: Rules, progress: OnProgress) -> SolvedTable:
    from upcard.solver.study import basic_chart  # only now is the solver worth loading

    dealers, cells = dealers_of(rules), list[SolvedCell]()
    shoes_a_column = len(_NONE_OR_ONE_CARD) + len(_TWO_CARDS)
    progress(0, len(dealers) * shoes_a_column)
    chart = basic_chart(rules)
    for done, (dealer, chance) in enumerate(dealers.items(), 1):
        cells += _solve_column(rules, chart, dealer, chance)
        progress(done * shoes_a_column, len(dealers) * shoes_a_column)
    return SolvedTable(chart.to_data(), cells)


def _solve_column(
    rules: Rules, chart: Chart, dealer: Hand, dealers_chance: float
) -> Iterator[SolvedCell]:
    """The cells against this dealer that come up often enough, and whose best move may change."""
    from upcard.analysis.indices.values import DealerSolver

    solver = DealerSolver(rules, chart, dealer)
    shoe = full_shoe(rules) - np.array(cards_of(dealer), np.int16)
    rows = decisions(rules, chart, dealer)
    examples = {
        row: _example(by_legal)
        for row, by_legal in rows.items()
        if dealers_chance * sum(sum(hands.values()) for hands in by_legal.values()) > _RARE_CELL
    }

    # Single cards are enough to tell which cells are close. Only those are solved for two.
    close: dict[Row | None, tuple[Floats, Floats]] = {}
    less_one = solver.values(list(examples.values()), shoe - _NONE_OR_ONE_CARD)
    for (row, (hand, legal)), solved in zip(examples.items(), less_one, strict=True):
        values, unseen = solved[0], (shoe - cards_of(hand)).astype(np.float64)
        # A card that the shoe lacks cannot be removed, and is taken to have no effect.
        effects = np.nan_to_num((values - solved[1:]) * (unseen.sum() - 1)).T
        if unseen.min() >= 0 and _is_close(rules, legal, values, effects, unseen):
            close[row] = values, effects

    asked = [examples[row] for row in close]
    less_two, risks = solver.values(asked, shoe - _TWO_CARDS), solver.risks(asked)
    for place, (row, (values, effects)) in enumerate(close.items()):
        hand, legal = examples[row]
        unseen_cards = int(shoe.sum()) - len(hand.cards)
        yield SolvedCell(
            row,
            column_of(rules, dealer),
            dealer,
            list(_deals(rules, dealer, dealers_chance, rows[row])),
            hand,
            legal,
            values.tolist(),
            effects.tolist(),
            _joint_effects(values, effects, less_two[place].T, unseen_cards).tolist(),
            list(risks[place]),
            solver.resplits(hand, legal),
        )


def _example(by_legal: dict[Legal, Chances]) -> tuple[Hand, Legal]:
    """The likeliest of a row's hands that have the most moves, and those moves."""
    legal = max(by_legal, key=len)
    return _likeliest(by_legal[legal]), legal


def _likeliest(hands: Chances) -> Hand:
    return max(hands, key=hands.__getitem__)


def _is_close(rules: Rules, legal: Legal, values: Floats, effects: Floats, unseen: Floats) -> bool:
    """Whether some shoe before the cut card is likely to change the chart's cell."""
    size = unseen.sum()
    left = min(max(rules.shoe_size - rules.cut, _FEWEST_LEFT), size / 2)
    cell = cell_of(ranked(dict(zip(legal, values.tolist(), strict=True))))
    for one, other in permutations(range(len(legal)), 2):
        if legal[one] in cell:
            variance = unseen @ (effects[one] - effects[other]) ** 2 / size
            deviation = sqrt(variance * (size - left) / (left * (size - 1)))
            if abs(values[one] - values[other]) < _WITHIN_REACH * deviation:
                return True
    return False


def _joint_effects(values: Floats, effects: Floats, less_two: Floats, unseen: int) -> Floats:
    """The joint effects, from what the single effects leave unexplained when two cards are gone."""
    left = unseen - 2
    by_single_effects = values[:, None] - (effects[:, _FIRST] + effects[:, _SECOND]) / left
    of_two = np.nan_to_num((less_two - by_single_effects) * left * (left - 1) / 2)
    joint = np.zeros((len(values), len(VALUES), len(VALUES)))
    joint[:, _FIRST, _SECOND] = joint[:, _SECOND, _FIRST] = of_two
    return joint


def _deals(
    rules: Rules, dealer: Hand, dealers_chance: float, by_legal: dict[Legal, Chances]
) -> Iterator[Deals]:
    """A row's hands, with their chances from the real shoe, grouped by the moves on offer."""
    shoe = tuple(full_shoe(rules).tolist())
    solved_moves = set(_example(by_legal)[1])
    for legal, hands in by_legal.items():
        deals = Deals(legal, _likeliest(hands), [], [])
        for hand, chance in hands.items():
            cards = cards_of(hand, dealer)
            if factor := finite_shoe_factor(shoe, cards):
                deals.cards.append(cards)
                deals.chances.append(dealers_chance * chance * factor)
        if deals.cards and solved_moves.issuperset(legal):
            yield deals
