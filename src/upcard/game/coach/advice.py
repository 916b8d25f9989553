"""Hints and verdicts on moves. These call the solver, so the game runs them in the solver."""

from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from upcard.counting import Strategy, signed
from upcard.engine import BadInput, Move, Rules
from upcard.engine.money import DOLLAR
from upcard.game.coach.decision import Decision
from upcard.game.coach.method import Method
from upcard.game.coach.reasons import why
from upcard.game.view import words
from upcard.game.view.model import Amount

TIE = 1e-9


class Worth(Struct, frozen=True):
    move: Move
    label: str
    text: str  # what it wins on average: "-$5.40"


class Advice(Struct, frozen=True):
    move: Move | None  # None between rounds
    headline: str
    why: str
    values: tuple[Worth, ...] = ()  # the advised move first


class Judge(NamedTuple):
    """By the basic chart, unless by perfect play or by a counter's method."""

    perfect: bool = False
    method: Method | None = None
    true_count: int = 0


class _Ruling(NamedTuple):
    move: Move
    values: dict[Move, float]
    why: str


def advise(decision: Decision, judge: Judge) -> Advice:
    move, values, reason = _rule(decision, judge)
    ranked = sorted(values, key=lambda other: (other is not move, -values[other]))
    worths = (
        Worth(other, words.offer(other).label, worth(values[other], decision.bet, plus=True))
        for other in ranked
    )
    return Advice(move, words.offer(move).label, reason, tuple(worths))


def criticise(decision: Decision, judge: Judge, made: Move) -> str:
    """Nothing, unless the move was a mistake."""
    move, values, reason = _rule(decision, judge)
    cost = values[move] - values[made]
    if made is move or (cost < TIE and not judge.method):
        return ""
    price = f" It cost {worth(cost, decision.bet)}." if cost >= TIE else ""
    hand = words.total_words(decision.rules, decision.hand)
    spot = f"{hand} against {words.an_upcard(decision.upcard)}"
    return f"Mistake: with {spot}, {move}, not {made}.{price} {reason}"


def worth(value: float, bet: int | None, *, plus: bool = False) -> str:
    """A value in dollars; without money, in bets."""
    if bet is None:
        return f"{value:{'+' * plus}.3f}" + " of a bet" * (not plus)
    cents = round(Fraction(value) * bet)
    if not cents and not plus:
        return "under a cent"
    text = Amount.of(cents, signed=plus).text
    return text + ".00" if not cents % DOLLAR and abs(cents) < 10**6 * DOLLAR else text


def _rule(decision: Decision, judge: Judge) -> _Ruling:
    from upcard.solver.study import basic_chart, best_move

    rules, hand, upcard, legal = decision.rules, decision.hand, decision.upcard, decision.legal
    chart, values, by_index = basic_chart(rules), None, ""
    move = chart.move(hand, upcard, legal)
    if judge.perfect or judge.method:
        try:
            values, busts = _figures(decision, by_chart=False)
        except BadInput:  # too few cards are left for an exact answer: the chart is the best guide
            pass
        else:
            move = best_move(values) if judge.perfect else move
    if not values:
        decision = replace(decision, seen=())
        values, busts = _figures(decision, by_chart=True)
    if judge.method:
        strategy = Strategy(chart, judge.method.plays(rules))
        move, play = strategy.decide(hand, upcard, legal, judge.true_count)
        if play:
            by_index = f"The {judge.method.count.noun} is {signed(judge.true_count)} ({play})."
    best = best_move(values)
    if by_index:
        return _Ruling(move, values, by_index)
    if values[best] > values[move] + TIE:
        guide = (
            "No index applies, and the chart" if judge.method else "The chart goes by the total and"
        )
        return _Ruling(move, values, f"{guide} says {move}; these very cards favour {best}.")
    return _Ruling(move, values, why(decision, move, values, busts))


def _figures(decision: Decision, *, by_chart: bool) -> tuple[dict[Move, float], float]:
    """Each move's value, and the chance that the dealer busts."""
    from upcard.solver.study import basic_chart, move_values

    rules, hand, upcard, seen = decision.rules, decision.hand, decision.upcard, decision.seen
    chart = basic_chart(rules) if by_chart else None
    values = move_values(
        rules, hand, upcard, decision.legal, hands=decision.hands, seen=seen, chart=chart
    )
    return values, dealer_busts(rules, upcard, (*seen, *hand.values))


def dealer_busts(rules: Rules, upcard: int, seen: tuple[int, ...] = ()) -> float:
    """As the player meets it: where the dealer peeks, after the peek."""
    from upcard.solver.study import dealer_chances

    return dealer_chances(rules, upcard, seen, after_peek=True)["bust"]
