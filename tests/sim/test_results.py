"""Simulated figures against exact and published ones, and their error bars."""

from dataclasses import replace

import numpy as np
import pytest

from tests.support import reference
from upcard import BadInput, Move, load_table
from upcard.counting import parse_ramp
from upcard.reports.sim.data import sim_data
from upcard.reports.sim.text import sim_text
from upcard.sim.chunks import BATCHES, chunks_of
from upcard.sim.simulation import Stopped, simulate
from upcard.solver.study import basic_chart, edge
from upcard.strategy.chart import Chart

pytestmark = pytest.mark.usefixtures("solved_once")

RAMP = "1:2,2:4,3:8,4:12"
COUNTER = {"ramp": RAMP, "indices": "i18"}


@pytest.fixture(scope="module")
def counted():
    return simulate("vegas", 1e7, seed=1, **COUNTER)


@pytest.mark.parametrize("row", reference("basic.csv")[10::15], ids=lambda row: row["set"])
def test_the_reference_returns(row):
    result = simulate(load_table("vegas", [row["set"]]), 2e6, seed=3)
    assert result.ev == pytest.approx(float(row["ev"]), abs=5e-5 + 3.5 * result.stderr)


@pytest.mark.parametrize(
    ("keys", "ev", "variance"),
    [("surrender=true resplit_aces=true", -0.00281, 1.303), ("hit_soft_17=true", -0.00628, 1.346)],
)
def test_the_variance_is_that_of_a_whole_round(keys, ev, variance):
    """From wizardofodds.com/games/blackjack/appendix/4/."""
    result = simulate(load_table("vegas", [keys]), 1e7, seed=4)
    assert result.sd**2 == pytest.approx(variance, abs=0.005)
    assert result.ev == pytest.approx(ev, abs=2e-4 + 3.5 * result.stderr)


@pytest.mark.parametrize(
    ("keys", "v", "c", "spots", "others"),
    [
        ("surrender=true resplit_aces=true", 1.303, 0.479, 2, 0),
        ("hit_soft_17=true", 1.346, 0.499, 3, 1),
    ],
)
def test_the_variance_of_several_spots(keys, v, c, spots, others):
    """From the same page."""
    result = simulate(load_table("vegas", [keys]), 4e6, seed=4, spots=spots, others=others)
    covariance = (result.sd**2 - spots * v) / (spots * (spots - 1))
    assert covariance == pytest.approx(c, abs=0.005)
    assert result.figures.average_bet.value == spots
    assert result.figures.advantage.value == pytest.approx(result.ev / spots)


@pytest.mark.parametrize(
    ("seats", "pace"),
    [({}, 100), ({"spots": 1}, 209), ({"others": 2}, 105), ({"spots": 3, "others": 4}, 52)],
)
def test_the_rounds_an_hour_follow_the_tables_size(seats, pace):
    assert simulate("vegas", 10, **seats).rounds_per_hour == pace
    assert simulate("vegas", 10, rounds_per_hour=7, **seats).rounds_per_hour == 7


def test_a_function_is_played_as_the_chart_that_it_follows():
    def like_the_dealer(hand):
        return "hit" if hand.total < 17 else "stand"

    table = load_table("vegas", ["penetration=0"])
    result = simulate(table, 1e6, seed=1, chart=like_the_dealer)
    assert result.ev == pytest.approx(edge(table, like_the_dealer), abs=3.5 * result.stderr)


def test_a_subclass_does_not_get_its_base_classs_automaton():
    class Timid(Chart):
        def move(self, hand, upcard, legal):
            return Move.DECLINE if Move.DECLINE in legal else Move.STAND

    chart = basic_chart("vegas")
    usual, timid = (simulate("vegas", 1e5, chart=each) for each in (chart, Timid(chart.rows)))
    assert timid.ev < -0.1 < usual.ev


def test_the_error_is_that_of_the_batches():
    tallies = np.array([[[100, -3, 130]], [[100, 5, 130]], [[100, 1, 130.0]]])
    result = replace(simulate("vegas", 1, raw=True), tallies=tallies)
    assert (result.rounds, result.ev, result.best) == (300, 0.01, None)
    assert ["cannot tell a win from a loss" in note for note in result.notes] == [True]
    assert sim_data(result)["raw"]
    assert "+0.010 ± 0.023" in sim_text(result)


def test_one_seed_gives_one_result_for_any_workers():
    one, three = (simulate("vegas", 2_345_678, seed=5, workers=n, **COUNTER) for n in (1, 3))
    assert np.array_equal(one.tallies, three.tallies)
    assert one.rounds == 2_345_678
    assert one.ev != simulate("vegas", 2_345_678, seed=6, **COUNTER).ev


@pytest.mark.parametrize("rounds", [1, 500_000, 500_001, 10**7 + 1, 10**10])
def test_chunks_add_up(rounds):
    chunks = list(chunks_of(rounds))
    assert sum(chunk.rounds for chunk in chunks) == rounds
    assert max(chunk.batches for chunk in chunks) <= BATCHES


def test_the_measures_follow_from_the_mean_and_deviation(counted):
    m, s, figures = counted.ev, counted.sd, counted.figures
    assert figures.n0.value == pytest.approx((s / m) ** 2)
    assert figures.score.value == pytest.approx(1e6 / figures.n0.value)
    assert figures.desirability.value == pytest.approx(1000 * m / s)
    assert figures.win_per_100.value == figures.win_per_hour.value == pytest.approx(2500 * m)
    assert figures.advantage.value == pytest.approx(m / figures.average_bet.value)
    assert all(figure.stderr is not None for figure in figures)


def test_a_losing_game_is_certain_ruin(counted):
    flat = counted.with_ramp(parse_ramp(""))
    assert (flat.risk_of_ruin.value, flat.n0, flat.score) == (1, None, None)


def test_risk_of_ruin_against_simulated_bankrolls(counted):
    """Each bankroll plays batches of real shoes, so related rounds stay together."""
    small = [simulate("vegas", 2e5, seed=seed, raw=True, **COUNTER) for seed in range(60)]
    units = np.array([float(counted.ramp.units(count)) for count in counted.counts])
    tallies = np.concatenate([run.tallies for run in small])
    won, rounds = tallies[..., 1] @ units, tallies[..., 0].sum(axis=1)
    won += counted.ev * rounds - won.mean()  # the same drift as the figure under test
    paths = np.random.default_rng(0).choice(won, (3000, 1200)).cumsum(axis=1)
    # Ruin can come between two looks at the bankroll: Siegmund's correction allows for that.
    ruined = (paths.min(axis=1) <= 0.583 * won.std() - 400).mean()
    assert ruined == pytest.approx(counted.figures.risk_of_ruin.value, abs=0.035)


def test_the_advantage_at_a_count_does_not_move_with_the_ramp():
    flat, ramped = (simulate("vegas", 1e6, seed=8, indices="i18", ramp=r) for r in ("", RAMP))
    assert flat.by_count() == ramped.by_count()
    assert flat.ev != ramped.ev


def test_rounds_sat_out_count_as_time(counted):
    rows = counted.by_count()
    played = [row for row in rows if row.lowest >= 1]
    figures = counted.with_ramp(parse_ramp("", sit_out_below=1))
    assert sum(row.frequency.value for row in rows) == pytest.approx(1)
    assert figures.played.value == pytest.approx(sum(row.frequency.value for row in played))
    won = sum(row.rounds * row.advantage.value for row in played)
    assert figures.ev.value == pytest.approx(won / counted.rounds)


def test_rare_counts_are_pooled_and_none_is_lost(counted):
    rows = counted.by_count(0.01)
    assert sum(row.rounds for row in rows) == counted.rounds
    assert min(rows[0].frequency.value, rows[-1].frequency.value) > 0.01


def test_ctrl_c_keeps_the_rounds_played():
    def interrupt(done, total):
        if done > 10**6:
            raise KeyboardInterrupt

    with pytest.raises(Stopped) as stop:
        simulate("vegas", 1e7, seed=1, progress=interrupt)
    assert 10**6 < stop.value.result.rounds < 2 * 10**6
    assert stop.value.result.stderr > 0


def test_another_ramp_is_given_as_any_ramp_is_and_needs_a_count(counted):
    parsed = counted.with_ramp(parse_ramp("1:2,2:4"))
    assert counted.with_ramp("1:2,2:4") == counted.with_ramp({1: 2, 2: 4}) == parsed
    with pytest.raises(BadInput, match="this run kept none"):
        simulate("vegas", 1000).with_ramp("1:2,2:4")
