import codecs

import pytest
from PIL import Image
from rich.color import Color, ColorSystem

from tests.support import ROOT
from upcard.reports.chart.squares import COLOURS

pytestmark = pytest.mark.usefixtures("solved_once")

S17 = ROOT / "tests" / "reference" / "chart_6d_s17_das_ls.csv"


@pytest.mark.parametrize("name", ["vegas", "hp48", "exposure"])
def test_the_rules_add_up_and_the_chart_fits_80_columns(cli, name, monkeypatch):
    data = cli("edge", name, "--json").json
    assert data["defaults"] + sum(r["worth"] for r in data["rules"]) == pytest.approx(data["ev"])
    assert data["basic"] <= data["ev"] + 1e-12
    assert f"{data['ev']:+.4%}" in cli("edge", name).out
    monkeypatch.setenv("COLUMNS", "80")
    lines = cli("chart", name).out.splitlines()
    assert max(map(len, lines)) <= 80
    assert any(line.startswith("Hard") for line in lines)


def test_what_six_to_five_costs(cli):
    (rule,) = cli("edge", "vegas", "--set", "blackjack_pays=6:5", "--json").json["rules"]
    blackjack = 2 * 24 / 312 * 96 / 311 * (1 - 2 * 23 / 310 * 95 / 309)
    assert rule == {
        "key": "blackjack_pays",
        "value": "6:5",
        "worth": pytest.approx(-0.3 * blackjack),
    }


def test_a_strategy_gives_that_figure_alone(cli):
    table = ("edge", "vegas", "--set", "surrender=true")
    basic = cli(*table, "--strategy", "BASIC", "--json").json
    assert basic == {"ev": pytest.approx(-0.00333, abs=5e-5)}
    assert cli(*table, "--chart", S17, "--json").json == basic
    own = cli(*table, "--strategy", S17, "--json")
    assert own.json == basic and "Your chart has 360 plays, for 36 hands." in own.err
    assert cli("edge", "hp48", "--strategy", "optimal").out == "-0.0732%\n"


def test_a_side_bet_has_its_return_and_each_lines_chance(cli):
    data = cli("edge", "vegas", "--side", "perfect-pairs", "--json").json
    assert [line["chance"] * 311 for line in data["lines"]] == pytest.approx([5, 6, 12])
    assert data["ev"] == pytest.approx((5 * 26 + 6 * 13 + 12 * 7) / 311 - 1)
    assert f"{data['ev']:+.4%}" in cli("edge", "vegas", "--side", "perfect-pairs").out
    thinner = cli("edge", "vegas", "--side", "perfect-pairs", "--seen", "2h 2h", "--json").json
    assert thinner["ev"] != data["ev"]


def test_both_of_the_dealers_cards_are_given_where_both_are_face_up(cli):
    data = cli("hand", "exposure", "5 4", "T 6", "--json").json
    assert data["ev"]["double"] == pytest.approx(0.754021685210)
    assert cli("hand", "exposure", "5", "4", "6", "T", "--json").json == data
    assert cli("hand", "exposure", "5 4", "A T", "--json").json["value"] == -1
    assert "against T 6 (16)" in cli("hand", "exposure", "5 4", "T 6").out


def test_a_hand_lists_just_its_legal_moves(cli):
    data = cli("hand", "atlantic", "8♠, 8h", "a", "--json").json
    assert (data["best"], set(data["ev"])) == (
        "split",
        {"hit", "stand", "double", "split", "surrender"},
    )
    assert data["insurance"] == pytest.approx(1.5 * 128 / 413 - 0.5)
    assert sum(data["dealer"].values()) == pytest.approx(1)
    assert set(cli("hand", "atlantic", "8", "4", "4", "T", "--json").json["ev"]) == {"hit", "stand"}
    assert "best" in cli("hand", "vegas", "T 6", "T").out


@pytest.mark.parametrize(
    ("table", "cards", "value"), [("vegas", "A K", 1.5), ("ti83", "2 2 3 4 5", 2.5)]
)
def test_a_finished_hand_has_a_value_and_no_move(cli, table, cards, value):
    data = cli("hand", table, cards, "9", "--json").json
    assert (data["best"], data["ev"], data["value"]) == (None, {}, pytest.approx(value))
    assert "No move is left" in cli("hand", table, cards, "9").out


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (("hand", "vegas", "T", "6"), "two cards or more"),
        (("hand", "vegas", "T 6", "6 6"), "one card"),
        (("hand", "vegas", "T 6 9", "6"), "bust"),
        (("hand", "vegas", "T 1", "6"), "An ace is A"),
        (("hand", "ti83", "2 2 2 2 2 2", "6"), "too many cards"),
        (("hand", "single", "5 5", "5", "--seen", "5 5"), "Impossible cards"),
        (("hand", "single", "kh 5", "K♥"), "Impossible cards"),
        (("edge", "single", "--seen", "A 2 3 4 5 6 7 8 9 T T T " * 4), "too thin"),
        (("edge", "single", "--seen", "A 2 3 4 5 6 7 8 9 T T T T " * 4), "empty"),
        (("edge", "vegas", "--chart", "nowhere.csv"), "Cannot read"),
        (("edge", "vegas", "--strategy", "basik"), "basic"),
        (("edge", "vegas", "--side", "21+4"), "21+3"),
        (("edge", "vegas", "--side", "21+3", "--seen", "5"), "suit"),
        (("edge", "vegas", "--side", "21+3", "--strategy", "basic"), "Leave out"),
        (("hand", "exposure", "T 6", "6"), "face up"),
        (("hand", "spanish", "10h 6", "6"), "no 10s"),
        (("chart", "vegas", "-o", "chart.docx"), ".csv"),
        (("chart", "vegas", "-o", "no/such/folder.csv"), "Cannot write"),
    ],
)
def test_bad_input(cli, args, message):
    ran = cli(*args)
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err


def test_the_csv_is_the_published_chart(cli, tmp_path):
    cli("chart", "vegas", "--set", "surrender=true", "-o", tmp_path / "x.CSV")
    assert (tmp_path / "x.CSV").read_bytes() == codecs.BOM_UTF8 + S17.read_bytes()


def test_each_move_keeps_its_own_colour_among_sixteen():
    shown = {
        Color.parse(colour).downgrade(ColorSystem.STANDARD).number for colour in COLOURS.values()
    }
    assert len(shown) == len(COLOURS)


def test_pictures(cli, tmp_path):
    title = r"title=$5 \frac table$"
    assert cli("chart", "vegas", "--set", title, "-o", tmp_path / "a.png").status == 0
    width, height = Image.open(tmp_path / "a.png").size
    assert 900 < width < height
    cli("chart", "ti83", "-o", tmp_path / "a.pdf")
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")


def test_a_chart_names_the_rules_that_decide_its_play_against_an_ace(cli):
    options = "--set", "hole_card=unchecked", "--set", "original_bets_only=true"
    assert "no peek, original bets only" in " ".join(cli("chart", "vegas", *options).out.split())
