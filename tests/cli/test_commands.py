import csv
import subprocess
import sys
from decimal import Decimal

import pytest

from tests.support import reference


@pytest.mark.parametrize("row", reference("rounds.csv"), ids=lambda row: row["case"])
def test_worked_rounds(cli, row):
    sets = [part for key in row["set"].split() for part in ("--set", key)]
    given = [part for key in ("cards", "moves", "bet", "cash") for part in (f"--{key}", row[key])]
    answer = cli("replay", row["table"], *sets, *given, "--json").json
    assert answer["finished"] == bool(row["net"])
    assert answer["net"] == (float(row["net"]) if row["net"] else None)
    assert answer["legal"] == row["legal"].split()


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["replay", "vegs", "--cards", "A 9 K 7"], "Did you mean vegas?"),
        (["replay", "vegas", "--cards", "A 9 K"], "Too few cards"),
        (["replay", "vegas", "--cards", "A 9 K 7 2"], "left over"),
        (["replay", "vegas", "--cards", "A 9 K 7", "--moves", "hit"], "left over"),
        (["replay", "vegas", "--cards", "T 9 6 7", "--moves", "split"], "hit, stand or double"),
        (["replay", "vegas", "--cards", "T 9 6 7", "--moves", "stnad"], "Did you mean stand?"),
        (["replay", "vegas", "--cards", "T 9 6 X"], "not a card"),
        (["replay", "hp48", "--cards", "A A A A A", "--moves", "hit"], "Impossible"),
        (["replay", "vegas", "--cards", "A 9 K 7", "--bet", "0"], "more than $0"),
        (["replay", "vegas", "--cards", "A 9 K 7", "--bet", "nan"], "not an amount"),
        (["replay", "vegas", "--cards", "A 9 K 7", "--bet", "20", "--cash", "10"], "$10"),
        (["tables", "vegas", "--set", "decks"], "key=value"),
        (["stats", "vegas", "--profile", "playr"], "Did you mean player?"),
        (["play", "hp48", "--cards", "kh kh"], "Impossible"),
        (["stast"], "stats"),
        ([], "upcard play vegas"),
    ],
)
def test_bad_input(cli, args, said):
    status, out, err = cli(*args)
    assert (status, out) == (2, "")
    assert said in err


def test_help_is_whole_and_the_version_is_told(cli):
    assert "..." not in cli("--help").out.partition("Commands:")[2]
    assert cli("--version").out.startswith("upcard 0.")


def test_a_replay_tells_each_side_bet_once(cli):
    bets = "--bet", 10, "--bet", 25, "--side", "21+3=5"
    out = cli(
        "replay", "vegas", *bets, "--cards", "9h 4s 9d 9c 5s Td", "--moves", "stand stand"
    ).out
    assert out.count("21+3") == 2


def test_an_unfinished_replay_keeps_the_hole_card_down(cli):
    assert cli("replay", "vegas", "--cards", "T 9 6 7", "--json").json["dealer"]["cards"] == ["9"]


def test_amounts_stay_exact_past_64_bits(cli):
    bet = 10**30 + 1
    out = cli("replay", "ti83", "--cards", "A 9 K 7", "--bet", bet, "--json").out
    assert '"net": 1500000000000000000000000000001.50,' in out


def test_history_rows_replay_and_add_up_to_the_statistics(cli):
    cli(
        "play", "atlantic", stdin="bet 7\ndecline\nsplit\ndouble\nstand\nstand\nstand\nstand\n" * 20
    )
    rows = list(csv.DictReader(cli("history", "atlantic", "--csv").out.splitlines()))
    stats = cli("stats", "atlantic", "--json").json
    assert len(rows) == stats["played"] == 20
    assert sum(Decimal(row["net"]) for row in rows) == Decimal(str(stats["cash"])) - 1000
    for row in rows:
        given = [
            part for key in ("cards", "moves", "bet", "cash") for part in (f"--{key}", row[key])
        ]
        assert cli("replay", "atlantic", *given, "--json").json["net"] == float(row["net"])
    assert "Cash, leaving out buy-ins" in cli("stats", "atlantic").out
    assert len(cli("history", "--last", 3, "--csv").out.splitlines()) == 4
    assert "atlantic" in cli("history").out


def test_a_tables_name_stays_text_in_a_spreadsheet(cli, home):
    (home / "tables").mkdir(parents=True)
    (home / "tables" / "=1+1.toml").write_text("decks = 6")
    cli("play", "=1+1", stdin="bet 5\ndecline\nstand\n")
    assert ",'=1+1," in cli("history", "--csv").out


def test_a_saved_table_is_listed(cli):
    assert cli("tables", "single", "--save", "Mine", "--set", "decks=3").status == 0
    assert "3 decks, pays 6:5" in cli("tables").out
    assert cli("tables", "mine", "--json").json["min_bet"] == 5


def test_light_commands_load_no_heavy_library():
    code = (
        "import sys; from upcard.cli.app import build_app; build_app();"
        "print(*sorted({name.split('.')[0] for name in sys.modules}))"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "typer" in loaded
    assert not {"numpy", "numba", "textual", "starlette", "PIL", "matplotlib"} & set(loaded)


def test_help_is_a_command_too(cli):
    assert cli("help").out == cli("--help").out
    assert cli("help", "edge").out == cli("edge", "--help").out


def test_the_keys_are_listed_where_a_refusal_says(cli):
    assert "`upcard tables --keys`" in cli("tables", "vegas", "--set", "zzz=1").err
    assert "max_hands = 4" in cli("tables", "--keys").out
