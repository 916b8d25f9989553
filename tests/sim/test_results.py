"""Simulated figures against exact and published ones, and their error bars."""

from itertools import combinations_with_replacement

import numpy as np
import pytest

from tests.support import reference
from upcard import load_table
from upcard.counting import parse_ramp
from upcard.sim.best_ramp import best_ramp
from upcard.sim.run import BATCHES, chunks_of
from upcard.sim.simulation import Stopped, simulate
from upcard.solver.study import edge

RAMP = "1:2,2:4,3:8,4:12"
COUNTER = {"ramp": RAMP, "indices": "i18"}


@pytest.fixture(scope="module")
def counted():
    return simulate("vegas", 3e7, seed=1, **COUNTER)


@pytest.mark.parametrize("table", ["single", "european", "hp48", "ti83", "ts2068"])
def test_a_shuffle_every_round_agrees_with_the_solver(table):
    chosen = load_table(table, ["penetration=0"])
    result = simulate(chosen, 2e7, seed=2)
    assert result.ev == pytest.approx(edge(chosen, "basic"), abs=3.5 * result.stderr)


@pytest.mark.parametrize("row", reference("basic.csv")[10::15], ids=lambda row: row["set"])
def test_the_reference_returns(row):
    result = simulate(load_table("vegas", [row["set"]]), 2e7, seed=3)
    assert result.ev == pytest.approx(float(row["ev"]), abs=5e-5 + 3.5 * result.stderr)


@pytest.mark.parametrize(
    ("keys", "ev", "variance"),
    [("surrender=true resplit_aces=true", -0.00281, 1.303), ("hit_soft_17=true", -0.00628, 1.346)],
)
def test_the_variance_is_that_of_a_whole_round(keys, ev, variance):
    """From wizardofodds.com/games/blackjack/appendix/4/."""
    result = simulate(load_table("vegas", [keys]), 2e7, seed=4)
    assert result.sd**2 == pytest.approx(variance, abs=0.004)
    assert result.ev == pytest.approx(ev, abs=2e-4 + 3.5 * result.stderr)


def test_one_seed_gives_one_result_for_any_workers():
    one, three = (simulate("vegas", 2_345_678, seed=5, workers=n, **COUNTER) for n in (1, 3))
    assert np.array_equal(one.tallies, three.tallies)
    assert one.rounds == 2_345_678
    assert one.ev != simulate("vegas", 2_345_678, seed=6, **COUNTER).ev


@pytest.mark.parametrize("rounds", [1, 2**19, 2**19 + 1, 10**7 + 1, 10**10])
def test_chunks_add_up(rounds):
    chunks = list(chunks_of(rounds))
    assert sum(chunk.rounds for chunk in chunks) == rounds
    assert max(chunk.batches for chunk in chunks) <= BATCHES


def test_error_bars_match_the_scatter_between_runs():
    runs = [simulate("vegas", 50_000, seed=seed, workers=1, **COUNTER) for seed in range(120)]
    zero = [next(row for row in run.by_count() if row.lowest == 0) for run in runs]
    for figures in (
        [run.figures.ev for run in runs],
        [run.figures.sd for run in runs],
        [run.figures.average_bet for run in runs],
        [row.frequency for row in zero],
        [row.advantage for row in zero],
    ):
        values, errors = np.array(figures).T
        assert errors.mean() == pytest.approx(values.std(), rel=0.2)
    # Counts run in streaks, so taking the rounds as unrelated would have been far too sure.
    share = zero[0].frequency
    assert share.stderr > 2 * np.sqrt(share.value * (1 - share.value) / 50_000)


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
    small = [simulate("vegas", 2e5, seed=seed, workers=1, **COUNTER) for seed in range(60)]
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


def test_the_best_ramp_beats_others_and_is_sized_by_kelly(counted):
    best = counted.best
    assert (best.ramp.units(-5), best.ramp.units(8)) == (1, 12)
    for other in [RAMP, "1:12", "2:6,4:12", "1:2,2:3,3:4,4:6,5:8,6:12"]:
        assert best.figures.score.value >= counted.with_ramp(parse_ramp(other)).score.value
    assert best.figures.risk_of_ruin.value == pytest.approx(np.exp(-2), abs=0.03)


def test_the_best_ramp_is_the_best_of_all_rising_ramps():
    rounds = np.array([60, 20, 10, 5, 3, 2.0])
    won, squares = rounds * [-0.004, 0.003, 0.012, 0.009, 0.02, 0.03], rounds * 1.3
    tallies = np.stack([rounds, won, squares], axis=1)[None]
    ramps = np.array(list(combinations_with_replacement(range(1, 9), 6)))
    best = ramps[(ramps @ won / np.sqrt(ramps**2 @ squares)).argmax()]
    assert best_ramp(tallies, range(6), rounds > 0, 8).tolist() == best.tolist()


def test_no_ramp_wins_without_a_spread():
    assert simulate("vegas", 1e7, seed=9, indices="i18", spread=1).best is None


def test_ctrl_c_keeps_the_rounds_played():
    def interrupt(done, total):
        if done > 10**6:
            raise KeyboardInterrupt

    with pytest.raises(Stopped) as stop:
        simulate("vegas", 1e7, seed=1, progress=interrupt)
    assert 10**6 < stop.value.result.rounds < 2 * 10**6
    assert stop.value.result.stderr > 0
