"""A setup, simulated once. Bets never change the cards, so it serves for any bets."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from math import sqrt

import numpy as np

from upcard.analysis.indices.kept import generate_plays, kept_plays
from upcard.analysis.planning.plan import Estimate
from upcard.analysis.planning.reading import Bet
from upcard.analysis.planning.request import Setup
from upcard.sim.figures import Figure, Floats, Performance, performance
from upcard.sim.game import counts_at
from upcard.sim.money import bet_limits
from upcard.sim.options import OnProgress, split_progress
from upcard.sim.result import Simulation
from upcard.sim.simulation import Stopped, simulate
from upcard.strategy.function import Tabulated

_FLAT_ROUNDS, _COUNTED_ROUNDS = 2.5e6, 7e6  # alone with the dealer; a fuller table takes fewer
_PRECISION = 0.015  # of the win, so that two standard errors are 3%
_LEAST_LENGTHENING, _MOST_LENGTHENING = 1.2, 5  # times the usual rounds, to reach that precision
_OTHER_SEED = 2**63  # the seed's top bit is flipped for any further rounds
_CHOOSING_SHARE = 3  # one batch of rounds in this many is for choosing the bets


def simulate_setup(setup: Setup, progress: OnProgress) -> Simulation:
    """Plays enough rounds to know the win well. A game that is nearly even takes more."""
    rules, chart, indices = setup.table.rules, setup.chart, setup.indices
    if setup.count and callable(chart):
        chart = Tabulated(chart, rules, counts_at(rules, setup.count))
    if setup.count and isinstance(indices, str) and indices == "auto":
        # A function that plays by the count has its own index plays, which no others overrule.
        has_own_plays = isinstance(chart, Tabulated) and chart.goes_by_count
        indices = () if has_own_plays else kept_plays(rules, setup.count)
        if indices is None:
            generating, progress = split_progress(progress, [3, 1])
            indices = generate_plays(rules, setup.count, generating)
    run = partial(
        simulate,
        setup.table,
        spots=setup.fewest_spots,
        others=setup.others,
        chart=chart,
        count=setup.count,
        indices=indices,
        ramp=setup.flat_ramp if setup.count else None,
        miscounts=setup.miscounts or None,
        rounds_per_hour=setup.rounds_per_hour,
    )
    rounds = _COUNTED_ROUNDS if setup.count else _FLAT_ROUNDS
    rounds /= sqrt(setup.most_spots + setup.others)
    at_first, later = split_progress(progress, [2, 1])
    try:
        first = run(round(rounds), seed=setup.seed, progress=at_first)
        lengthening = min((_relative_error(first) / _PRECISION) ** 2, _MOST_LENGTHENING)
        if lengthening < _LEAST_LENGTHENING:
            return first
        more = run(round(rounds * (lengthening - 1)), seed=setup.seed ^ _OTHER_SEED, progress=later)
    except Stopped:  # half a plan is of no use
        raise KeyboardInterrupt from None
    assert first.luck is not None and more.luck is not None
    return replace(
        first,
        tallies=np.concatenate([first.tallies, more.tallies]),
        luck=np.concatenate([first.luck, more.luck]),
    )


def _relative_error(simulation: Simulation) -> float:
    """The win's standard error over the win, for a flat bet or for a counter's best bets.

    It is 0 if no bets win.
    """
    if not simulation.count:
        ev = simulation.figures.ev
    elif simulation.best:
        ev = simulation.best.figures.ev
    else:
        return 0.0
    return (ev.stderr or 0.0) / abs(ev.value or 1)


def split_rounds(simulation: Simulation) -> tuple[Simulation, Simulation]:
    """Two runs that share no shoe: one to choose bets on, and a longer one to score them on."""
    assert simulation.luck is not None
    chooses = np.arange(len(simulation.tallies), dtype=np.int64) % _CHOOSING_SHARE == 0
    chosen_on, scored_on = (
        replace(simulation, tallies=simulation.tallies[batches], luck=simulation.luck[batches])
        for batches in (chooses, ~chooses)
    )
    return chosen_on, scored_on


def dollars_by_count(setup: Setup, bets: Sequence[Bet], counts: range) -> Floats:
    """The bet on each spot at each of the counts, cut to the table's greatest."""
    ramp, (_, most) = setup.ramp_of(bets), bet_limits(setup.table.house)
    return np.array([min(ramp.units(count), most) for count in counts], np.float64)


def bets_of(setup: Setup, dollars: Floats, counts: range) -> list[Bet]:
    """The schedule that has these dollars at these counts.

    Each bet is listed at the count where it starts, but the lowest at the count where it ends.
    """
    each_count = [
        Bet(count, bet, setup.spots_at(count))
        for count, bet in zip(counts, dollars.tolist(), strict=True)
        if not setup.flat_ramp.leaves(count)
    ]
    lowest, *higher = (
        list(alike) for _, alike in groupby(each_count, lambda bet: (bet.dollars, bet.spots))
    )
    first = lowest[-1] if higher else lowest[0]._replace(count=0)
    return [first, *(alike[0] for alike in higher)]


def figures_for(simulation: Simulation, dollars: Floats) -> Performance:
    """How these bets do over the simulated rounds, with a dollar as the unit."""
    stakes = simulation.stakes._replace(unit=1.0)
    return performance(simulation.tallies, dollars, stakes, simulation.luck)


def estimate_of(figure: Figure) -> Estimate:
    return Estimate(figure.value, figure.stderr or 0.0)
