"""Making plans: simulate each table, settle the bets, and play the trips out."""

from dataclasses import replace
from math import inf, sqrt

import numpy as np

from upcard.analysis.planning.differences import differences
from upcard.analysis.planning.plan import Estimate, Plan
from upcard.analysis.planning.request import PlanRequest
from upcard.analysis.planning.schedule import bankroll_needed, best_schedule, bets_of
from upcard.analysis.planning.trips import play_trips
from upcard.sim.best_ramp import halves
from upcard.sim.figures import Figure, Floats, Performance, performance
from upcard.sim.options import OnProgress
from upcard.sim.result import Simulation
from upcard.sim.simulation import Stopped, simulate
from upcard.tables import Table

_FLAT_ROUNDS, _COUNTED_ROUNDS = 2e6, 1.2e7  # with one spot in play
_SIMULATING = 0.25  # of the work at a table


def make_plans(request: PlanRequest, progress: OnProgress = lambda done, total: None) -> list[Plan]:
    """One for each table, the best first."""

    def part(start: float, share: float) -> OnProgress:
        """Progress is told in trips, though a table's first share of it goes on simulating."""
        trips, tables = request.trips, len(request.tables)
        return lambda done, total: progress(
            int(trips * (start + share * done / total)), trips * tables
        )

    plans = []
    for number, table in enumerate(request.tables):
        result = _simulate(request, table, part(number, _SIMULATING))
        plans.append(_plan(request, table, result, part(number + _SIMULATING, 1 - _SIMULATING)))
    best, *rest = sorted(plans, key=_rank, reverse=True)
    counting = request.count is not None
    return [
        best,
        *(
            replace(p, differences=differences(p.table, best.table, counting=counting))
            for p in rest
        ),
    ]


def _simulate(request: PlanRequest, table: Table, progress: OnProgress) -> Simulation:
    rounds = _COUNTED_ROUNDS if request.count else _FLAT_ROUNDS
    try:
        return simulate(
            table,
            round(rounds / sqrt(request.spots + request.others)),
            seed=request.seed,
            spots=request.spots,
            others=request.others,
            count=request.count,
            indices=request.indices,
            unit=1,
            bankroll=request.bankroll,
            rounds_per_hour=request.rounds_per_hour,
            progress=progress,
        )
    except Stopped:  # half a plan is of no use
        raise KeyboardInterrupt from None


def _plan(request: PlanRequest, table: Table, result: Simulation, progress: OnProgress) -> Plan:
    flat = result.figures.ev.times(1 / request.spots)
    plan = Plan(request, table, result.indices, _estimate(flat), notes=result.remarks)
    tallies, luck = result.tallies, result.luck
    if request.count and not request.bets:
        dollars, keeps_to_risk = best_schedule(request, table.house, tallies, result.counts)
        tallies, luck = halves(tallies)[1], None if luck is None else halves(luck)[1]
    else:
        dollars, keeps_to_risk = _given_bets(request, result), True
    figures, bets = (
        performance(tallies, dollars, result.stakes, luck),
        bets_of(dollars, result.counts),
    )
    win, needed = _estimate(figures.win_per_hour), _bankroll_needed(request, figures)
    if request.count and not request.bets and not (keeps_to_risk and win.sign > 0):
        return replace(plan, bankroll_needed=needed, safest_bets=bets if needed else None)
    assert result.game
    trip = play_trips(request, table, result.game, dollars, progress)
    plan = replace(plan, bets=bets, trip=trip)
    if request.progression != "flat":  # its bets hang on the cash, so only trips can tell
        ruin = Estimate(1.0) if plan.flat_return.sign < 0 else None
        return replace(
            plan, win_per_hour=trip.win_per_hour, sd_per_hour=trip.sd_per_hour, risk_of_ruin=ruin
        )
    return replace(
        plan,
        win_per_hour=win,
        sd_per_hour=_estimate(figures.sd_per_hour),
        risk_of_ruin=_estimate(figures.risk_of_ruin),
        bankroll_needed=needed,
    )


def _given_bets(request: PlanRequest, result: Simulation) -> Floats:
    counts = np.array(result.counts)
    dollars = np.full(len(counts), request.bets[0].dollars if request.bets else request.bet, float)
    for count, bet in request.bets or ():
        dollars[counts >= count] = bet
    if request.sit_out_below is not None:
        dollars[counts < request.sit_out_below] = 0
    return dollars.clip(max=result.limits[1])


def _bankroll_needed(request: PlanRequest, figures: Performance) -> Estimate | None:
    """None unless the bets are shown to win."""
    mean = _estimate(figures.ev)
    if mean.sign <= 0:
        return None
    needed = float(bankroll_needed(mean, figures.sd.value**2, request.risk))
    return Estimate(needed, needed * mean.stderr / mean)


def _rank(plan: Plan) -> tuple[float, float, float]:
    win = plan.merit
    return -inf if win is None else win, -(plan.bankroll_needed or inf), plan.flat_return


def _estimate(figure: Figure) -> Estimate:
    return Estimate(figure.value, figure.stderr or 0.0)
