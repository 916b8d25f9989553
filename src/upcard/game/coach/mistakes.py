"""Moves made at the tables that left the chart without good cause. This calls the solver."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from upcard.counting import Strategy
from upcard.engine import VALUES, BadInput, Hand, Move, Rules
from upcard.game.coach.advice import TIE
from upcard.game.coach.method import method_of
from upcard.game.settings import Settings
from upcard.store import Counted, Situation
from upcard.store.queries import Habit, PlayUnder
from upcard.strategy.chart import Row


class Slip(NamedTuple):
    """Decisions of one kind."""

    row: Row | None  # None for insurance
    right: Move
    habit: Habit


def hand_in(met: Situation) -> Hand:
    return Hand.of(*met.values, split=met.split)


def slips(under: PlayUnder) -> Iterator[Slip]:
    from upcard.solver.study import basic_chart

    rules, chart = under.rules, basic_chart(under.rules)

    @cache
    def strategy(system: str, indices: str) -> Strategy:
        return Strategy(chart, method_of(Settings(system=system, indices=indices)).plays(rules))

    found: dict[Situation, Slip] = {}
    for met, times, bets in under.habits:
        hand = hand_in(met)
        right = chart.move(hand, met.upcard, met.legal)
        if met.move is not right and not _had_cause(rules, met, strategy):
            row = None if right is Move.DECLINE else chart.row_for(hand, met.legal)
            kind = replace(met, basis=None)
            earlier = found[kind].habit if kind in found else Habit(kind, 0, 0)
            found[kind] = Slip(row, right, Habit(kind, earlier.times + times, earlier.bets + bets))
    return iter(found.values())


def _had_cause(rules: Rules, met: Situation, strategy: Callable[[str, str], Strategy]) -> bool:
    """The move was right by the judge that the player had chosen."""
    from upcard.solver.study import move_values

    hand, basis = hand_in(met), met.basis
    if basis is None or not met.move:
        return False
    try:
        if isinstance(basis, Counted):
            counter = strategy(basis.system, basis.indices)
            return counter.decide(hand, met.upcard, met.legal, basis.true).move is met.move
        seen = Counter(dict(zip(VALUES, basis, strict=False))).elements()
        values = move_values(rules, hand, met.upcard, met.legal, hands=met.hands, seen=seen)
    except BadInput:  # the file of indices has gone, or the shoe was too thin: the chart rules
        return False
    return values[met.move] >= max(values.values()) - TIE
