"""A plan's answer, in plain sentences."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import hypot

from upcard.analysis.planning.plan import Estimate, Plan, Trip
from upcard.analysis.planning.plan_rows import money, percent
from upcard.analysis.planning.progressions import PROGRESSIONS
from upcard.analysis.planning.request import PlanRequest
from upcard.analysis.planning.typed import Bet
from upcard.counting import signed
from upcard.engine.errors import all_of, counted

_CENTS_BELOW = 10  # dollars: a larger estimate is not known to the cent


def lead(plans: Sequence[Plan]) -> list[str]:
    """The answer, before any figures. With several tables it goes on to describe the best."""
    best, *rest = plans
    return [*(_comparison(best, rest) if rest else ()), *_about(best), *best.notes]


def _about(plan: Plan) -> Iterator[str]:
    request, trip, win = plan.request, plan.trip, plan.win_per_hour
    if not plan.bets or not trip or win is None:
        yield from _no_schedule(plan)
        return
    if plan.count:
        yield (
            f"With {money(request.bankroll)} at {plan.table.title}, counting "
            f"{plan.count.system.title} and betting {_span(plan.bets)}{_each(request)}"
            f"{_from_count(plan.bets)} {_rate(win)}."
        )
        yield from _cut(request, plan.bets)
        yield _prospect(plan, win)
        yield f"In {_hours(request.hours)}, {_outcomes(request, trip)}."
        return
    how = f", {PROGRESSIONS[request.progression].title}" * (request.progression != "flat")
    yield (
        f"With {money(request.bankroll)} and {_hours(request.hours)} at {plan.table.title}, "
        f"betting {_span(plan.bets)}{_each(request)}{how}, {_outcomes(request, trip)}."
    )
    yield from _cut(request, plan.bets)
    if trip.hours_to_broke is not None and trip.broke >= 0.05:
        yield f"When the money does run out, it typically lasts {_hours(trip.hours_to_broke)}."
    yield _verdict(plan, trip)


def _cut(request: PlanRequest, bets: Sequence[Bet]) -> Iterator[str]:
    wanted = max((bet.dollars for bet in request.bets or ()), default=request.bet or 0)
    greatest = max(bet.dollars for bet in bets)
    if wanted > greatest:
        yield f"The bet of {money(wanted)} is cut to the table's greatest."
    if greatest * request.spots > request.bankroll:
        yield "When you have less than the bet, you bet what you have."


def _from_count(bets: Sequence[Bet]) -> str:
    first = next((bet for bet in bets if bet.dollars), bets[0])
    return f" from a count of {signed(first.count)}" * (first is not bets[0])


def _verdict(plan: Plan, trip: Trip) -> str:
    edge = plan.flat_return
    per_100 = f"{money(abs(100 * edge))} of every $100 bet"
    if not edge.sign:
        return "This game is too close to even to call it a winning or a losing one."
    kind = f"a winning game: you keep {per_100}"
    if edge < 0:
        kind = f"a losing game: the house keeps {per_100}"
    result = _rough(trip.result)
    average = f"{'wins' if trip.result > 0 else 'loses'} {result} on average"
    average = average if trip.result.sign else "ends about even on average"
    if plan.request.progression == "flat":
        return f"It is {kind}, and this trip {average}."
    return (
        f"It is {kind}. No progression changes that, only how much is bet and how the results "
        f"fall: this one bets {money(round(trip.money_bet))} on a trip, and {average}."
    )


def _prospect(plan: Plan, win: Estimate) -> str:
    ruin, request = plan.risk_of_ruin or 0.0, plan.request
    if win.sign < 0:
        return "With these bets it is a losing game, and playing for ever would take any bankroll."
    if not win.sign or plan.bankroll_needed is None:
        return "These bets cannot be shown to win."
    risk = f"Playing for ever, the risk of losing it all is {percent(ruin)}"
    if ruin <= request.risk:
        return f"{risk}."
    return f"{risk}; for {percent(request.risk)} you would need {_rough(plan.bankroll_needed)}."


def _no_schedule(plan: Plan) -> Iterator[str]:
    request, where = plan.request, plan.table.title
    assert plan.count
    if plan.bankroll_needed is None or not plan.safest_bets:
        yield (
            f"No bets within the limits of {where} and a spread of 1 to {request.spread} can be "
            f"shown to win with {plan.count.system.title}. Take it as a losing game."
        )
        return
    yield (
        f"{money(request.bankroll)} is not enough to count at {where} with a "
        f"{percent(request.risk)} risk of ruin. You would need about "
        f"{_rough(plan.bankroll_needed)}, betting {_span(plan.safest_bets)}{_each(request)}."
    )


def _comparison(best: Plan, rest: Sequence[Plan]) -> Iterator[str]:
    second, name = rest[0], best.table.title
    ours, theirs = best.merit, second.merit
    if ours is None:
        yield f"None of these tables can be played that way. {name} comes nearest."
        return
    if theirs is not None and not Estimate(ours - theirs, hypot(ours.stderr, theirs.stderr)).sign:
        yield f"{name} and {second.table.title} are too close to call."
    else:
        yield f"{name} is the {'best' if len(rest) > 1 else 'better'} table."
    yield from _rates(rest if best.count else [best, *rest])  # a counter's own is given next


def _rates(plans: Sequence[Plan]) -> Iterator[str]:
    """A sentence for each run of tables that win, lose, come out even, or have no bets."""
    for sign, group in groupby(plans, lambda plan: getattr(plan.merit, "sign", None)):
        alike = [(plan.merit or Estimate(0), plan.table.title) for plan in group]
        if sign:
            per = " an hour" if plans[0].request.progression == "flat" else " for each $100 bet"
            listed = all_of(
                f"{_rough(win)}{per * (place == 0)} at {title}"
                for place, (win, title) in enumerate(alike)
            )
            yield f"You {'win' if sign > 0 else 'lose'} about {listed}."
        else:
            fate = "no bets keep to the risk" if sign is None else "you come out about even"
            yield f"At {all_of(title for _, title in alike)}, {fate}."


def _outcomes(request: PlanRequest, trip: Trip) -> str:
    goal = trip.reached_goal
    reach = "" if goal is None else f", reach the {money(request.goal or 0)} goal {_times(goal)},"
    return f"you go broke {_times(trip.broke)}{reach} and end ahead {_times(trip.ahead)}"


def _rate(win: Estimate) -> str:
    if not win.sign:
        return "comes out about even"
    return f"{'wins' if win > 0 else 'loses'} about {_rough(win)} an hour"


def _span(bets: Sequence[Bet]) -> str:
    made = sorted({bet.dollars for bet in bets} - {0})
    return " to ".join(dict.fromkeys(map(money, (made[0], made[-1]))))


def _each(request: PlanRequest) -> str:
    return f" on each of {request.spots} spots" * (request.spots > 1)


def _hours(hours: float) -> str:
    if hours < 1:
        return counted(max(1, round(hours * 60)), "minute")
    return f"{round(hours, 1):,g} hour{'s' * (round(hours, 1) != 1)}"


def _times(chance: float) -> str:
    if not 0.005 <= chance <= 0.995:
        return "almost never" if chance < 0.5 else "almost always"
    return f"{chance:.0%} of the time"


def _rough(estimate: Estimate) -> str:
    """Without its sign, to three figures at the most."""
    dollars = abs(estimate)
    if dollars >= 1000:
        return money(float(f"{dollars:.3g}"))
    return money(round(dollars, 2 if dollars < _CENTS_BELOW and estimate.stderr < 0.5 else 0))
