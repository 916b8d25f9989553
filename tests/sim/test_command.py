import json
import re
import signal
import subprocess
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import ROOT, UPCARD
from upcard import BadInput, load_table
from upcard.counting import Count, index_notes
from upcard.reports.sim.data import sim_data
from upcard.reports.sim.text import sim_text
from upcard.sim.options import read_precision, read_rounds
from upcard.sim.simulation import simulate
from upcard.solver.study import basic_chart

pytestmark = pytest.mark.usefixtures("solved_once")

QUICK = "sim", "vegas", "--rounds", "6e5", "--seed", 1
COUNTER = *QUICK, "--ramp", "1:2,2:4,3:8,4:12", "--indices", "i18"
H17_CHART = ROOT / "tests" / "reference" / "chart_6d_h17_das_ls.csv"


@pytest.fixture(scope="module")
def counters_data():
    """What the function gives for the `COUNTER` command."""
    return sim_data(simulate("vegas", "600k", seed=1, ramp="1:2,2:4,3:8,4:12", indices="i18"))


def test_the_json_is_the_functions_result(cli, counters_data):
    assert cli(*COUNTER, "--json").json | {"seconds": 0} == counters_data | {"seconds": 0}
    data, result = cli(*QUICK, "--json").json, simulate("vegas", "600k", seed=1)
    assert [data[key] for key in ("rounds", "ev", "stderr", "sd")] == [
        600_000,
        result.ev,
        result.stderr,
        result.sd,
    ]
    assert data["seconds"] > 0


@pytest.mark.parametrize(
    ("option", "value", "key"),
    [
        ("--seed", 2, "ev"),
        ("--set", "penetration=0.5", "ev"),
        ("--chart", H17_CHART, "ev"),
        ("--deck-estimate", "exact", "ev"),
        ("--rounding", "round", "ev"),
        ("--ramp", "1:3", "ev"),
        ("--sit-out-below", -1, "played"),
        ("--leave-below", -1, "played"),
        ("--miscounts", 30, "ev"),
        ("--spread", "1-20", "best_ramp"),
        ("--spots", 2, "sd"),
        ("--others", 3, "ev"),
        ("--precision", "1%", "rounds"),
        ("--unit", "$10", "win_per_100"),
        ("--bankroll", "50,000", "risk_of_ruin"),
        ("--rounds-per-hour", 60, "win_per_hour"),
    ],
)
def test_every_option_changes_something(cli, counters_data, option, value, key):
    assert cli(*COUNTER, option, value, "--json").json[key] != counters_data[key]


def test_another_system_has_other_counts_and_cannot_take_i18(cli):
    zen, hilo = (cli(*QUICK, "--count", name, "--json").json for name in ("zen", "hilo"))
    assert zen["by_count"] != hilo["by_count"]
    assert "wrong for Zen" in cli(*COUNTER, "--count", "zen").err


def test_a_ramp_can_be_a_file(cli):
    files = ROOT / "tests" / "reference" / "files"
    typed, read = (
        cli(*COUNTER, *more, "--json").json for more in ((), ("--ramp", files / "ramp.csv"))
    )
    assert typed | {"seconds": 0} == read | {"seconds": 0}


@pytest.mark.parametrize(
    "usual", [("--strategy", "Basic"), ("--bankroll", "$10k"), ("--bankroll", "1e4")]
)
def test_the_defaults_may_be_spelled_out(cli, usual):
    spelled, plain = (cli(*QUICK, *options, "--json").json for options in (usual, ()))
    assert spelled | {"seconds": 0} == plain | {"seconds": 0}


@pytest.mark.parametrize("option", [{"rounding": "round"}, {"deck_estimate": "exact"}])
def test_a_convention_that_ko_has_no_use_for_is_pointed_out(option):
    assert "is not used" in simulate("vegas", 1, count="ko", **option).notes[0]


def test_a_refused_run_leaves_the_plots_file_alone(cli, tmp_path):
    old, new = tmp_path / "old.png", tmp_path / "new.png"
    old.write_bytes(b"kept")
    for plot in (old, new):
        assert cli("sim", "vegas", "--rounds", 0, "--plot", plot).status == 2
    assert (old.read_bytes(), new.exists()) == (b"kept", False)


def test_indices_refuses_a_file_that_it_cannot_write_before_it_starts(cli, tmp_path):
    assert cli("indices", "vegas", "-o", tmp_path).err.startswith("Cannot write")


def test_a_table_is_played_by_its_own_chart():
    table = load_table("vegas", ["hit_soft_17=true"])
    charts = None, basic_chart(table), basic_chart("vegas")
    usual, its_own, another = (simulate(table, 1e5, seed=1, chart=each).ev for each in charts)
    assert usual == its_own != another


def test_the_text_names_its_convention_and_gives_every_figure_an_error(cli):
    text = cli(*COUNTER, "--sit-out-below", -2).out
    assert "true count by the nearest half deck, floored" in text
    figures, counts = text.split("\n\n")[2:4]
    assert all("±" in line for part in (figures, counts) for line in part.splitlines()[1:])
    assert max(map(len, text.splitlines())) < 80


@pytest.mark.parametrize("rounds", [1, 2, 50, 500])
@pytest.mark.parametrize("options", [(), ("--sit-out-below", 99), ("--indices", "i18")])
@pytest.mark.filterwarnings("error")
def test_the_shortest_runs_still_report(cli, rounds, options):
    command = "sim", "vegas", "--rounds", rounds, "--seed", rounds, *options
    assert cli(*command, "--json").json["rounds"] == rounds
    assert "nan" not in cli(*command).out


def test_a_short_run_states_no_figure_that_it_cannot_support():
    """N0, SCORE and the risk are far from linear in the win, so a wide ± would mislead."""
    said = set()
    for seed in range(12):
        result = simulate("vegas", 2000 * (1 + seed), seed=seed, ramp="1:2,2:8", unit=5)
        rows = re.findall(r"^(?:N0|SCORE|Risk).*?  +(\S.*)$", sim_text(result), re.MULTILINE)
        for value, error in re.findall(
            r"([\d.]+)[%M]? ± ([\d.]+)", " ".join(rows).replace(",", "")
        ):
            assert float(value) >= 1.9 * float(error)
        if abs(result.ev) < 2 * result.stderr:
            assert [row.split()[0] for row in rows] == ["unknown"] * 3
            assert "cannot tell a win from a loss" in " ".join(result.notes)
        elif bound := re.match(r"under ([\d.]+)%", rows[-1]):
            assert float(bound[1]) / 100 > result.figures.risk_of_ruin.value
        said.add(rows[-1].split()[0])
    assert {"unknown", "under"} <= said


def test_counting_at_infinite_decks_says_that_it_is_idle(cli):
    data = cli("sim", "ts2068", "--rounds", 1000, "--ramp", "1:8", "--json").json
    assert data["average_bet"] == 1
    assert "nothing to count" in data["notes"][0]


@pytest.mark.parametrize("command", [QUICK, COUNTER])
def test_plots(cli, tmp_path, command):
    assert cli(*command, "--plot", tmp_path / "plot.svg").status == 0
    assert "Hours of play" in (tmp_path / "plot.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--rounds", "0"), "The rounds cannot be '0'"),
        (("--rounds", "1.5"), "whole number"),
        (("--rounds", "1e14"), "10,000,000,000,000"),
        (("--rounds", "100.000"), "The rounds cannot be"),
        (("--seed", "-1"), "The seed cannot be"),
        (("--workers", "0"), "The workers cannot be"),
        (("--spots", "4"), "The spots cannot be '4'"),
        (("--others", "7"), "The others cannot be '7'"),
        (("--spots", "3", "--others", "5"), "leave room for 4 others"),
        (("--ramp", "2:3x4", "--others", "5"), "your 3 leave room for 4 others"),
        (("--walk", "3"), "--walk is the rounds that leaving a shoe takes. Add --leave-below"),
        (("--leave-below", "1"), "--leave-below: A fresh shoe counts 0"),
        (("--leave-below", "-1", "--count", "ko"), "A fresh shoe counts -20"),
        (("--leave-below", "0", "--walk", "-1"), "The walk cannot be"),
        (("--start-count", "0"), "--start-count moves the start of an unbalanced system"),
        (("--miscounts", "101"), "The miscounts cannot be"),
        (("--precision", "0"), "The precision cannot be"),
        (("--precision", "1e-9"), "0.0001%"),
        (("--precision", "5"), "like 0.01%"),
        (("--bankroll", "12.500"), "could be dollars or thousands"),
        (("--unit", "$1.000"), "could be dollars or thousands"),
        (("--unit", "0"), "The unit cannot be"),
        (("--bankroll", "lots"), "The bankroll: 'lots' is not an amount"),
        (("--ramp", "1:2,x"), "The ramp, entry 2"),
        (("--count", "hilox"), "Did you mean hilo?"),
        (("--chart", "missing.csv"), "Cannot read missing.csv"),
        (("--strategy", "optimal"), "follows a chart"),
        (("--bankroll", "1e999"), "The bankroll cannot be"),
        (("--rounds", "1e13", "--plot", "missing/plot.png"), "Cannot write missing"),
        (("--plot", "plot.doc"), "names no known format"),
        (("--workers", "2", "--scheduler", "tcp://127.0.0.1:1"), "brings its own workers"),
    ],
)
def test_bad_input(cli, options, message):
    ran = cli("sim", "vegas", *options)
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err


@given(st.integers(1, 10**13))
def test_rounds_however_they_are_written(rounds):
    spellings = rounds, float(rounds), f"{rounds:,}", f"{rounds:_}", f"{rounds:.13E}"
    assert {read_rounds(spelling) for spelling in spellings} == {rounds}


@given(st.text("0123456789.,e+-kM ", max_size=12))
def test_junk_rounds_are_read_or_refused(text):
    with suppress(BadInput):
        assert 1 <= read_rounds(text) <= 10**13


@pytest.mark.parametrize("typed", ["0.01%", " .01 %", "0,01%", "±0.01%", "1e-4", "0.0001", 1e-4])
def test_a_precision_however_it_is_written(typed):
    assert read_precision(typed) == 1e-4


@given(st.text("0123456789.,e+-% ", max_size=12))
def test_a_junk_precision_is_read_or_refused(text):
    with suppress(BadInput):
        assert 0 < read_precision(text) < 1


def test_ctrl_c_prints_the_result_so_far():
    command = [*UPCARD, "sim", "vegas", "--rounds", "1e12", "--workers", "1", "--json"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as run:
        next(line for line in run.stderr if line.startswith("Simulating"))
        run.send_signal(signal.SIGINT)
        out, err = run.communicate(timeout=60)
    data = json.loads(out)
    assert (run.returncode, data["complete"], err) == (130, False, "")
    assert data["ev"] == pytest.approx(-0.0043, abs=5 * data["stderr"])


@pytest.mark.parametrize(
    ("changes", "warned"),
    [
        ("decks=8", False),
        ("decks=2", True),
        ("hit_soft_17=true", True),
        ("hole_card=none", True),
        ("charlie=5", True),
        ("free_double=true", True),
    ],
)
def test_i18_at_a_table_that_it_was_not_made_for_gets_a_note(changes, warned):
    notes = index_notes("i18", Count(), load_table("vegas", [changes]).rules)
    assert any("i18 was made for" in note for note in notes) is warned


def test_that_note_is_in_the_report(cli):
    ran = cli("sim", "downtown", "--rounds", 1, "--indices", "i18", "--json")
    assert any("i18 was made for" in note for note in ran.json["notes"])


def test_the_report_says_how_many_plays_a_chart_has(cli):
    result = cli("sim", "vegas", "--rounds", "1000", "--chart", H17_CHART)
    assert "your own chart of 360 plays" in result.out
