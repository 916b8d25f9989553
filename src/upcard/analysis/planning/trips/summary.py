"""What a set of played trips shows.

Chances and ranges come from the trips as they fell. Averages do not, for luck would swamp them:
each bet counts for what it wins on average, less what any move that the cash did not cover was
worth.
"""

from math import fsum, hypot, sqrt

import numpy as np
from numpy.typing import NDArray

from upcard.analysis.planning.plan import PERCENTILES, Estimate, Hourly, TripSummary
from upcard.analysis.planning.request import PlanRequest
from upcard.analysis.planning.trips import kernel
from upcard.analysis.planning.trips.kernel import Floats
from upcard.analysis.planning.trips.playing import PlayedTrips
from upcard.engine.money import DOLLAR
from upcard.solver.side_bets import side_bet_odds

_PATHS = 12  # trips kept whole, for the plot
_BARS = 30


def summarise_trips(request: PlanRequest, played: PlayedTrips, return_error: float) -> TripSummary:
    """Sums the trips up. `return_error` is the standard error of the return on a dollar bet."""
    marks, totals, paths = played.results
    results, hours = totals[:, kernel.GAIN] / DOLLAR, _hours(request, totals)
    went_broke = played.went_broke(request)
    money_bet = _mean(totals[:, kernel.BET] / DOLLAR)
    short_of_cash = totals[:, kernel.SHORT_OF_CASH] / DOLLAR
    from_side_bets = _side_bet_wins(request, totals)
    expected = totals[:, kernel.EXPECTED] / DOLLAR + short_of_cash + from_side_bets
    result = _mean(expected)
    win = _ratio(expected, hours)
    # Sorting once gives every percentile at every moment, and sooner than `quantile` does.
    ranks = [round(share * (len(paths) - 1)) for share in PERCENTILES]
    error = return_error * money_bet
    reached_goal = None
    if request.goal:
        reached_goal = played.chance((results + played.bankroll).round(2) >= request.goal, error)
    return TripSummary(
        bankroll=played.bankroll,
        trips=len(totals),
        broke=played.chance(went_broke, error),
        ahead=played.chance(results > 0, error),
        reached_goal=reached_goal,
        hours_to_broke=float(np.median(hours[went_broke])) if went_broke.any() else None,
        money_bet=money_bet,
        result=Estimate(result, hypot(result.stderr, error)),
        short_of_cash=float(short_of_cash.mean()),
        from_side_bets=float(from_side_bets.mean()),
        hourly=Hourly(
            Estimate(win, hypot(win.stderr, error / hours.mean())),
            _sd_per_hour(request, totals),
        ),
        percentiles=np.quantile(results, PERCENTILES, method="nearest").tolist(),
        hours=(marks / request.setup.rounds_per_hour).tolist(),
        bands=_cash(np.sort(paths.T)[:, ranks].T, played.bankroll),
        paths=_cash(paths[:_PATHS], played.bankroll),
        histogram=_histogram(results),
    )


def with_side_bets(request: PlanRequest, played: PlayedTrips, without: Hourly) -> Hourly:
    """An hour's win and deviation with the side bets, from trips that had cash for every move."""
    totals = played.results.totals
    on_sides = _ratio(_side_bet_wins(request, totals), _hours(request, totals))
    win = without.win_per_hour
    return Hourly(
        Estimate(win + on_sides, hypot(win.stderr, on_sides.stderr)), _sd_per_hour(request, totals)
    )


def _side_bet_wins(request: PlanRequest, totals: Floats) -> Floats:
    """What each trip's side bets win on average, in dollars."""
    flat_ramp = request.setup.flat_ramp
    if len(flat_ramp.steps) > 1 or (flat_ramp.sit_out_below, flat_ramp.leave_below) != (None, None):
        # They are made at some counts more than at others, so a full shoe's return does not hold.
        return totals[:, kernel.SIDE_NET] / DOLLAR
    rules = request.table.rules
    on_a_spot = fsum(dollars * side_bet_odds(rules, side).ev for side, dollars in request.sides)
    return totals[:, kernel.SIDE_SPOTS] * on_a_spot


def _sd_per_hour(request: PlanRequest, totals: Floats) -> Estimate:
    """The standard deviation of an hour's result.

    Side bets' top pays come up seldom, so their squares are replaced by the exact mean square.
    """
    exact = 0.0
    for side, dollars in request.sides:
        lines = side_bet_odds(request.table.rules, side).lines
        exact += dollars**2 * (1 + fsum(line.chance * (line.pays**2 - 1) for line in lines))
    squares = (totals[:, kernel.SQUARES] - totals[:, kernel.SIDE_SQUARES]) / DOLLAR**2
    variance = _ratio(squares + exact * totals[:, kernel.SIDE_SPOTS], _hours(request, totals))
    sd = sqrt(max(variance, 0.0))
    return Estimate(sd, variance.stderr / (2 * sd) if sd else 0.0)


def _cash(gains: NDArray[np.float32], bankroll: float) -> list[list[float]]:
    return [[round(bankroll + gain / DOLLAR, 2) for gain in row] for row in gains.tolist()]


def _hours(request: PlanRequest, totals: Floats) -> Floats:
    return totals[:, kernel.TIME] / request.setup.rounds_per_hour


def _histogram(results: Floats) -> list[tuple[float, float, float]]:
    """The bars of the results. The rarest join the end bars, so as not to stretch the plot."""
    low, high = np.quantile(results, [0.001, 0.995], method="nearest")
    heights, edges = np.histogram(results.clip(low, high), _BARS)
    shares = heights / len(results)
    return list(zip(edges[:-1].tolist(), edges[1:].tolist(), shares.tolist(), strict=True))


def _mean(values: Floats) -> Estimate:
    return Estimate(float(values.mean()), float(values.std(ddof=1) / sqrt(len(values))))


def _ratio(tops: Floats, bottoms: Floats) -> Estimate:
    """The sum of `tops` over that of `bottoms`, with an error from the trips' scatter."""
    ratio = float(tops.sum() / bottoms.sum())
    return Estimate(ratio, _mean(tops - ratio * bottoms).stderr / float(bottoms.mean()))
