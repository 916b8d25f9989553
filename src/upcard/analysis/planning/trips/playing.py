"""Playing a set of trips on every core, and finding how much to bring."""

from bisect import bisect_left
from collections.abc import Callable
from functools import lru_cache
from math import ceil, hypot, inf, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.analysis.planning.plan import Estimate
from upcard.analysis.planning.request import PlanRequest
from upcard.analysis.planning.trips import kernel
from upcard.analysis.planning.trips.arrays import trip_arrays
from upcard.analysis.planning.trips.kernel import Floats, Limits, Results, Scratch
from upcard.engine.money import DOLLAR
from upcard.jit.threads import cores, thread_pool
from upcard.sim.money import bet_limits
from upcard.sim.options import OnProgress, no_progress
from upcard.sim.result import Simulation
from upcard.sim.stepper.shoe import new_state

# A usual visit gets 8,500 trips, whose chances have an error of about a third of a point.
_MOST_TRIPS, _FEWEST_TRIPS = 40_000, 2_500
_USUAL_WORK = 16e6  # hands, in all the trips
_BROKE_TRIPS = 25  # so many should go broke at the risk asked, for it to be measured
_BETS_TO_SPARE = 3  # about what a trip needs beyond its greatest loss, for doubles and splits
_MARKS = 48  # moments of a trip at which the cash is noted
_CHUNK_WORK = 2**19  # hands that a thread plays between two reports of progress
_STREAM = 2**32  # of random numbers; it lies past the simulator's, which come from the same seed


class PlayedTrips(NamedTuple):
    """Trips that began with this bankroll, in dollars. Their results are in cents."""

    bankroll: float
    results: Results

    def went_broke(self, request: PlanRequest) -> NDArray[np.bool]:
        cash = _cents(self.bankroll) + self.results.totals[:, kernel.GAIN]
        return cash < request.table.house.min_bet

    def chance(self, happened: NDArray[np.bool], result_error: float = 0.0) -> Estimate:
        """The chance of what happened on these trips, allowing for how lucky they were in all.

        Luck averages 0, so it serves as a control variate, which is worth twice the trips.
        `result_error` is that of the average result, in dollars, from which luck is measured.
        """
        totals = self.results.totals
        on_hands = totals[:, kernel.GAIN] - totals[:, kernel.SIDE_NET]
        luck = (on_hands - totals[:, kernel.EXPECTED] - totals[:, kernel.SHORT_OF_CASH]) / DOLLAR
        outcomes = np.where(happened, 1.0, 0.0)
        slope = (outcomes * (luck - luck.mean())).mean() / (luck.var() or 1)
        chances = outcomes - slope * luck
        error = hypot(chances.std(ddof=1) / sqrt(len(luck)), slope * result_error)
        return Estimate(float(chances.mean().clip(0, 1)), error)


def trip_count(request: PlanRequest) -> int:
    """How many trips are played out for a request."""
    wanted = max(_USUAL_WORK / _trip_work(request), _FEWEST_TRIPS, _BROKE_TRIPS / request.risk)
    return min(_MOST_TRIPS, round(round(wanted, -2)))


def _trip_work(request: PlanRequest) -> float:
    """The time that a trip takes, in hands. The dealer's takes a little longer than a spot's."""
    return request.rounds * (request.setup.fewest_spots + request.setup.others + 1.5)


class Trips:
    """A set of trips. Each has its own seed, so it is dealt the same whatever the bankroll."""

    def __init__(
        self, request: PlanRequest, simulation: Simulation, dollars: Floats, trips: int
    ) -> None:
        self._request, self._counts = request, simulation.counts
        self._arrays = trip_arrays(request, simulation, dollars)
        self._least_bet = float(dollars[dollars > 0].min())
        source = np.random.SFC64(np.random.SeedSequence(request.setup.seed, spawn_key=(_STREAM,)))
        self._seeds = source.random_raw((trips, 4)).view(np.int64)
        self._marks = np.unique(np.linspace(0, request.rounds, _MARKS + 1).round())

    def play(self, bankroll: float, progress: OnProgress) -> PlayedTrips:
        """Plays every trip. An infinite `bankroll` has cash for every move, and no goal."""
        return PlayedTrips(bankroll, self._play(self._seeds, bankroll, progress))

    def play_with_least_bankroll(self, progress: OnProgress) -> tuple[PlayedTrips, float]:
        """Finds the least bankroll, in whole bets, that goes broke within the risk asked.

        Returns the trips as they go with it, and its standard error.
        """
        request, bet = self._request, self._least_bet
        unlimited = self.play(inf, progress).results
        needs = unlimited.totals[:, kernel.CASH_NEEDED] / DOLLAR

        @lru_cache(2)
        def with_bankroll_of(bets: int) -> PlayedTrips:
            progress(len(needs), len(needs))  # a chance to be stopped
            return self._replay(unlimited, round(bets * bet, 2))

        def is_enough(bets: int) -> bool:
            played = with_bankroll_of(bets)
            return played.chance(played.went_broke(request)) <= request.risk

        # Only a trip that needs more than the bankroll can go broke, and most of those do.
        guess = ceil(np.quantile(needs, 1 - request.risk) / bet) - _BETS_TO_SPARE
        best = with_bankroll_of(_least_that_is_enough(is_enough, max(1, guess)))
        error = sqrt(request.risk * (1 - request.risk) / len(needs))
        low, high = np.quantile(needs, (1 - request.risk + np.array([-error, error])).clip(0, 1))
        return best, float(high - low) / 2

    def _replay(self, unlimited: Results, bankroll: float) -> PlayedTrips:
        """Plays again only those trips that this bankroll could change."""
        totals, paths = unlimited.totals.copy(), unlimited.paths.copy()
        limits = self._limits(bankroll)
        changes = totals[:, kernel.CASH_NEEDED] > limits.bankroll
        changes |= totals[:, kernel.PEAK] >= limits.goal
        _, totals[changes], paths[changes] = self._play(self._seeds[changes], bankroll, no_progress)
        return PlayedTrips(bankroll, Results(self._marks, totals, paths))

    def _play(self, seeds: NDArray[np.int64], bankroll: float, progress: OnProgress) -> Results:
        totals = np.zeros((len(seeds), kernel.COLUMNS))
        paths = np.zeros((len(seeds), len(self._marks)), np.float32)
        limits, size = self._limits(bankroll), ceil(_CHUNK_WORK / _trip_work(self._request))

        def play_chunk(first: int) -> int:
            chunk = slice(first, first + size)
            table, replay = self._scratch(), self._scratch()
            results = Results(self._marks, totals[chunk], paths[chunk])
            kernel.play_trips(self._arrays, limits, seeds[chunk], table, replay, results)
            return min(first + size, len(seeds))

        pool = thread_pool(cores())
        try:
            for done in pool.map(play_chunk, range(0, len(seeds), size)):
                progress(done, len(seeds))
        finally:
            pool.shutdown(cancel_futures=True)
        return Results(self._marks, totals, paths)

    def _scratch(self) -> Scratch:
        return Scratch(new_state(np.zeros(4, np.uint64)), self._arrays.full_shoe.copy())

    def _limits(self, bankroll: float) -> Limits:
        request, flat_ramp = self._request, self._request.setup.flat_ramp
        least, most = bet_limits(request.table.house)
        goal = request.goal - bankroll if request.goal and bankroll < inf else inf
        return Limits(
            bankroll=_cents(bankroll),
            goal=_cents(goal),
            least=_cents(least),
            most=_cents(most),
            rounds=request.rounds,
            others=request.setup.others,
            leave_below=sum(map(flat_ramp.leaves, self._counts)),
            walk=flat_ramp.walk,
        )


def _least_that_is_enough(is_enough: Callable[[int], bool], guess: int) -> int:
    """The least whole number from 1 up that is enough, found by widening steps from a guess."""
    too_few, enough, step = guess - 1, guess, 1
    while not is_enough(enough):
        too_few, enough, step = enough, enough + step, 2 * step
    if enough == guess:
        while too_few and is_enough(too_few):
            too_few, enough, step = max(0, too_few - step), too_few, 2 * step
    return too_few + 1 + bisect_left(range(too_few + 1, enough), True, key=is_enough)


def _cents(dollars: float) -> float:
    """The amount in whole cents. It is a float, because it may be infinite."""
    return float(np.rint(dollars * DOLLAR))
