from itertools import combinations_with_replacement
from math import log

import numpy as np
import pytest

from upcard.analysis.planning.request import read_requests
from upcard.analysis.planning.schedule import ScheduleSearch

ROUNDS = np.array([0.6, 0.17, 0.1, 0.06, 0.04, 0.03])
EDGES = np.array([-0.01, 0.002, 0.008, 0.013, 0.02, 0.03])
TALLIES = np.stack([ROUNDS, ROUNDS * EDGES, ROUNDS * 1.3], axis=1)[None]


@pytest.mark.parametrize(
    ("least", "most", "chip", "steps", "spread"),
    [(25, 400, 25, 5, 12), (25, 400, 25, 2, 12), (10, 90, 5, 3, 6), (15, 300, 25, 4, 8)],
)
def test_the_search_finds_what_trying_every_schedule_finds(least, most, chip, steps, spread):
    amounts = [bet for bet in range(chip, most + 1, chip) if bet >= least]
    every = np.array([*combinations_with_replacement(amounts, len(ROUNDS))], float)
    every = every[every[:, -1] <= spread * every[:, 0]]
    every = every[np.count_nonzero(np.diff(every), axis=1) < steps]
    means = every @ (ROUNDS * EDGES)
    every, means = every[means > 0], means[means > 0]
    needs = -log(0.05) * (every**2 @ (ROUNDS * 1.3)) / (2 * means)
    options = {"min_bet": least, "max_bet": most, "chip": chip, "steps": steps, "spread": spread}
    (request,) = read_requests("vegas", **options)
    search = ScheduleSearch(request, ROUNDS > 0, TALLIES, TALLIES)
    assert search.safest().bankroll_needed == pytest.approx(needs.min())
    assert search.best(0.99 * needs.min()) is None
    for bankroll in needs.min() * np.array([1.001, 1.03, 1.1, 1.2, 1.35, 1.5, 2, 3, 100]):
        found = search.best(bankroll)
        assert found.dollars.tolist() in every.tolist()
        assert found.dollars @ (ROUNDS * EDGES) == pytest.approx(means[needs <= bankroll].max())


def test_no_bets_are_found_where_every_count_loses():
    losing = TALLIES * [1, 0, 1] - [0, 0.001, 0]
    search = ScheduleSearch(read_requests("vegas", count="hilo")[0], ROUNDS > 0, losing, losing)
    assert (search.safest(), search.best(10**6)) == (None, None)
