"""The journal of real visits, through its command."""

from datetime import date
from math import sqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from upcard import BadInput
from upcard.engine.money import format_money
from upcard.game.journal.summary import summary_of
from upcard.game.journal.values import read_date, read_result
from upcard.store.visits import Visit

pytestmark = pytest.mark.usefixtures("solved_once", "quick_plans")

A_VISIT = ("--bet", 15, "--hours", 3, "--result", -120)


def listed(cli, *keys):
    visits = cli("journal", "--json").json["visits"]
    return [tuple(visit[key] for key in keys) for visit in visits]


def imported(cli, tmp_path, text, *options):
    (tmp_path / "mine.csv").write_text(text, "utf-8")
    return cli("journal", "import", tmp_path / "mine.csv", *options)


def test_the_expected_result_is_the_plans_and_visits_add_up(cli):
    play = ("--bet", 15, "--side", "21+3=5", "--others", 4)
    cli("journal", "add", "strip", *play, "--hours", 3, "--result", -120)
    cli("journal", "add", "strip", "--hours", "1:30", "--result", "$45.50")
    journal = cli("journal", "--json").json
    (plan,) = cli("plan", "strip", *play, "--bankroll", 500, "--hours", 0.1, "--json").json["plans"]
    assert (journal["hours"], journal["result"]) == (4.5, -74.5)
    assert journal["expected"] == pytest.approx(4.5 * plan["win_per_hour"])
    assert journal["sd"] == pytest.approx(sqrt(4.5) * plan["sd_per_hour"])
    assert cli("stats", "strip", "--json").json["played"] == 0


@pytest.mark.parametrize("times", [0.1, 1000])
def test_a_real_tables_limits_need_not_be_ours(cli, times):
    for scale in (1, times):
        play = ("--bet", 50 * scale, "--side", f"21+3={5 * scale}")
        assert cli("journal", "add", "strip", *play, "--hours", 3, "--result", 5).status == 0
    (table, within), (same_table, outside) = listed(cli, "table", "expected")
    assert table == same_table == "strip"
    assert outside == pytest.approx(times * within)


def test_a_visit_keeps_its_figures_when_the_table_file_changes(cli, home, tmp_path):
    (home / "tables").mkdir()
    (home / "tables" / "club.toml").write_text('extends = "vegas"')
    cli("journal", "add", "club", *A_VISIT)
    ((before,),) = listed(cli, "expected")
    (home / "tables" / "club.toml").write_text('blackjack_pays = "1:1"')
    assert cli("journal", "edit", 1, "--hours", 6).status == 0
    assert listed(cli, "expected") == [(pytest.approx(2 * before),)]
    cli("journal", "export", tmp_path / "out.csv")
    (home / "tables" / "club.toml").unlink()
    cli("journal", "remove", 1)
    assert cli("journal", "import", tmp_path / "out.csv").status == 0
    assert listed(cli, "expected") == [(pytest.approx(2 * before),)]


def test_visits_keep_their_numbers_their_profile_and_their_place_in_a_backup(cli, tmp_path):
    for day in ("2026-03-01", "2026-01-01", "2026-02-01"):
        cli("journal", "add", "strip", *A_VISIT, "--date", day)
    cli("backup", tmp_path / "all.db")
    assert "Removed visit 2" in cli("journal", "remove", 2).out
    assert cli("journal", "remove", 2).status == 2
    assert listed(cli, "number", "date") == [(3, "2026-02-01"), (1, "2026-03-01")]
    cli("profiles", "--add", "Ann")
    assert cli("journal", "--profile", "Ann", "--json").json["visits"] == []
    cli("restore", tmp_path / "all.db")
    assert listed(cli, "number") == [(2,), (3,), (1,)]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (("--hours", 3, "--result", 5), "what you bet"),
        (("--bet", 15, "--result", 5), "hours"),
        (("--bet", 0, "--hours", 3, "--result", 5), "The bet cannot be '0'"),
        (("--count", "hilo", "--hours", 3, "--result", 5), "at each count"),
        ((*A_VISIT, "--date", "3/4/2026"), "4 March or 3 April"),
        (("--bet", 15, "--hours", 3, "--result", "won -5"), "both a win and a loss"),
    ],
)
def test_bad_input_is_named_and_nothing_is_saved(cli, options, said):
    status, _, message = cli("journal", "add", "strip", *options)
    assert (status, said in message, listed(cli)) == (2, True, []), message


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_it_goes_out_and_comes_back(cli, tmp_path, ending):
    cli("journal", "add", "strip", *A_VISIT, "--note", '=1+1, "or so"', "--place", "[b]Reno")
    before, path = cli("journal", "--json").json, tmp_path / f"out.{ending}"
    assert "[b]Reno" in cli("journal").out
    assert cli("journal", "export", path).status == 0
    assert cli("journal", "export", path).status == 2
    assert "1 was in the journal already" in cli("journal", "import", path).out
    cli("journal", "remove", 1)
    assert cli("journal", "import", path, "--json").json == before
    assert "\"'=1+1" in cli("journal", "--csv").out


@pytest.mark.parametrize(
    "text",
    [
        "date,table,hours,bet,result\n2026-03-04,strip,2.5,15,-120\n2026-03-14,strip,1,,1045.50",
        "My trips\n\nDate,Casino,Game,Hrs,Avg bet,Win/Loss,Running total\n"
        '3/4/26,Reno,The Strip Today,2:30,$15,($120.00),-120\n3/14/26,,STRIP,1,$15,"$1,045.50",9\n'
        "Total,,,3.5,,925.50",
        "Date;Table;Hours;Bet;Net\n04.03.2026;strip;2,5;15;−120\n14.03.2026;strip;1;15;1.045,50",
        "Date,Table,Minutes,Bet,Buy-in,Cash out\nMarch 2026\n"
        '4 Mar 2026,strip,150,15,300,180\n"Sat, March 14th, 2026",strip,60,15,200,1245.50',
        "Date,Table,Hours,Bet,Won,Lost\n4/3/2026,strip,2.5,15,,120\n14/3/2026,strip,1,15,1045.5,",
        "Date,Table,Hours,Bet,Buy-in,Rebuy,Cash out\n2026-03-04,strip,2.5,15,200,$100,180\n"
        "2026-03-14,strip,1,15,200,,1245.50",
    ],
)
def test_spreadsheets_as_people_keep_them(cli, tmp_path, text):
    assert imported(cli, tmp_path, text).err == ""
    assert listed(cli, "date", "table", "hours", "result") == [
        ("2026-03-04", "strip", 2.5, -120),
        ("2026-03-14", "strip", 1, 1045.5),
    ]


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ("3/4/2026,strip,1,15,5", "4 March or 3 April"),
        ("2026-01-02,strip,1,15,", "result"),
        (",strip,1,15,5", "no date"),
        ("2026-01-02,strip,21:30,15,5", "time of day"),
        ("2026-01-02,strip,1,15,#REF!", "spreadsheet's error"),
        ("2026-01-02,poker,1,15,5", "no table"),
        ("2026-01-02", "table"),
    ],
)
def test_a_bad_row_is_refused_by_its_number_and_nothing_is_added(cli, tmp_path, row, said):
    text = f"date,table,hours,bet,result\n2026-01-01,strip,1,15,5\n{row}"
    status, _, message = imported(cli, tmp_path, text)
    assert (status, "line 3" in message, said in message) == (2, True, True), message
    assert listed(cli) == []


@pytest.mark.parametrize(
    ("headings", "cells", "said"),
    [("Result (units)", "4", "is in units"), ("In,Rebuys,Out", "200,1,300", "number of times")],
)
def test_money_that_may_not_be_dollars_is_refused(cli, tmp_path, headings, cells, said):
    text = f"Date,Table,Hours,Bet,{headings}\n2026-01-01,strip,1,15,{cells}"
    assert said in imported(cli, tmp_path, text).err
    assert listed(cli) == []


def test_a_side_bet_is_not_carried_to_a_table_that_has_none(cli):
    visit = "--hours", "2", "--result", "0"
    cli("journal", "add", "strip", "--bet", "25", "--side", "21+3=25", *visit)
    cli("journal", "add", "strip", *visit)
    cli("journal", "add", "shoe", *visit)
    assert listed(cli, "bet", "side") == [("25", "21+3=25"), ("25", "21+3=25"), ("25", None)]


def test_a_sheet_with_no_table_or_bet_takes_those_given(cli, tmp_path):
    text = "Date,Casino,Location,Hours,Result\n2026-01-01,Club,Reno,1,5"
    assert imported(cli, tmp_path, text).status == 2
    assert imported(cli, tmp_path, text, "--table", "strip", "--bet", 20).status == 0
    assert listed(cli, "table", "bet", "place") == [("strip", "20", "Club, Reno")]


@pytest.mark.parametrize(
    ("result", "said"),
    [
        (-20, "Your result is that average."),
        (80, "about 3 times in 10, so it says nothing about how you played."),
        (-320, "about 1 time in 370. That is unusual, but it happens."),
        (900, "check the hours, bets and tables that you entered."),
    ],
)
def test_a_gap_is_put_down_to_luck_while_luck_explains_it(result, said):
    visit = Visit(date(2026, 1, 1), "strip", "Strip", 4, 100 * result, {}, -5, 50)
    _, average, gap = summary_of([visit])
    assert average == "On average, that play loses $20: the price of the game."
    assert gap.endswith(said)


@given(st.dates(date(1970, 1, 1), date(2068, 1, 1)), st.integers(-(10**10), 10**10))
def test_what_is_written_is_read_back(day, cents):
    for format in ("%Y-%m-%d", "%d.%m.%y", "%d %B %Y", "%a %b %d, %Y 9:30 PM", "%d-%b-%y"):
        assert read_date(day.strftime(format)) == day
    assert read_date(day.strftime("%m/%d/%Y"), "month first") == day
    assert read_result(format_money(cents, signed=True)) == cents


@given(st.text("0123456789 ,.-/+$():²٣marlostwn", max_size=14))
def test_any_text_is_read_or_refused(text):
    for read, kind in ((read_date, date), (read_result, int)):
        try:
            assert isinstance(read(text), kind)
        except BadInput as error:
            assert str(error)
