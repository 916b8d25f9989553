"""What there is to learn at a table. This calls the solver, so it runs in the solver."""

from collections import Counter, defaultdict
from itertools import combinations_with_replacement
from typing import NamedTuple

from upcard.counting import Strategy
from upcard.engine import VALUES, Hand, Move, Rules, card_of, legal_moves
from upcard.game.coach.advice import dealer_busts
from upcard.game.coach.decision import Decision
from upcard.game.coach.method import Method
from upcard.game.coach.mistakes import hand_in, slips
from upcard.store.queries import Record
from upcard.strategy.chart import UPCARDS, Chart, Row

_HANDS_A_ROW = 8


class Topic(NamedTuple):
    """One cell of the chart."""

    row: Row
    upcard: int
    frequency: float  # a round
    values: dict[Move, float]

    @property
    def name(self) -> str:
        return topic_name(self.row, self.upcard)


class Syllabus(NamedTuple):
    rules: Rules
    chart: Chart
    topics: list[Topic]
    hands: dict[Row, list[Hand]]  # some that each row rules
    dealer_busts: dict[int, float]

    def decision(self, hand: Hand, upcard: int) -> Decision:
        return Decision(self.rules, hand, upcard, legal_moves(self.rules, hand, upcard))


def topic_name(row: Row, upcard: int) -> str:
    return f"{row} v {card_of(upcard)}"


def syllabus(rules: Rules) -> Syllabus:
    from upcard.solver.study import basic_chart, chart_cells

    chart = basic_chart(rules)
    hands = _examples(rules, chart)
    topics = [
        Topic(row, upcard, cell.frequency, dict(cell.values))
        for (row, upcard), cell in chart_cells(rules).items()
        if row in hands
    ]
    return Syllabus(rules, chart, topics, hands, {up: dealer_busts(rules, up) for up in UPCARDS})


def counters_strategy(rules: Rules, method: Method) -> Strategy:
    from upcard.solver.study import basic_chart

    return Strategy(basic_chart(rules), method.plays(rules))


def table_mistakes(rules: Rules, records: list[Record]) -> dict[str, tuple[int, Move]]:
    """How often each topic was misplayed, and a move made.

    The move must be wrong both at the table where it was made and under these rules.
    """
    from upcard.solver.study import basic_chart

    chart = basic_chart(rules)
    mistakes: dict[str, tuple[int, Move]] = {}
    for under in (under for record in records for under in record.play):
        for row, _, (met, times, _) in slips(under):
            if not row or not met.move or row not in chart.rows:
                continue
            if met.move is not chart.move(hand_in(met), met.upcard, met.legal):
                name = topic_name(row, met.upcard)
                mistakes[name] = (times + mistakes.get(name, (0,))[0], met.move)
    return mistakes


def _examples(rules: Rules, chart: Chart) -> dict[Row, list[Hand]]:
    """The shortest hands of each row."""
    hands: dict[Row, list[Hand]] = defaultdict(list)
    for cards in range(2, max(3, *chart.parts) + 1):
        for values in combinations_with_replacement(VALUES, cards):
            if sum(values) > 21 or max(Counter(values).values()) > 3:
                continue
            hand = Hand.of(*reversed(values))
            if legal := legal_moves(rules, hand, upcard=10):
                row = chart.row_for(hand, legal)
                known = hands[row]
                if not known or (len(known[0].cards) == cards and len(known) < _HANDS_A_ROW):
                    known.append(hand)
    return {row: examples for row, examples in hands.items() if row in chart.rows}
