"""What `benchmarks.site` times, in the solver's worker and natively.

The worker is sent this file's text, so it imports nothing but Upcard.
"""

import time

from upcard import Rules
from upcard.analysis.planning.plans import Planner
from upcard.analysis.planning.request import read_requests
from upcard.sim.simulation import simulate
from upcard.solver.kernel.counts import shoe_without
from upcard.solver.opening import openings

SIX_DECKS = Rules(decks=6, insurance=False)


def whole_table(gone):
    """Milliseconds for the return, and the best move of every first hand against every upcard."""
    shoe, start = shoe_without(SIX_DECKS, gone), time.perf_counter()
    for opening in openings(SIX_DECKS, shoe):
        opening.best_moves()
    return (time.perf_counter() - start) * 1e3


def counting_rate(options, rounds):
    """Rounds a second."""
    run = simulate("vegas", rounds, seed=1, workers=1, raw=True, **options)
    return run.rounds / run.seconds


def default_plan(table):
    """Seconds."""
    start = time.perf_counter()
    Planner().plans(read_requests(table, bankroll=500))
    return time.perf_counter() - start
