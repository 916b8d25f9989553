"""What the solver's answers look like, and how to rank them. No NumPy."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from upcard.engine import Card, Hand, Move, Rules
from upcard.engine.moves import is_blackjack

TIE = 1e-13  # moves this close are equal

_PLAINEST_FIRST = (
    *(Move.STAND, Move.HIT, Move.DOUBLE, Move.SURRENDER, Move.SPLIT),
    *(Move.DECLINE, Move.INSURE),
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
    """Of moves worth the same, the plainest."""
    least = max(values.values()) - TIE
    return min(
        [move for move, value in values.items() if value >= least], key=_PLAINEST_FIRST.index
    )


def ranked(values: Mapping[Move, float]) -> dict[Move, float]:
    """The same values, the best first."""
    waiting, ordered = dict(values), {}
    while waiting:
        best = best_move(waiting)
        ordered[best] = waiting.pop(best)
    return ordered


def name_endings(
    rules: Rules,
    dealer: Hand,
    totals: Sequence[int],
    chances: Sequence[float],
    *,
    after_peek: bool,
) -> dict[str, float]:
    """`chances` are those of the `totals`, and then of a blackjack. The rest is a bust."""
    *of_totals, natural = chances
    natural = 1.0 if is_blackjack(rules, dealer) else natural
    named = dict.fromkeys(map(str, sorted(totals)), 0.0)
    for total, chance in zip(totals, of_totals, strict=True):
        named[str(total)] += chance
    bust = 1 - natural - sum(of_totals)
    named |= {"blackjack": natural, "bust": bust if bust > TIE else 0.0}
    if after_peek and rules.peeks:
        return {end: chance / (1 - natural) for end, chance in named.items()} | {"blackjack": 0.0}
    return named
