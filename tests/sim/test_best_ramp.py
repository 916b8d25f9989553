"""The best ramp: the highest SCORE, within the table's limits, and only if it is shown to win."""

from dataclasses import replace
from itertools import combinations_with_replacement

import numpy as np
import pytest

from upcard import load_table
from upcard.counting import parse_ramp
from upcard.reports.sim.data import sim_data
from upcard.reports.sim.text import sim_text
from upcard.sim.best_ramp import best_units
from upcard.sim.money import bet_limits
from upcard.sim.simulation import simulate

pytestmark = pytest.mark.usefixtures("solved_once")

RAMP = "1:2,2:4,3:8,4:12"


@pytest.fixture(scope="module")
def counted():
    return simulate("vegas", 5e6, seed=1, ramp=RAMP, indices="i18")


def at(result, keys="", bankroll=10_000, **changes):
    """The same rounds, with other limits or money."""
    return replace(result, table=load_table("vegas", keys.split()), bankroll=bankroll, **changes)


def words_of(result):
    return " ".join(sim_text(result).split())


def test_it_beats_others_and_is_sized_by_kelly(counted):
    best = counted.best
    assert (best.ramp.units(-5), best.ramp.units(8)) == (1, 12)
    for other in [RAMP, "1:12", "2:6,4:12", "1:2,2:3,3:4,4:6,5:8,6:12"]:
        assert best.figures.score.value >= counted.with_ramp(parse_ramp(other)).score.value
    assert best.figures.risk_of_ruin.value == pytest.approx(np.exp(-2), abs=0.03)


def test_it_is_the_best_of_all_rising_ramps():
    rounds = np.array([60, 20, 10, 5, 3, 2.0])
    won, squares = rounds * [-0.004, 0.003, 0.012, 0.009, 0.02, 0.03], rounds * 1.3
    tallies = np.stack([rounds, won, squares], axis=1)[None].repeat(4, axis=0)
    ramps = np.array(list(combinations_with_replacement(range(1, 9), 6)))
    best = ramps[(ramps @ won / np.sqrt(ramps**2 @ squares)).argmax()]
    assert best_units(tallies, rounds > 0, 8).tolist() == best.tolist()


@pytest.mark.parametrize("bankroll", [1, 500, 10_000, 100_000, 10**9])
@pytest.mark.parametrize(
    "keys", ["", "min_bet=25", "min_bet=7.50 max_bet=100", "min_bet=100", "max_bet=none"]
)
def test_every_bet_lies_within_the_limits(counted, keys, bankroll):
    result = at(counted, keys, bankroll)
    bets = [result.best.unit * result.best.ramp.units(count) for count in range(-120, 120)]
    least, most = bet_limits(result.table.house)
    assert least <= min(bets) < max(bets) <= most


def test_the_risk_that_the_limits_bring_is_said(counted):
    high = at(counted, "min_bet=25")
    risk = high.best.figures.risk_of_ruin.value
    assert (high.best.unit, risk > 0.4) == (25, True)
    assert f"for ever, the risk of losing the bankroll is {risk:.1%}" in words_of(high)
    assert "maximum of $500 holds" in words_of(at(counted, bankroll=100_000))
    assert "no room for a spread of 1 to 12" in words_of(at(counted, "min_bet=100"))


@pytest.mark.parametrize("ramp", ["0:0,1:2", "-3:1,-1:0,1:2", "-3:1,-1:0,1:1x2"])
def test_it_sits_out_where_the_player_does(counted, ramp):
    result = at(counted, ramp=parse_ramp(ramp))
    best = parse_ramp(str(result.best.ramp))
    assert all((best.units(n) > 0) is (result.ramp.units(n) > 0) for n in result.counts)


def test_there_is_none_without_room_to_spread(counted):
    assert at(counted, spread=1).best is at(counted, "min_bet=300").best is None


def test_a_gain_within_its_error_is_not_recommended():
    runs = [simulate("single", 3e5, seed=n, count="hilo", spread=4, raw=True) for n in range(10)]
    assert [sim_data(run)["best_ramp"] for run in runs] == [None] * len(runs)
    assert "none can be shown to win" in words_of(runs[0])
    assert "Risk of ruin, playing for ever" in words_of(runs[0])
