"""What a player's measured errors cost, and which drill would win the most of it back."""

from collections.abc import Callable

from upcard.analysis.planning.plan import ErrorCosts, Estimate, Plan
from upcard.analysis.planning.request import Setup
from upcard.solver.study import edge

# A few miscounts cost less than a simulation's error. Their cost is about in proportion to their
# number, so it is measured for this many in 100 rounds, and scaled down.
_MANY_MISCOUNTS = 50.0


def price_errors(plan: Plan, win_per_hour: Callable[[Setup], Estimate]) -> ErrorCosts:
    """What a flawless player would win with the plan's bets, and what each drill would gain.

    `win_per_hour` gives what those bets win with another way of playing.
    """
    errors, setup = plan.request.errors, plan.request.setup
    assert errors
    flawless = setup._replace(chart=None, miscounts=0.0)
    flawless_win = win_per_hour(flawless)
    flawless_return = edge(setup.table, "basic")
    gains = {
        drill: (flawless_return - edge(setup.table, chart)) * (plan.bet_per_hour or 0.0)
        for drill, chart in errors.charts.items()
    }
    if setup.miscounts:
        many = max(setup.miscounts, _MANY_MISCOUNTS)
        cost_of_many = flawless_win - win_per_hour(flawless._replace(miscounts=many))
        gains[errors.counting_drill] = cost_of_many * setup.miscounts / many
    best_first = sorted(gains.items(), key=lambda item: -item[1])
    return ErrorCosts(flawless_win, {drill: gain for drill, gain in best_first if gain > 0})
