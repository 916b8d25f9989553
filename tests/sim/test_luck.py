"""Taking the luck out: it moves no mean, changes no deviation, and its error bars are true."""

from random import Random

import numpy as np
import pytest

from tests.sim.wild import wild_chart, wild_indices
from tests.support import examples
from upcard import Rules, load_table
from upcard.counting import SYSTEMS, Count, Strategy, parse_ramp
from upcard.sim.game import NO_LOG, Game, arrays_for
from upcard.sim.kernel.generator import seeded
from upcard.sim.kernel.lanes import LUCK_WON
from upcard.sim.kernel.loop import play
from upcard.sim.simulation import simulate
from upcard.solver.study import edge
from upcard.tables import BUILT_IN

COUNTER = {"ramp": "1:2,2:4,3:8,4:12", "indices": "i18"}


def shuffled(table, keys=""):
    return load_table(table, [f"penetration=0 {keys}"])


@pytest.mark.parametrize("table", BUILT_IN)
def test_a_shuffle_every_round_agrees_with_the_solver(table):
    result = simulate(shuffled(table), examples(400_000), seed=2)
    assert result.ev == pytest.approx(edge(shuffled(table), "basic"), abs=3.5 * result.stderr)
    assert result.stderr < result.sd / np.sqrt(result.rounds) / 5


@pytest.mark.parametrize("table", ["downtown", "european", "freebet", "exposure"])
def test_from_a_full_shoe_every_seat_returns_the_same(table):
    result = simulate(shuffled(table), examples(100_000), seed=3, spots=2, others=3)
    assert result.ev == pytest.approx(2 * edge(shuffled(table), "basic"), abs=3.5 * result.stderr)
    assert result.stderr < result.sd / np.sqrt(result.rounds) / 4


@pytest.mark.parametrize("seats", [{}, {"spots": 2}, {"spots": 2, "others": 1}])
def test_only_the_means_change_and_a_raw_run_agrees_with_them(seats):
    rounds = examples(1_000_000 if seats else 2_000_000)
    usual, raw = (simulate("vegas", rounds, seed=4, raw=r, **COUNTER, **seats) for r in (0, 1))
    assert np.allclose(usual.tallies[..., 1] + usual.luck, raw.tallies[..., 1])
    assert usual.figures.sd == pytest.approx(raw.figures.sd)
    assert usual.ev == pytest.approx(raw.ev, abs=3.5 * raw.stderr)
    assert usual.stderr < raw.stderr / 6
    assert usual.figures.n0.value == pytest.approx((raw.sd / usual.ev) ** 2)
    for ours, plain in zip(usual.by_count(0.01), raw.by_count(0.01), strict=True):
        assert (ours.frequency, ours.sd) == (plain.frequency, pytest.approx(plain.sd))
        assert abs(ours.advantage.value - plain.advantage.value) < 4 * plain.advantage.stderr


@pytest.mark.parametrize(
    ("spots", "others", "system", "ramp"),
    [(1, 0, "hilo", ""), (3, 2, "hilo", ""), (1, 0, "red7", "0:2x1")],
)
@pytest.mark.parametrize(
    "keys",
    [
        {"decks": 1, "penetration": 0.9},
        {"decks": 1, "penetration": 0.9, "hole_card": "none", "spanish_decks": True},
        {"decks": "infinite", "hole_card": "unchecked"},
    ],
    ids=str,
)
def test_luck_averages_nothing_even_with_worths_that_are_nonsense(
    keys, spots, others, system, ramp
):
    """One deck dealt to its end, where a card miscounted would show the most."""
    rules, random = Rules(**keys), Random(5)
    chart = wild_chart(random, rules)
    strategy, count = Strategy(chart, wild_indices(random, rules)), Count(SYSTEMS[system])
    game = Game(rules, strategy, count, spots, others, chart)
    if ramp:
        game = game.following(parse_ramp(ramp)._replace(leave_below=-7))._replace(miscounts=20)
    *arrays, worths = arrays_for(game)
    # Every row ranks the cards alike, so that a bias would add up and not cancel.
    by_value = [0, 255, 10, 60, 20, 90, 0, 40, 30, 70, 200]
    row = by_value[-1:] + by_value[1:-1] if system == "hilo" else by_value
    nonsense = worths._replace(
        states=np.resize(np.array(row, np.uint8), len(worths.states)),
        results=np.resize(np.array(by_value + [0] * 5, np.uint8), len(worths.results)),
    )
    for each in (worths, nonsense):
        tallies = np.zeros((200, len(game.counts), LUCK_WON + 1))
        rounds = examples(500_000) // (spots + others)
        play(*arrays, each, seeded(6, 0), rounds, tallies, NO_LOG)
        for luck in (tallies[..., LUCK_WON], tallies[..., LUCK_WON] * np.sign(game.counts)):
            in_batch = luck.sum(axis=1)
            assert abs(in_batch.mean()) <= 3.5 * in_batch.std() / np.sqrt(len(in_batch))


def test_two_standard_errors_cover_the_truth_19_times_in_20():
    table = shuffled("vegas")
    exact = edge(table, "basic")
    runs = [simulate(table, 20_000, seed=seed, workers=1) for seed in range(200)]
    assert 183 <= sum(abs(run.ev - exact) < 2 * run.stderr for run in runs) <= 197


def test_they_do_with_a_cut_card_and_a_count_and_match_the_scatter_of_every_figure():
    vegas = load_table("vegas")
    truth = simulate(vegas, 1e7, seed=1000, **COUNTER).ev
    runs = [simulate(vegas, 40_000, seed=seed, workers=1, **COUNTER) for seed in range(200)]
    assert 183 <= sum(abs(run.ev - truth) < 2 * run.stderr for run in runs) <= 197
    zero = [next(row for row in run.by_count(0.2) if row.lowest == 0) for run in runs]
    for figures in (
        [run.figures.ev for run in runs],
        [run.figures.sd for run in runs],
        [run.figures.average_bet for run in runs],
        [row.frequency for row in zero],
        [row.advantage for row in zero],
    ):
        values, errors = np.array(figures).T
        assert errors.mean() == pytest.approx(values.std(), rel=0.15)
    # Counts run in streaks, so taking the rounds as unrelated would have been far too sure.
    share = zero[0].frequency
    assert share.stderr > 2 * np.sqrt(share.value * (1 - share.value) / 40_000)


def test_a_precision_is_reached_and_not_far_overshot_on_any_workers():
    one, three = (
        simulate("vegas", precision="0.02%", seed=7, workers=n, **COUNTER) for n in (1, 3)
    )
    assert np.array_equal(one.tallies, three.tallies)
    assert 0.00017 < one.stderr <= 0.0002
    assert (one.complete, one.notes) == (True, [])


def test_rounds_cap_a_precision():
    result = simulate("vegas", 600_001, precision="0.0001%", seed=7)
    assert result.rounds == 600_001
    assert "before the precision" in result.notes[0]


def test_by_default_a_run_is_as_precise_as_a_hundred_million_plain_rounds():
    result = simulate("vegas", seed=8, **COUNTER)
    assert result.stderr <= result.sd / 10**4
    assert result.rounds <= 10**7
