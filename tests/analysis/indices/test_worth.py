"""What index plays are worth, held to the simulator; and risk-averse indices."""

import csv
import io
import json
import pickle
from functools import cache
from math import hypot

import pytest

from tests.support import examples
from upcard import BadInput, Move, Rules, generate_indices
from upcard.analysis.indices.solved import solved_table
from upcard.counting import Count, load_indices
from upcard.sim.simulation import simulate

RAMP = "1:2,2:4,3:8,4:12"

pytestmark = pytest.mark.usefixtures("solved_once")


@pytest.fixture(autouse=True)
def shorter_run(monkeypatch):
    """The run that prices risk needs no great precision here."""
    monkeypatch.setattr("upcard.analysis.indices.generate._ROUNDS", 4_000_000)


@cache
def at_vegas():
    return generate_indices("vegas")


def named(plays, label):
    return next(play for play in plays if play.label == label)


@pytest.mark.parametrize(
    "options",
    [
        {"ramp": RAMP},
        {"ramp": "1:2,2:2x4", "leave_below": -1, "max_hands": 1},
        {"count": "hiopt2+aces", "ramp": "4:8", "sit_out_below": 0, "others": 1, "max_hands": 1},
        {"count": "red7", "start_count": 5, "ramp": "8:6", "max_hands": 1},
    ],
)
def test_a_worth_is_what_the_simulator_loses_without_the_play(options):
    plays = generate_indices("single", **options)
    insurance = named(plays, "insurance")

    def run(indices):
        return simulate("single", examples(2_000_000), seed=1, indices=indices, **options)

    whole, uninsured, plain = run(plays), run([p for p in plays if p != insurance]), run(())
    # Insurance changes no card, so the two runs differ by it alone.
    assert whole.ev - uninsured.ev == pytest.approx(plays.worth[insurance], rel=0.1)
    assert whole.ev - plain.ev == pytest.approx(sum(plays.worth.values()), rel=0.15)


def test_the_worth_of_splitting_tens_takes_in_splitting_them_again():
    plays = generate_indices("single")
    tens = [play for play in plays if play.label.startswith("T,T")]
    # Two runs of 1e9 rounds differ by 0.00388 ± 0.00005. One split alone gives under 0.003.
    assert sum(map(plays.worth.get, tens)) == pytest.approx(0.00388, rel=0.15)


def test_the_ramp_ranks_the_plays_and_moves_no_index():
    usual, flat = at_vegas(), generate_indices("vegas", ramp="")
    assert str(usual.ramp) == RAMP
    assert set(usual) == set(flat)
    assert usual != flat
    assert list(usual.worth.values()) == sorted(usual.worth.values(), reverse=True)
    wonging = generate_indices("vegas", sit_out_below=2)
    assert usual.worth[named(usual, "13 v 3")] > 100 * wonging.worth[named(usual, "13 v 3")]
    assert pickle.loads(pickle.dumps(usual)).worth == usual.worth


def test_risk_averse_indices_raise_doubling_ten_against_a_ten_the_most():
    usual, careful = at_vegas(), generate_indices("vegas", risk_averse=True)
    indices = {play._replace(index=0): play.index for play in careful}
    moved = {play.label: indices[play._replace(index=0)] - play.index for play in usual[:22]}
    assert moved.pop("10 v T") > max(map(abs, moved.values()))


def test_risk_averse_indices_do_not_lower_score():
    def figures(risk_averse):
        plays = generate_indices("single", risk_averse=risk_averse)
        return simulate("single", 2e7, seed=1, ramp=RAMP, indices=plays).figures

    usual, careful = figures(False), figures(True)
    assert careful.sd.value < usual.sd.value - 3 * usual.sd.stderr
    # The gain is smaller than so short a run can show, but a loss of a few percent would be seen.
    error = hypot(usual.score.stderr, careful.score.stderr)
    assert careful.score.value > usual.score.value - 2 * error


def test_risk_averse_is_refused_in_a_game_that_loses(cli):
    ran = cli("indices", "vegas", "--ramp", "9:2", "--risk-averse")
    assert (ran.status, ran.out) == (2, "")
    assert "only a game that wins" in ran.err


def test_leaving_a_fresh_shoe_is_refused():
    with pytest.raises(BadInput, match="--leave-below: A fresh shoe"):
        generate_indices("vegas", leave_below=1)


def test_another_system_or_ramp_solves_nothing(monkeypatch):
    solved_table(Rules())
    monkeypatch.setattr("upcard.analysis.indices.values.DealerSolver", None)
    assert generate_indices("vegas", "omega2", ramp="2:2x4")


def test_json_has_the_columns_of_the_csv_that_a_pipe_gets(cli, tmp_path):
    text = cli("indices", "vegas", "--top", 5).out
    lines = list(csv.DictReader(io.StringIO(text)))
    plays = json.loads(cli("indices", "vegas", "--top", 5, "--json").out)["plays"]
    assert [play["index"] for play in plays] == [int(line["index"]) for line in lines]
    assert set(plays[1]) == {*lines[1], "label", "worth"}
    assert (plays[1]["hand"], plays[1]["upcard"], plays[1]["play"]) == (16, 10, "stand")
    (tmp_path / "x.csv").write_text(text)
    read_back, ranked = load_indices(tmp_path / "x.csv", Count()), at_vegas()
    assert [play["worth"] for play in plays] == [ranked.worth[play] for play in read_back]


def test_a_terminal_gets_a_table_to_read(cli, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    lines = cli("indices", "vegas", "--leave-below=-2").out.splitlines()
    assert max(map(len, lines)) < 80
    assert ["insurance", "+3", "insure", "decline"] in [line.split()[1:5] for line in lines]
    assert "leaving below -2" in " ".join(lines)


def test_each_play_is_sound_without_the_others():
    plays = generate_indices("2D H17 DAS LS 70% min25", "hiopt2")
    against_seven = [play for play in plays if play.label in ("15 v 7", "16 v 7")]
    assert {play.otherwise for play in against_seven} == {Move.HIT}
    assert not set(against_seven) & set(plays[:22])


def test_plays_for_another_system_are_refused():
    with pytest.raises(BadInput, match="made for Hi-Lo, but the count is KO"):
        simulate("vegas", 1000, count="ko", indices=at_vegas())


def test_a_totals_play_is_kept_only_with_its_pairs_exception():
    plays = generate_indices("1D H17 DAS LS")
    total, pair = (
        next(it for it in plays if (it.label, it.question) == (label, Move.SURRENDER))
        for label in ("14 v T", "7,7 v T")
    )
    assert total in plays[:22] and pair not in plays[:22]
    for most in range(1, 30):
        top = plays.top(most)
        assert len(top) == most and (total in top) == (pair in top)
    assert plays.top(None) == plays


def test_an_index_gets_no_credit_for_what_a_chart_by_cards_already_does():
    plays = generate_indices("hp48", ramp="")  # its chart stands on 16 v T with three cards
    # Two runs of 2e8 rounds differ by 0.000148 ± 0.000005.
    assert sum(plays.worth.values()) == pytest.approx(0.000148, rel=0.1)
