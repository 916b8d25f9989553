"""Making plans: simulate each table, settle the bets, and play the trips out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import ceil, exp, expm1, inf, log
from typing import Any

from upcard.analysis.planning.comparison import ranked
from upcard.analysis.planning.plan import ErrorCosts, Estimate, Hourly, Plan
from upcard.analysis.planning.request import (
    BadFields,
    MeasuredErrors,
    PlanRequest,
    Setup,
    read_requests,
)
from upcard.analysis.planning.schedule import ScheduleSearch
from upcard.analysis.planning.simulated import (
    bets_of,
    dollars_by_count,
    estimate_of,
    figures_for,
    simulate_setup,
    split_rounds,
)
from upcard.analysis.planning.trips.playing import Trips, trip_count
from upcard.analysis.planning.trips.summary import summarise_trips, with_side_bets
from upcard.counting import IndexPlay
from upcard.sim.figures import Floats
from upcard.sim.money import bank_limit
from upcard.sim.options import OnProgress, no_progress, split_progress
from upcard.sim.result import Simulation
from upcard.solver.answers import returns_for
from upcard.tables import TableLike

_SIDE_BET_TRIPS, _SIDE_BET_ROUNDS = 250, 4000  # for measuring how side bets swing with the hands


# A few miscounts cost less than a simulation's error. Their cost is about in proportion to their
# number, so it is measured for this many in 100 rounds, and scaled down.
_MANY_MISCOUNTS = 50.0


class Planner:
    """Makes plans, and keeps what it last simulated, so that other stakes are answered at once."""

    def __init__(self) -> None:
        # These are lists, as a user's own chart or indices may not be hashable.
        self._simulated: list[tuple[Setup, Simulation]] = []
        self._earlier: list[tuple[Setup, Simulation]] = []  # dropped unless they serve again

    def plans(
        self,
        requests: Sequence[PlanRequest],
        progress: OnProgress = no_progress,
        *,
        with_trips: bool = True,
    ) -> list[Plan]:
        """A plan for each request, the best first. Progress is told in trips."""
        total = sum(map(trip_count, requests))
        self._earlier, self._simulated = self._simulated, []

        def tell_in_trips(done: int, of: int) -> object:
            return progress(total * done // of, total)

        plans = []
        at_each_table = split_progress(tell_in_trips, [1] * len(requests))
        for request, at_table in zip(requests, at_each_table, strict=True):
            simulating, playing = split_progress(at_table, [1, 2])
            simulation = self._simulation(request.setup, simulating)
            plan = _plan_bets(request, simulation)
            if with_trips and plan.bets:
                plan = self._finish(plan, simulation, playing)
            plans.append(plan)
        self._earlier = []
        return ranked(plans)

    def _simulation(self, setup: Setup, progress: OnProgress) -> Simulation:
        """The simulation of this setup: one that is kept, or else a new one."""
        kept = (it for its_setup, it in self._simulated + self._earlier if its_setup == setup)
        simulation = next(kept, None) or simulate_setup(setup, progress)
        self._simulated.append((setup, simulation))
        return simulation

    def _finish(self, plan: Plan, simulation: Simulation, progress: OnProgress) -> Plan:
        """Adds all that takes time: the trips, and what side bets and errors do to the plan."""
        request = plan.request
        if request.sides:
            without, progress = split_progress(progress, [1, 1])
            plain = _plan_bets(replace(request, sides=()), simulation)
            plan = replace(plan, without_sides=_with_trips(plain, simulation, without))
        if request.errors:
            pricing, progress = split_progress(progress, [1, 1])
            plan = replace(plan, error_costs=self._price_errors(plan, request.errors, pricing))
        return _with_fresh_shoe_return(_with_trips(plan, simulation, progress))

    def _price_errors(self, plan: Plan, errors: MeasuredErrors, progress: OnProgress) -> ErrorCosts:
        """What a flawless player would win with the plan's bets, and what each drill would gain."""
        from upcard.solver.study import edge

        own = plan.request.setup
        flawless = own._replace(chart=None, miscounts=0.0)
        flawless_win = self._win_per_hour(plan, flawless, progress)
        flawless_return = edge(own.table, "basic")
        gains = {
            drill: (flawless_return - edge(own.table, chart)) * (plan.bet_per_hour or 0.0)
            for drill, chart in errors.charts.items()
        }
        if own.miscounts:
            many = max(own.miscounts, _MANY_MISCOUNTS)
            with_many = self._win_per_hour(plan, flawless._replace(miscounts=many), progress)
            gains[errors.counting_drill] = (flawless_win - with_many) * own.miscounts / many
        best_first = sorted(gains.items(), key=lambda item: -item[1])
        return ErrorCosts(flawless_win, {drill: gain for drill, gain in best_first if gain > 0})

    def _win_per_hour(self, plan: Plan, setup: Setup, progress: OnProgress) -> Estimate:
        """What the plan's bets win with another setup."""
        if setup != plan.request.setup:
            request = replace(plan.request, setup=setup, bets=plan.bets)
            plan = _plan_bets(request, self._simulation(setup, progress))
        assert plan.win_per_hour is not None
        return plan.win_per_hour


def play_worths(plan: Plan) -> Mapping[IndexPlay, float]:
    """The dollars a round that each index play adds, with no errors. The most valuable is first."""
    from upcard.analysis.indices.generate import rank_plays

    setup, bets = plan.request.setup, plan.bets or plan.safest_bets
    if not (bets and plan.count and plan.index_plays):
        return {}
    ramp, rules = setup.ramp_of(bets), plan.table.rules
    return rank_plays(plan.index_plays, rules, plan.count, ramp, setup.fewest_spots, setup.others)


def hourly_figures(table: TableLike, **options: Any) -> Hourly:
    """The win and its deviation for an hour of this way of playing, with cash for every move.

    The options are a plan's. No trips are played. A counter must give the `bets`.
    """
    (request,) = read_requests(table, **options)
    if request.bets is None:
        raise BadFields({"bets": 'Say what is bet at each count, like --bets "0:25,2:100".'})
    if request.progression != "flat":
        raise BadFields({"progression": "A progression's bets depend on the cash in hand."})
    plan = _plan_bets(request, simulate_setup(request.setup, no_progress))
    assert plan.win_per_hour is not None and plan.sd_per_hour is not None
    return Hourly(plan.win_per_hour, plan.sd_per_hour)


def _plan_bets(request: PlanRequest, simulation: Simulation) -> Plan:
    """The plan with its bets and their figures, but with no trips yet."""
    assert simulation.game
    flat = simulation.figures.advantage
    plan = Plan(
        request,
        simulation.game.strategy.chart,
        tuple(play for play in simulation.indices if play.comes_up(request.table.rules)),
        flat_return=estimate_of(flat) if flat else Estimate(0),
        notes=simulation.remarks,
    )
    if request.bets is None:
        return _with_best_bets(plan, simulation)
    dollars = dollars_by_count(request.setup, request.bets, simulation.counts)
    return _with_bets(plan, simulation, dollars)


def _with_best_bets(plan: Plan, simulation: Simulation) -> Plan:
    """Adds the bets that win most within the risk, or with no bankroll those that need least."""
    request = plan.request
    chosen_on, scored_on = split_rounds(simulation)
    played = [*map(request.setup.plays_at, simulation.counts)]
    search = ScheduleSearch(request, played, chosen_on.tallies, scored_on.tallies)
    if request.bankroll and (best := search.best(request.bankroll)):
        found = _with_bets(plan, scored_on, best.dollars)
        if found.bankroll_needed:
            return found
    safest = search.safest()
    if not safest:
        return plan
    found = _with_bets(plan, scored_on, safest.dollars)
    if not found.bankroll_needed:  # they are not shown to win
        return plan
    # This is the figure that the search goes by, so it is enough when it is asked again.
    needed = Estimate(ceil(safest.bankroll_needed), found.bankroll_needed.stderr)
    if request.bankroll is None:
        return replace(found, bankroll_needed=needed, safest_bets=found.bets)
    if request.bankroll >= safest.bankroll_needed:
        return found
    return replace(plan, bankroll_needed=needed, safest_bets=found.bets)


def _with_bets(plan: Plan, simulation: Simulation, dollars: Floats) -> Plan:
    """Adds these bets, and what they do with cash for every move."""
    request, figures = plan.request, figures_for(simulation, dollars)
    assert figures.win_per_hour and figures.sd_per_hour  # the bets are in dollars
    hourly = Hourly(estimate_of(figures.win_per_hour), estimate_of(figures.sd_per_hour))
    if request.sides:
        long_trips = replace(request, hours=_SIDE_BET_ROUNDS / request.setup.rounds_per_hour)
        trips = Trips(long_trips, simulation, dollars, _SIDE_BET_TRIPS)
        hourly = with_side_bets(request, trips.play(inf, no_progress), hourly)
    elif figures.n0 and figures.score and hourly.win_per_hour.sign > 0:
        plan = replace(plan, n0=estimate_of(figures.n0), score=estimate_of(figures.score))
    advantage = figures.advantage.value if figures.advantage else 0.0
    return replace(
        plan,
        bets=bets_of(request.setup, dollars, simulation.counts),
        win_per_hour=hourly.win_per_hour,
        sd_per_hour=hourly.sd_per_hour,
        bet_per_hour=figures.win_per_hour.value / advantage if advantage else None,
        risk_of_ruin=_risk_of_ruin(request, hourly, request.bankroll),
        bankroll_needed=_bankroll_needed(hourly, request.risk),
    )


def _with_trips(plan: Plan, simulation: Simulation, progress: OnProgress) -> Plan:
    """Plays the trips out, first finding how much to bring if no bankroll was given."""
    request = plan.request
    assert plan.bets and plan.win_per_hour is not None and plan.sd_per_hour is not None
    if request.bets is None:
        _, simulation = split_rounds(simulation)
    dollars = dollars_by_count(request.setup, plan.bets, simulation.counts)
    trips = Trips(request, simulation, dollars, trip_count(request))
    if request.bankroll:
        played = trips.play(request.bankroll, progress)
    else:
        played, error = trips.play_with_least_bankroll(progress)
        if played.bankroll >= bank_limit(request.table.house):
            raise BadFields({"bet": "No bankroll under the bank's limit is that safe. Bet less."})
        ruin = _risk_of_ruin(request, Hourly(plan.win_per_hour, plan.sd_per_hour), played.bankroll)
        plan = replace(plan, trip_bankroll=Estimate(played.bankroll, error), risk_of_ruin=ruin)
    advantage = figures_for(simulation, dollars).advantage
    trip = summarise_trips(request, played, estimate_of(advantage).stderr if advantage else 0.0)
    if request.progression == "flat":
        return replace(plan, trip=trip)
    # A progression's bets depend on the cash, so only trips can tell what an hour brings.
    is_doomed = plan.flat_return.sign < 0 and bank_limit(request.table.house) == inf
    return replace(
        plan,
        trip=trip,
        win_per_hour=trip.hourly.win_per_hour,
        sd_per_hour=trip.hourly.sd_per_hour,
        risk_of_ruin=Estimate(1.0) if is_doomed else None,
        bankroll_needed=None,
        n0=None,
        score=None,
    )


def _with_fresh_shoe_return(plan: Plan) -> Plan:
    """Adds the exact return that lists of tables give, if the plan is played as that one is."""
    rules = plan.table.rules
    if plan.count or plan.request.setup.chart is not None:
        return plan
    exact = returns_for(rules).basic
    flat_return = plan.flat_return if rules.cut else Estimate(exact)
    return replace(plan, fresh_shoe_return=exact, flat_return=flat_return)


def _risk_of_ruin(request: PlanRequest, hourly: Hourly, bankroll: float | None) -> Estimate | None:
    """The chance of losing the bankroll, playing for ever or until the bank is broken."""
    win, sd = hourly
    if bankroll is None:
        return None
    if not sd:  # no bet is ever made
        return Estimate(0.0)
    bank = bank_limit(request.table.house)

    def risk_at(mean: float) -> float:
        rate = 2 * abs(mean) / sd**2
        if bank == inf:
            return exp(-rate * bankroll) if mean > 0 else 1.0
        if not rate:
            return 1 - bankroll / bank
        risk_if_losing = expm1(-rate * (bank - bankroll)) / expm1(-rate * bank)
        return risk_if_losing * exp(-rate * bankroll) if mean > 0 else risk_if_losing

    return Estimate(risk_at(win), (risk_at(win - win.stderr) - risk_at(win + win.stderr)) / 2)


def _bankroll_needed(hourly: Hourly, risk: float) -> Estimate | None:
    """The bankroll for this risk of ruin, playing for ever. None unless the bets surely win."""
    win, sd = hourly
    if win.sign <= 0:
        return None
    needed = -log(risk) * sd**2 / (2 * win)
    return Estimate(needed, needed * win.stderr / win)
