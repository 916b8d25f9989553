"""A plan's answer, in plain sentences."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import inf

from upcard.analysis.planning.plan import Estimate, Plan, TripSummary
from upcard.analysis.planning.progressions import PROGRESSIONS
from upcard.analysis.planning.reading import Bet
from upcard.analysis.planning.request import MeasuredErrors, PlanRequest, Setup
from upcard.counting import COUNTS, signed
from upcard.engine.errors import all_of, counted, one_of
from upcard.reports.plan.amounts import (
    duration,
    how_often,
    percent,
    rough,
    rough_places,
    rounded_up,
)
from upcard.sim.money import bank_limit, money

_OFTEN_BROKE = 0.1
_SLIGHT_PART = 0.01  # of the average result: too little to be worth its own clause


def answer_in_sentences(plans: Sequence[Plan]) -> list[str]:
    """The answer, before any figures. With several tables it goes on to describe the best."""
    best, *rest = plans
    where = f"at {best.table.title}"
    if rest:
        return [*_comparison(best, rest), *_about_one_plan(best, where), *best.notes]
    return [*_about_one_plan(best, f"{where} {_company(best.request.setup)}"), *best.notes]


def answer_in_a_line(plan: Plan) -> str:
    """A counter's answer in one line, to stand beside the fields that change it."""
    if plan.count and plan.bets and plan.win_per_hour is not None:
        return (
            f"{_capitalised(_betting(plan.request, plan.bets))} {_wins_an_hour(plan.win_per_hour)}."
        )
    if plan.count and plan.bankroll_needed:
        return f"That needs a bankroll of {rounded_up(plan.bankroll_needed)}."
    return "No bets can be shown to win." if plan.count else ""


def at_table(plan: Plan) -> str:
    """Names the table, with the bankroll if the bets are for another one than was given."""
    if plan.safest_bets and plan.bankroll_needed:
        return f"at {plan.table.title} (with {rounded_up(plan.bankroll_needed)})"
    return f"at {plan.table.title}"


def goal_in_words(request: PlanRequest) -> str:
    if request.goal == bank_limit(request.table.house):
        return "break the bank"
    return f"reach {money(request.goal or 0)}"


def how_long(request: PlanRequest) -> str:
    """The play that a risk of ruin is for. Where the bank can be broken, that ends it."""
    return "playing for ever" if bank_limit(request.table.house) == inf else "in the end"


def _about_one_plan(plan: Plan, where: str) -> Iterator[str]:
    if not plan.bets:
        yield from _no_bets(plan, where)
    elif plan.count:
        yield from _for_a_counter(plan, plan.bets, where)
    elif plan.trip:
        yield from _for_a_visitor(plan, plan.bets, plan.trip, where)
    if plan.count and not plan.table.rules.cut:
        yield "Every round is dealt from a fresh shoe, so the count never changes the bet."
    if plan.request.errors:
        yield from _about_errors(plan, plan.request.errors)


def _for_a_visitor(plan: Plan, bets: list[Bet], trip: TripSummary, where: str) -> Iterator[str]:
    request, bankroll = plan.request, money(trip.bankroll)
    hours, betting = duration(request.hours), _betting(request, bets)
    if plan.trip_bankroll:
        yield f"Bring {bankroll} for {hours} {where}, {betting}."
        yield f"The visit {_on_average(trip.result)}."
        yield f"With {bankroll}, {_outcomes(request, trip)}."
    else:
        yield f"With {bankroll} for {hours} {where}, {betting}, {_outcomes(request, trip)}."
        yield f"The visit {_on_average(trip.result)}."
    yield from _without_side_bets(plan)
    yield from _bets_that_are_cut(request, bets, trip.bankroll)
    if trip.hours_to_broke is not None and trip.broke >= _OFTEN_BROKE:
        lasts = round(trip.hours_to_broke, 1) if trip.hours_to_broke > 1 else trip.hours_to_broke
        yield f"When the money does run out, it typically lasts {duration(lasts)}."
    yield _kind_of_game(plan)
    if request.progression != "flat":
        yield "No progression changes that, only how much is bet and how the results fall."
    yield from _where_the_money_goes(trip)


def _for_a_counter(plan: Plan, bets: list[Bet], where: str) -> Iterator[str]:
    request, trip, win = plan.request, plan.trip, plan.win_per_hour
    assert plan.count and win is not None
    counting = f"counting {plan.count.system.title} and {_betting(request, bets)}"
    rate = _wins_an_hour(win)
    runs_short = trip is not None and trip.broke >= _OFTEN_BROKE
    if runs_short and win.sign > 0:
        rate += ", but only with cash for every bet and move"
    if request.bankroll:
        yield f"With {money(request.bankroll)} {where}, {counting} {rate}."
        yield from _bets_that_are_cut(request, bets, request.bankroll)
    elif trip:
        yield f"Bring {money(trip.bankroll)} for {duration(request.hours)} {where}."
        yield f"{_capitalised(counting)} {rate}."
        yield from _bets_that_are_cut(request, bets, trip.bankroll)
    else:
        yield f"{_capitalised(where)}, {counting} {rate}."
    yield _playing_for_ever(plan, win)
    if trip:
        start = "" if request.bankroll else f" with {money(trip.bankroll)}"
        yield f"In {duration(request.hours)}{start}, {_outcomes(request, trip)}."
    if trip and runs_short:
        yield f"The visit {_on_average(trip.result)}."
    yield from _without_side_bets(plan)


def _no_bets(plan: Plan, where: str) -> Iterator[str]:
    request = plan.request
    assert plan.count
    if plan.bankroll_needed is None or not plan.safest_bets:
        yield (
            f"No bets within the limits and a spread of 1 to {request.spread:,} can be shown to "
            f"win with {plan.count.system.title} {where}. Take it as a losing game."
        )
        return
    yield (
        f"{money(request.bankroll or 0)} is not enough to count {where}, at a "
        f"{percent(request.risk)} risk of ruin. You would need "
        f"{rounded_up(plan.bankroll_needed)}, {_betting(request, plan.safest_bets)}."
    )


def _about_errors(plan: Plan, errors: MeasuredErrors) -> Iterator[str]:
    answers = []
    if errors.moves_asked:
        answers.append(f"{counted(errors.moves_asked, 'answer')} on the chart")
    if errors.counts_asked:
        rate = f"{plan.request.setup.miscounts:g} miscounts in 100 rounds"
        answers.append(f"{counted(errors.counts_asked, 'answer')} on the count ({rate})")
    if not answers:
        yield "That is for flawless play, as the trainer has too few of your answers to go by."
    else:
        yield f"That is with your own errors, going by {all_of(answers)} in the trainer."
    costs, win = plan.error_costs, plan.win_per_hour
    if answers and costs and win is not None:
        flawless = costs.flawless_win
        player = f"A flawless {'counter' if plan.count else 'player'} with the same bets"
        if flawless.minus(win).sign > 0:
            yield f"{player} {_wins_an_hour(flawless)}, which is {rough(flawless - win)} better."
        else:
            yield f"{player} {_wins_an_hour(flawless)}: any difference is too small to be sure of."
        if costs.gain_by_drill:
            drill, gain = next(iter(costs.gain_by_drill.items()))
            worth = f"about {rough(gain)}" if gain >= 0.005 else "under a cent"
            yield f"The drill that would gain the most is “{drill}”: {worth} an hour."
    if errors.first_drill and answers:
        skill = "counting" if errors.moves_asked else "play of the hands"
        yield f"Your {skill} is not yet measured, so do the drill “{errors.first_drill}” first."
    elif errors.first_drill:
        yield f"Do the drill “{errors.first_drill}” first."


def _company(setup: Setup) -> str:
    pace = f"{setup.rounds_per_hour:,} rounds an hour"
    if not setup.others:
        return f"with no other players ({pace})"
    others = "two other players" if setup.others == 2 else counted(setup.others, "other player")
    return f"with {others} ({pace})"


def _betting(request: PlanRequest, bets: Sequence[Bet]) -> str:
    """The bets in words: `betting $10 to $120 on each of 2 spots from a count of +1`."""
    made = [bet for bet in bets if bet.dollars]
    amounts, spots = sorted({bet.dollars for bet in made}), sorted({bet.spots for bet in made})
    words = f"betting {money(amounts[0])}"
    if len(amounts) > 1:
        words += f" to {money(amounts[-1])}"
    if len(spots) > 1:
        words += f" a spot on {one_of(spots)} spots"
    elif spots != [1]:
        words += f" on each of {spots[0]} spots"
    if not bets[0].dollars:
        words += f" from a count of {signed(made[0].count)}"
    if request.sides:
        stakes = all_of(f"{money(dollars)} on {side.title}" for side, dollars in request.sides)
        words += f" plus {stakes}" if spots == [1] else f" plus {stakes} at each"
    if request.progression != "flat":
        words += f" and {PROGRESSIONS[request.progression].title}"
    return words


def _bets_that_are_cut(request: PlanRequest, bets: Sequence[Bet], cash: float) -> Iterator[str]:
    asked = request.setup.ramp_of(request.bets or bets)
    if (wanted := float(max(map(asked.units, COUNTS)))) > max(bet.dollars for bet in bets):
        yield f"The bet of {money(wanted)} is cut to the table's greatest."
    if max(bet.dollars * bet.spots for bet in bets) > cash:
        yield "When you have less than the bet, you bet what you have."


def _outcomes(request: PlanRequest, trip: TripSummary) -> str:
    outcomes = [f"go broke {how_often(trip.broke)}", f"end ahead {how_often(trip.ahead)}"]
    if trip.reached_goal is not None:
        outcomes.insert(1, f"{goal_in_words(request)} {how_often(trip.reached_goal)}")
    return f"you {all_of(outcomes)}"


def _wins_an_hour(win: Estimate) -> str:
    if not win.sign:
        return "comes out about even"
    return f"{'wins' if win > 0 else 'loses'} about {rough(win)} an hour"


def _capitalised(words: str) -> str:
    return words[0].upper() + words[1:]


def _on_average(result: Estimate) -> str:
    if not result.sign:
        return "comes out about even on average"
    return f"{'wins' if result > 0 else 'costs'} {rough(result)} on average"


def _without_side_bets(plan: Plan) -> Iterator[str]:
    plain = plan.without_sides
    if not plain or not plain.trip:
        return
    without = f"Without the side bet{'s' if len(plan.request.sides) > 1 else ''}"
    average = _on_average(plain.trip.result)
    if plain.trip_bankroll:
        yield f"{without}, {money(plain.trip_bankroll)} is enough, and the visit {average}."
    else:
        yield f"{without}, you go broke {how_often(plain.trip.broke)}, and the visit {average}."


def _kind_of_game(plan: Plan) -> str:
    """Who gains by the game, and also from a fresh shoe, which is how lists of tables give it."""
    whole, fresh = plan.flat_return, plan.fresh_shoe_return
    if not whole.sign:
        return "This game is too close to even to call it a winning or a losing one."
    kind = "winning" if whole > 0 else "losing"
    words = f"It is a {kind} game: {_keeps(whole)} of every $100 bet"
    if fresh is None or _keeps(fresh) == _keeps(whole):
        return f"{words}."
    at_first = rough(100 * fresh) if (fresh > 0) == (whole > 0) else _keeps(fresh)
    return f"{words} over a whole shoe, and {at_first} just after a shuffle."


def _keeps(share: float) -> str:
    return f"{'you keep' if share > 0 else 'the house keeps'} {rough(100 * share)}"


def _where_the_money_goes(trip: TripSummary) -> Iterator[str]:
    """The parts of the average result, rounded so that they add up to it."""
    if not trip.result.sign:
        return
    places = rough_places(trip.result)
    short, sides = round(trip.short_of_cash, places), round(trip.from_side_bets, places)
    if abs(short) < _SLIGHT_PART * abs(trip.result):
        short = 0
    if not short and not sides:
        yield f"On an average visit your bets add up to {rough(trip.money_bet)}."
        return
    on_bets = round(trip.result, places) - short - sides

    def effect(dollars: float) -> str:
        return f"{'wins' if dollars > 0 else 'costs'} {money(abs(dollars))}"

    parts = [f"you bet {rough(trip.money_bet)} on your hands, which {effect(on_bets)}"]
    if short:
        parts.append(f"lacking the cash to double or split {effect(short)}")
    if sides:
        parts.append(f"side betting {effect(sides)}")
    yield f"On an average visit {'; '.join(parts)}."


def _playing_for_ever(plan: Plan, win: Estimate) -> str:
    request, needed = plan.request, plan.bankroll_needed
    if win.sign < 0 and bank_limit(request.table.house) < inf:
        return "With these bets it is a losing game."
    if win.sign < 0:
        return "With these bets it is a losing game, and playing for ever would take any bankroll."
    if needed is None:
        return "These bets cannot be shown to win."
    if not request.bankroll or plan.risk_of_ruin is None:
        risk = percent(request.risk)
        return f"To play for ever at a {risk} risk of ruin, you would need {rounded_up(needed)}."
    lead = f"{_capitalised(how_long(request))}, the risk of losing it all is"
    risk, allowed = percent(plan.risk_of_ruin), percent(request.risk)
    if plan.risk_of_ruin <= request.risk:
        return f"{lead} {risk}."
    if risk == allowed:
        risk = f"just over {risk}"
    return f"{lead} {risk}; for {allowed} you would need {rounded_up(needed)}."


def _comparison(best: Plan, rest: Sequence[Plan]) -> Iterator[str]:
    second, name, company = rest[0], best.table.title, _company(best.request.setup)
    ours, theirs = best.merit, second.merit
    if ours is None:
        yield f"None of these tables can be played that way {company}. {name} comes nearest."
        return
    if theirs is not None and not ours.minus(theirs).sign:
        yield f"{name}, {company}, and {second.table.title} are too close to call."
    elif best.safest_bets:  # each table is played with another bankroll, so none is simply best
        yield f"{name} wins the most an hour, {company}."
    else:
        yield f"{name} is the {'best' if len(rest) > 1 else 'better'} table, {company}."
    yield from _wins_at_each_table([best, *rest])


def _wins_at_each_table(plans: Sequence[Plan]) -> Iterator[str]:
    """A sentence for each run of tables that win, lose or come out even, and each with no bets."""
    per = "An hour" if plans[0].request.progression == "flat" else "Each $100 bet"
    for sign, alike in groupby(plans, lambda plan: None if plan.merit is None else plan.merit.sign):
        if sign:
            rates = all_of(f"{rough(plan.merit or 0)} {at_table(plan)}" for plan in alike)
            yield f"{per} {'wins' if sign > 0 else 'costs'} about {rates}."
        elif sign is None:
            yield from map(_why_no_bets, alike)
        else:
            yield f"At {all_of(plan.table.title for plan in alike)}, you come out about even."


def _why_no_bets(plan: Plan) -> str:
    if plan.bankroll_needed is None:
        return f"At {plan.table.title}, no bets can be shown to win."
    return f"At {plan.table.title}, you would need {rounded_up(plan.bankroll_needed)}."
