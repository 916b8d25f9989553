"""What `benchmarks.site` times, in the solver's worker and natively.

The worker is sent this file's text, so it imports nothing but Upcard.
"""

import time

from upcard.analysis.planning.planner import Planner
from upcard.analysis.planning.request import read_requests
from upcard.sim.simulation import simulate


def counting_rate(options, rounds):
    """Rounds a second."""
    run = simulate("vegas", rounds, seed=1, workers=1, raw=True, **options)
    return run.rounds / run.seconds


def default_plan(table):
    """Seconds."""
    start = time.perf_counter()
    Planner().plans(read_requests(table, bankroll=500))
    return time.perf_counter() - start
