"""What the solver's answers look like, and how to rank them. No NumPy."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from upcard.engine import Card, Hand, Move, Rules
from upcard.engine.moves import is_blackjack

TIE = 1e-13  # moves this close are equal

_SIMPLEST_FIRST = (
    Move.STAND,
    Move.HIT,
    Move.DOUBLE,
    Move.SURRENDER,
    Move.SPLIT,
    Move.DECLINE,
    Move.INSURE,
)


class RuleValue(NamedTuple):
    key: str
    value: object
    worth: float  # what it adds to the return, after the rules before it


class HandValues(NamedTuple):
    hand: Hand
    upcard: Card
    best: Move | None  # None if the hand has no move left
    ev: dict[Move, float]  # each legal move, the best first
    value: float  # of the hand, played perfectly
    dealer: dict[str, float]  # the chances of "17" to "21", "blackjack" and "bust"
    insurance: float | None  # what taking it gains, where it is offered
    hole_card: Card | None = None  # where it is dealt face up


class CellValues(NamedTuple):
    frequency: float  # how often a player who follows the chart meets it, per round
    values: dict[Move, float]  # each move's gain in bets, averaged over its hands; the best first


def best_move(values: Mapping[Move, float]) -> Move:
    """The move that is worth the most. Of equal ones it is the simplest, such as a stand."""
    least = max(values.values()) - TIE
    best = [move for move, value in values.items() if value >= least]
    return best[0] if len(best) == 1 else min(best, key=_SIMPLEST_FIRST.index)


def ranked(values: Mapping[Move, float]) -> dict[Move, float]:
    """The same values, the best first."""
    waiting, ordered = dict(values), {}
    while len(waiting) > 1:
        best = best_move(waiting)
        ordered[best] = waiting.pop(best)
    return ordered | waiting


def name_endings(
    rules: Rules,
    dealer: Hand,
    totals: Sequence[int],
    chances: Sequence[float],
    *,
    after_peek: bool,
) -> dict[str, float]:
    """The chances of the dealer's endings by name, from those of `totals` and then a blackjack."""
    *of_totals, natural = chances
    if is_blackjack(rules, dealer):
        natural = 1.0
    named = dict.fromkeys(map(str, sorted(totals)), 0.0)
    for total, chance in zip(totals, of_totals, strict=True):
        named[str(total)] += chance
    bust = 1 - natural - sum(of_totals)
    named |= {"blackjack": natural, "bust": bust if bust > TIE else 0.0}
    if after_peek and rules.peeks:
        return {end: chance / (1 - natural) for end, chance in named.items()} | {"blackjack": 0.0}
    return named
