"""A way of playing that is a few rules, such as "double 10 or 11 against 2 to 9"."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal, get_args

from upcard.engine import Hand, Move
from upcard.strategy.chart import Cell, Chart, cell_of
from upcard.strategy.policy import Policy
from upcard.strategy.rows import (
    HANDS,
    UPCARDS,
    Column,
    DealerShown,
    Row,
    example_of,
    total_row,
    upcard_of,
)

RuleKind = Literal["hard", "soft", "pair"]


@dataclass(frozen=True)
class ShortRule:
    """One move for some hands against some upcards. A card is its value, with 1 for an ace."""

    move: Move
    kind: RuleKind
    hands: tuple[int, ...]  # a run of totals, or the cards of any pairs
    upcards: tuple[int, ...]  # a run, in the order of a chart's columns

    def fits(self, hand: Hand, upcard: DealerShown) -> bool:
        """Whether the rule speaks of this hand. A pair also fits the rules for its total."""
        if upcard_of(upcard) not in self.upcards:
            return False
        if self.kind == "pair":
            return hand.is_pair and hand.values[0] in self.hands
        return total_row(hand).kind == self.kind and hand.total in self.hands


@dataclass(frozen=True)
class ShortChart(Policy):
    """Follows the first rule that fits and whose move is on offer, and otherwise hits."""

    rules: tuple[ShortRule, ...]

    def rule_for(
        self, hand: Hand, upcard: DealerShown, legal: Collection[Move]
    ) -> ShortRule | None:
        """The rule that is followed here, or None if none is. A doubled hand follows none."""
        if hand.doubled:
            return None
        usable = (rule for rule in self.rules if rule.move in legal and rule.fits(hand, upcard))
        return next(usable, None)

    def move(self, hand: Hand, upcard: DealerShown, legal: Collection[Move]) -> Move:
        if Move.DECLINE in legal:
            return Move.DECLINE
        if rule := self.rule_for(hand, upcard, legal):
            return rule.move
        return Move.HIT if Move.HIT in legal and not hand.doubled else Move.STAND

    def column_for(self, dealer: DealerShown) -> Column:
        return upcard_of(dealer)

    @property
    def depth(self) -> int:
        return 2

    def to_chart(self) -> Chart:
        """The chart that these rules make."""
        rows = [Row(kind, hand) for kind in get_args(RuleKind) for hand in HANDS[kind]]
        return Chart({row: [self._cell(row, upcard) for upcard in UPCARDS] for row in rows})

    def _cell(self, row: Row, upcard: int) -> Cell:
        rules = [rule for rule in self.rules if row.kind == "pair" or rule.kind != "pair"]
        moves = [rule.move for rule in rules if rule.fits(example_of(row), upcard)]
        return cell_of(dict.fromkeys([*moves, Move.HIT]))
