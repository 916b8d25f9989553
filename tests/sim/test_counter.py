"""A counter at work: side counts, leaving, spots by the count, errors, and a unit that fits."""

import shlex

import numpy as np
import pytest

from tests.support import reference
from upcard import BadInput
from upcard.counting import I18, CardCounter, Strategy, parse_ramp
from upcard.reports.sim.plot import sim_figure
from upcard.reports.sim.text import sim_text
from upcard.sim.simulation import simulate
from upcard.solver.study import basic_chart

pytestmark = pytest.mark.usefixtures("solved_once")

SPOTS = "1:2,2:2x3,3:2x6,4:2x9"


@pytest.mark.parametrize("row", reference("counter.csv"), ids=lambda row: row["options"])
def test_the_reference_figures(cli, row):
    options = shlex.split(row["options"])
    data = cli("sim", "vegas", *options, "--rounds", "1e7", "--seed", 1, "--json").json
    error = np.hypot(data["stderr"], float(row["stderr"]))
    assert data["ev"] == pytest.approx(float(row["ev"]), abs=3.5 * error)
    assert data["sd"] == pytest.approx(float(row["sd"]), rel=0.01)
    assert data["stderr"] < data["sd"] / 1e7**0.5 / 5  # the luck is out


def test_a_moved_start_moves_the_scale_and_nothing_else():
    usual = simulate("vegas", 1e5, seed=1, count="ko", ramp="-4:2,1:8", leave_below=-23)
    moved = simulate(
        "vegas", 1e5, seed=1, count="ko", start_count=0, ramp="16:2,21:8", leave_below=-3
    )
    assert (moved.ev, moved.sd) == pytest.approx((usual.ev, usual.sd))


def test_a_round_of_more_spots_takes_longer():
    result = simulate("vegas", 1e6, seed=1, ramp=SPOTS, others=2, unit=10)
    doubled = sum(row.frequency.value for row in result.by_count() if row.lowest >= 2)
    hourly = 105 / (1 + doubled / 4)  # five hands with the dealer's, in place of four
    assert result.rounds_per_hour == 105
    assert result.figures.win_per_hour.value == pytest.approx(10 * result.ev * hourly)
    assert result.figures.sd_per_hour.value == pytest.approx(10 * result.sd * hourly**0.5)
    bets = {row.lowest: row.frequency.value for row in result.by_count()}
    staked = sum(share * result.ramp.units(c) * result.ramp.spots(c) for c, share in bets.items())
    assert result.figures.average_bet.value == pytest.approx(staked)


def test_the_best_ramp_keeps_the_spots_and_the_leaving():
    result = simulate("vegas", 3e6, seed=1, ramp=SPOTS, leave_below=-1, walk=3)
    best = result.best.ramp
    assert (best.leave_below, best.walk) == (-1, 3)
    assert [best.spots(count) for count in range(-1, 5)] == [1, 1, 1, 2, 2, 2]
    assert result.with_ramp(parse_ramp(str(best))).ev == result.best.figures.ev
    with pytest.raises(BadInput, match="Simulate it afresh"):
        result.with_ramp(parse_ramp("3:2x4"))


def test_rounds_walked_are_dealt_and_not_played():
    result = simulate("vegas", 1e5, seed=1, leave_below=-1)
    assert result.figures.played.value == pytest.approx(1 - result.rounds_walked / 1e5)
    assert min(row.lowest for row in result.by_count()) == -1
    assert sum(row.rounds for row in result.by_count(0.01)) + result.rounds_walked == 1e5
    assert "below -1, for a fresh shoe 6 rounds away" in sim_text(result)


def test_a_player_leaves_and_takes_spots_as_the_kernel_does():
    options = {"seed": 1, "count": "hiopt1+aces", "ramp": SPOTS, "leave_below": 0, "decks": 1}
    slow = simulate(
        "vegas", 4000, player=CardCounter(Strategy(basic_chart("vegas"), I18)), **options
    )
    fast = simulate("vegas", 1e6, **options)
    assert slow.rounds == 4000
    for name in ("played", "average_bet"):
        value, error = getattr(slow.figures, name)
        assert value == pytest.approx(getattr(fast.figures, name).value, abs=3.5 * error)


@pytest.mark.parametrize(
    ("options", "unit"),
    [
        ({"ramp": "1:20"}, 25),
        ({"ramp": "1:40"}, 12),
        ({"ramp": "1:40", "unit": 12.5}, 12.5),
        ({"ramp": "1:0.1"}, 50),
        ({"min_bet": 100, "opening_bet": 100}, 100),
        ({"ramp": "1:3", "min_bet": 2.5, "max_bet": 7.75, "opening_bet": 5}, 2.58),
        ({"ramp": "1:1.5", "whole_dollar_bets": True}, 24),
    ],
)
def test_the_unit_fits_the_tables_limits(options, unit):
    result = simulate("vegas", 1000, seed=1, **options)
    assert result.unit == unit
    assert result.figures.win_per_100.value == pytest.approx(100 * unit * result.ev)


@pytest.mark.parametrize(
    ("options", "why"),
    [
        (("--ramp", "1:101"), "no unit makes bets of 1 to 101 units fit"),
        (("--ramp", "1:40", "--unit", 25), "a unit of $25 makes bets of $25 to $1,000"),
        (("--unit", 1), "a unit of $1 makes bets of $1."),
    ],
)
def test_bets_that_the_table_would_not_take_get_no_dollars(cli, options, why):
    command = "sim", "vegas", "--rounds", 1000, "--seed", 1, *options
    data = cli(*command, "--json").json
    in_dollars = "win_per_100", "win_per_hour", "sd_per_hour", "risk_of_ruin"
    assert [data[key] for key in in_dollars] == [None] * 4
    assert data["sd"] > 1
    assert why in data["notes"][0]
    assert "$5 to $500" in " ".join(cli(*command).out.split())


def test_without_dollars_the_plot_is_in_units():
    figure = sim_figure(simulate("vegas", 1000, seed=1, ramp="1:101"))
    assert figure.axes[-1].get_xlabel() == "Rounds"
