"""What any list of rules would lose beside the chart, estimated from the chart's own cells."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.engine import Hand, Move, Rules
from upcard.solver.answers import Answers
from upcard.solver.arrays.hands import Floats
from upcard.strategy.rows import UPCARDS, Column, Row, example_of, row_of, total_row
from upcard.strategy.short_chart import RuleKind, ShortRule

MOVES = (Move.SURRENDER, Move.SPLIT, Move.DOUBLE, Move.HIT, Move.STAND)  # as a player asks them
KINDS: tuple[RuleKind, ...] = ("hard", "soft", "pair")

# The chart may never come to a cell that worse play does, so every cell counts for a little.
_MIN_FREQUENCY = 1e-6


class Decision(NamedTuple):
    hand: Hand
    upcard: Column
    frequency: float
    values: dict[Move, float]  # of each move on offer


class Decisions:
    """Every decision at a table, as arrays with a place for each."""

    def __init__(self, answers: Answers) -> None:
        decisions = list(_decisions(answers))
        hands = [decision.hand for decision in decisions]
        self.is_soft = np.array([total_row(hand).kind == "soft" for hand in hands])
        self.total = np.array([hand.total for hand in hands])
        self.pair = np.array([hand.values[0] if hand.is_pair else 0 for hand in hands])
        self.column = np.array([UPCARDS.index(decision.upcard) for decision in decisions])
        self.is_legal = np.array([[move in it.values for it in decisions] for move in MOVES])
        # By move and decision: what that move adds to the return of a round.
        self.worth = np.array(
            [[it.frequency * it.values.get(move, 0.0) for it in decisions] for move in MOVES]
        )
        hit, stand = MOVES.index(Move.HIT), MOVES.index(Move.STAND)
        self._with_no_rule = np.where(self.is_legal[hit], self.worth[hit], self.worth[stand])
        self._covered: dict[ShortRule, NDArray[np.bool_]] = {}

    def covered_by(self, rule: ShortRule) -> NDArray[np.bool_]:
        """The decisions that the rule fits, and where its move is on offer."""
        if rule not in self._covered:
            if rule.kind == "pair":
                fits = np.isin(self.pair, rule.hands)
            else:
                is_in_run = (rule.hands[0] <= self.total) & (self.total <= rule.hands[-1])
                fits = is_in_run & (self.is_soft == (rule.kind == "soft"))
            first, last = UPCARDS.index(rule.upcards[0]), UPCARDS.index(rule.upcards[-1])
            fits &= (first <= self.column) & (self.column <= last)
            self._covered[rule] = fits & self.is_legal[MOVES.index(rule.move)]
        return self._covered[rule]

    def worths(self, rules: Sequence[ShortRule]) -> Floats:
        """What each decision adds to the return of a round, when these rules are followed."""
        worths: Floats = self._with_no_rule
        for rule in reversed(rules):
            worths = np.where(self.covered_by(rule), self.worth[MOVES.index(rule.move)], worths)
        return worths

    def score(self, rules: Sequence[ShortRule]) -> float:
        """A figure that differs between two lists about as their returns do."""
        return float(self.worths(rules).sum())


def _decisions(answers: Answers) -> Iterator[Decision]:
    """The chart's cells. One that serves hands of any length is cut into first and later moves."""
    dealt = _chances_of_rows(answers.rules)
    chances = _chances_of_cards(answers.rules)
    for (row, upcard), (frequency, values) in answers.cells.items():
        if row.is_doubled:
            continue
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


def _chances_of_cards(rules: Rules) -> dict[int, float]:
    in_a_deck = Counter(card.value for card in rules.deck)
    return {value: count / len(rules.deck) for value, count in in_a_deck.items()}


def _chances_of_rows(rules: Rules) -> dict[Row, float]:
    """About how often the first two cards fall in each row."""
    chances, rows = _chances_of_cards(rules), defaultdict[Row, float](float)
    for first, second in product(chances, repeat=2):
        splits = first == second and rules.max_hands > 1
        rows[row_of(rules, Hand.of(first, second), splits)] += chances[first] * chances[second]
    return rows
