"""A plan's labelled figures, bets and index plays, for the terminal, the browser and notebooks."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil

from upcard.analysis.planning.plan import Estimate, Plan, TripSummary
from upcard.counting import IndexPlay, signed
from upcard.counting.count import COUNTS
from upcard.counting.ramp import counts_in_words
from upcard.engine import Move
from upcard.engine.errors import counted
from upcard.reports.plan.amounts import on_spots, percent, rough
from upcard.reports.plan.words import goal_in_words, how_long
from upcard.sim.money import limits_in_words, money

Row = tuple[str, str]

_SLIGHT_RISK = 0.005  # a smaller one is given to two figures, as the answer gives it


def figures(plan: Plan) -> list[Row]:
    """The labelled figures: a counter's with standard errors, and a visitor's in plain words."""
    if plan.count:
        return list(_counters_figures(plan))
    return list(_visitors_figures(plan, plan.trip)) if plan.trip else []


def side_by_side(plans: Sequence[Plan]) -> list[list[str]]:
    """A row for each of the `figures`: its label, then its text at each table."""
    columns = [dict(figures(plan)) for plan in plans]
    fullest_first = sorted(columns, key=len, reverse=True)
    labels = dict.fromkeys(label for column in fullest_first for label in column)
    return [[label, *(column.get(label, "-") for column in columns)] for label in labels]


def bet_rows(plan: Plan) -> list[Row]:
    """A counter's counts and bets. Without `bets`, they are those that need the least bankroll."""
    bets = plan.bets or plan.safest_bets
    if not plan.count or not bets:
        return []
    steps: list[tuple[int, str]] = []  # the count that each starts at; the first has no start
    for count, dollars, spots in bets:
        steps.append((count, on_spots(dollars, spots) if dollars else "sit out"))
    leave_below = plan.request.setup.flat_ramp.leave_below
    if leave_below is not None:
        (_, lowest_bet), *higher = steps
        steps = [(leave_below - 1, "leave"), (leave_below, lowest_bet), *higher]
    starts = [None, *(count for count, _ in steps[1:])]
    ends = [*(count - 1 for count, _ in steps[1:]), None]
    return [
        (counts_in_words(start, end), bet)
        for start, end, (_, bet) in zip(starts, ends, steps, strict=True)
    ]


def index_lines(plan: Plan) -> list[str]:
    """Each index play in a few words, such as `16 v T stand 0`."""
    return [_index_line(play) for play in plan.index_plays]


def worth_rows(worths: Mapping[IndexPlay, float]) -> list[Row]:
    """Each index play, and the dollars that it adds in 100 rounds."""
    return [(_index_line(play), money(100 * worth)) for play, worth in worths.items()]


def _index_line(play: IndexPlay) -> str:
    move = f"{play.move} {signed(play.index)}"
    if play.otherwise is Move.SURRENDER:  # or it would seem to be for a hand that is kept
        move += " (else surrender)"
    return f"{play.label} {move}" if play.row else move  # insurance has no row


def difference_lines(plan: Plan) -> list[str]:
    return [
        words if worth is None else f"{words} ({worth:+.2%})"
        for words, worth in plan.differences
        if worth is None or round(worth, 4)
    ]


def small_print(plans: Sequence[Plan]) -> str:
    """The tables' limits, and what the figures come from."""
    tables = [plan.table for plan in plans]
    sentences = [f"{it.title} takes bets of {limits_in_words(it.house)}." for it in tables]
    best = plans[0]
    if best.trip:
        rounds = counted(best.rounds, "round")
        trips = f"{best.trip.trips:,} trips of up to {rounds}"
        sentences.append(f"The chances come from {trips}, each from a fresh shoe.")
    if _trip_falls_short(best):
        sentences.append("A shoe's good counts come late, so a trip wins under the hourly rate.")
    if best.count:
        sentences += [*_conventions(plans), "± is one standard error."]
    elif best.request.setup.chart is None:
        sentences.append("They are for a player who follows the table's chart.")
    return " ".join(sentences)


def _trip_falls_short(plan: Plan) -> bool:
    """Whether a counter who hardly goes broke wins visibly less than the trip's hours would."""
    trip, win = plan.trip, plan.win_per_hour
    if not (plan.count and plan.table.rules.cut and trip and win) or plan.request.goal:
        return False
    return trip.broke < _SLIGHT_RISK and 0 < trip.result < 0.95 * plan.request.hours * win


def _conventions(plans: Sequence[Plan]) -> list[str]:
    """How the count is kept: once, or for each table if it starts elsewhere at another."""
    at_each = {
        plan.table.title: plan.count.convention_at(plan.table.rules) for plan in plans if plan.count
    }
    if len(different := set(at_each.values())) == 1:
        return [f"Bets go by the {different.pop()}."]
    return [f"Bets at {title} go by the {convention}." for title, convention in at_each.items()]


def _visitors_figures(plan: Plan, trip: TripSummary) -> Iterator[Row]:
    if plan.trip_bankroll:
        yield "Money to bring", money(plan.trip_bankroll)
    yield "Average result", _win_or_lose(trip.result)
    for label, chance in _chances(plan, trip):
        yield label, _whole_percent(chance)
    yield from _ranges(trip)
    yield "Money bet, on average", rough(trip.money_bet)
    yield "Each $100 of flat bets", _win_or_lose(plan.flat_return.times(100))
    if plan.request.progression == "flat" and plan.win_per_hour is not None:
        yield "A full hour of play", _win_or_lose(plan.win_per_hour)


def _counters_figures(plan: Plan) -> Iterator[Row]:
    request, trip = plan.request, plan.trip
    if plan.win_per_hour is not None and plan.sd_per_hour is not None:
        yield "Win an hour of play", _dollars(plan.win_per_hour)
        if plan.error_costs and plan.error_costs.flawless_win != plan.win_per_hour:
            yield "Win an hour, if flawless", _dollars(plan.error_costs.flawless_win)
        yield "Swing an hour (one sd)", money(round(plan.sd_per_hour))
    if plan.score and plan.n0:
        yield "SCORE", f"{plan.score:,.1f} ± {plan.score.stderr:,.1f}"
        yield "N0, in rounds", f"{round(plan.n0, -1):,.0f} ± {round(plan.n0.stderr, -1):,.0f}"
    if request.bankroll and plan.risk_of_ruin is not None:
        risk = plan.risk_of_ruin
        shown = percent(risk) if risk < _SLIGHT_RISK else _chance(risk)
        if plan.win_per_hour and not plan.win_per_hour.sign:  # on which the risk wholly depends
            shown = "unknown"
        yield f"Risk of ruin, {how_long(request)}", shown
    if needed := plan.bankroll_needed:
        label = f"Bankroll for {percent(request.risk)} risk of ruin"
        yield label, f"{money(ceil(needed))} ± {needed.stderr:,.0f}"
    flat = "A flat bet, with index plays" if plan.index_plays else "Return of a flat bet"
    if _picks_rounds(plan):
        flat = "A flat bet, on the hands played"
    yield flat, f"{plan.flat_return:+.3%} ± {100 * plan.flat_return.stderr:.3f}"
    if not trip:
        return
    if plan.trip_bankroll:
        yield f"Bankroll for the trip, at {percent(request.risk)}", money(plan.trip_bankroll)
    yield "Average result of the trip", _dollars(trip.result)
    yield from ((label, _chance(chance)) for label, chance in _chances(plan, trip))
    yield from _ranges(trip)
    yield "Money bet, on average", rough(trip.money_bet)


def _picks_rounds(plan: Plan) -> bool:
    """Whether the count decides how many hands are played, so that a flat bet gains by it too."""
    setup = plan.request.setup
    return len({setup.spots_at(count) if setup.plays_at(count) else 0 for count in COUNTS}) > 1


def _chances(plan: Plan, trip: TripSummary) -> Iterator[tuple[str, Estimate]]:
    yield "Go broke on the trip", trip.broke
    yield "End ahead", trip.ahead
    if trip.reached_goal is not None:
        yield goal_in_words(plan.request).capitalize(), trip.reached_goal


def _ranges(trip: TripSummary) -> Iterator[Row]:
    """The ranges that trips end in. Each is "at least", as all that go broke end alike."""
    lowest, low, _, high, highest = (money(round(end), plus=True) for end in trip.percentiles)
    if low != high:
        yield "At least half of trips end", f"{low} to {high}"
    if lowest != highest:
        yield "At least 9 trips in 10 end", f"{lowest} to {highest}"


def _win_or_lose(amount: Estimate) -> str:
    if not amount.sign:
        return "about even"
    return f"you {'win' if amount > 0 else 'lose'} {rough(amount)}"


def _whole_percent(chance: float) -> str:
    if chance < 0.005:
        return "under 1%"
    return "over 99%" if chance > 0.995 else f"{chance:.0%}"


def _chance(chance: Estimate) -> str:
    if chance.stderr < 0.0005:
        return f"{chance:.1%}"
    return f"{chance:.1%} ± {100 * chance.stderr:.1f}"


def _dollars(amount: Estimate) -> str:
    """The amount with its sign and its error, and with cents only if they are known."""
    places = 0 if amount.stderr >= 1 else 2
    sign = "-" if amount < 0 else "+"
    return f"{sign}${abs(amount):,.{places}f} ± {amount.stderr:,.{places}f}"
