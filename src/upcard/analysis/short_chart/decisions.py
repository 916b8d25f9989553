"""What any list of rules would lose beside the chart, estimated from the chart's own cells."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from upcard.engine import Hand, Move, Rules
from upcard.solver.arrays.hands import Floats
from upcard.solver.study import chart_cells
from upcard.strategy.rows import UPCARDS, Column, Row, example_of, row_of, total_row
from upcard.strategy.short_chart import ShortRule

# The order in which rules are tried. A hit is what is left, so no rule is another's exception.
MOVES = (Move.SPLIT, Move.SURRENDER, Move.DOUBLE, Move.STAND, Move.HIT)

# The chart may never come to a cell that worse play does, so every cell counts for a little.
_MIN_FREQUENCY = 1e-6
# Multiples of this add up exactly, so rounding breaks no tie, and any computer finds one list.
_GRAIN = 2.0**-40

Moves = NDArray[np.intp]  # for each decision, a place in MOVES


class Decision(NamedTuple):
    hand: Hand
    upcard: Column
    frequency: float
    values: dict[Move, float]  # of each move on offer


class Decisions:
    """Every decision at a table, as arrays with a place for each."""

    def __init__(self, rules: Rules) -> None:
        decisions = list(_decisions(rules))
        hands = [decision.hand for decision in decisions]
        self.is_soft = np.array([total_row(hand).kind == "soft" for hand in hands])
        self.total = np.array([hand.total for hand in hands], np.intp)
        self.pair = np.array([hand.values[0] if hand.is_pair else 0 for hand in hands], np.intp)
        self.column = np.array([UPCARDS.index(it.upcard) for it in decisions], np.intp)
        self.is_legal = np.array([[move in it.values for it in decisions] for move in MOVES])
        # By move and decision: what that move adds to the return of a round.
        worth = [[it.frequency * it.values.get(move, 0.0) for it in decisions] for move in MOVES]
        self.worth = np.round(np.array(worth) / _GRAIN) * _GRAIN
        hit, stand = MOVES.index(Move.HIT), MOVES.index(Move.STAND)
        self._with_no_rule = np.where(self.is_legal[hit], hit, stand).astype(np.intp)
        self._places = np.arange(len(decisions), dtype=np.intp)
        self._alone: dict[ShortRule, Moves] = {}

    def moves(self, rules: Iterable[ShortRule]) -> Moves:
        """The move made at each decision, when these rules are tried in the order of `MOVES`."""
        moves = self._with_no_rule
        for rule in rules:
            moves = np.minimum(moves, self._moves_by(rule))
        return moves

    def worths(self, moves: Moves) -> Floats:
        """What each decision adds to the return of a round, when these moves are made."""
        worths: Floats = self.worth[moves, self._places]
        return worths

    def score(self, rules: Iterable[ShortRule]) -> float:
        """A figure that differs between two lists about as their returns do."""
        return float(self.worths(self.moves(rules)).sum())

    def is_on_offer(self, rule: ShortRule) -> bool:
        """Whether the table offers the rule's move against each of its upcards."""
        columns = set(self.column[self.is_legal[MOVES.index(rule.move)]].tolist())
        return columns.issuperset(map(UPCARDS.index, rule.upcards))

    def _moves_by(self, rule: ShortRule) -> Moves:
        """The moves made by someone who knows this rule alone."""
        if rule not in self._alone:
            if rule.kind == "pair":
                fits = np.isin(self.pair, rule.hands)
            else:
                is_in_run = (rule.hands[0] <= self.total) & (self.total <= rule.hands[-1])
                fits = is_in_run & (self.is_soft == (rule.kind == "soft"))
            first, last = UPCARDS.index(rule.upcards[0]), UPCARDS.index(rule.upcards[-1])
            fits &= (first <= self.column) & (self.column <= last)
            move = MOVES.index(rule.move)
            self._alone[rule] = np.where(fits & self.is_legal[move], move, self._with_no_rule)
        return self._alone[rule]


def _decisions(rules: Rules) -> Iterator[Decision]:
    """The chart's cells. One that serves hands of any length is cut into first and later moves."""
    in_a_deck = Counter(card.value for card in rules.deck)
    chances = {value: cards / len(rules.deck) for value, cards in in_a_deck.items()}
    dealt = _chances_of_rows(rules, chances)
    # The rules stand once they have doubled, so a double is worth no rescue or second double.
    as_played = replace(rules, double_rescue=False, max_doubles=1)
    for (row, upcard), (frequency, values) in chart_cells(as_played).items():
        hand, frequency = example_of(row), max(frequency, _MIN_FREQUENCY)
        later_values: dict[Move, float] = {
            move: values[move] for move in values if move in (Move.HIT, Move.STAND)
        }
        if row.cards or row.free or row.kind == "pair" or later_values == values:
            yield Decision(hand, upcard, frequency, values)
            continue
        first = min(frequency, dealt[row] * chances[int(upcard)])
        yield Decision(hand, upcard, first, values)
        yield Decision(hand, upcard, frequency - first, later_values)


def _chances_of_rows(rules: Rules, chances: dict[int, float]) -> dict[Row, float]:
    """About how often the first two cards fall in each row, given each card's chance."""
    rows: dict[Row, float] = defaultdict(float)
    for first, second in product(chances, repeat=2):
        splits = first == second and rules.max_hands > 1
        rows[row_of(rules, Hand.of(first, second), splits)] += chances[first] * chances[second]
    return rows
