import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from upcard import BadInput, plan
from upcard.analysis.planning.reading import read_bets, read_hours, read_risk, read_sides
from upcard.analysis.planning.request import BadFields, read_requests


@pytest.mark.parametrize(
    ("read", "typed", "value"),
    [
        *(
            (read_hours, typed, 1.5)
            for typed in ("1.5", "1,5 h", "1:30", "90 min", "1h30", "1½", 1.5)
        ),
        (read_hours, "1,000 hours", 1000),
        *((read_risk, typed, 0.05) for typed in ("5%", "5 %", "0.05", "5", "0,05", 0.05)),
        (read_risk, "0.5%", 0.005),
        *(
            (read_bets, typed, [(-1, 0, 1), (0, 25, 1), (4, 1000, 1)])
            for typed in ("-1:0,0:25,4:1000", "+4=$1,000; 0 = $25; −1:0", {0: 25, 4: 1e3, -1: 0})
        ),
        (read_bets, "0:5,10:25", [(0, 5, 1), (10, 25, 1)]),
        (read_bets, "0:25, 2: 2 x $100, 4:2X1,000", [(0, 25, 1), (2, 100, 2), (4, 1000, 2)]),
        *(
            (read_bets, typed, [(-99, 0, 1), (-1, 25, 1), (4, 100, 1)])
            for typed in (
                "<=-2:0,-1:25,>=4:100",
                "≤−2 = 0; -1..3 = 25; 4+ = 100",
                "<-1:0,-1:25,>3:100",
            )
        ),
        (read_risk, "0,005", 0.005),
        *(
            (read_sides, typed, {"21+3": 5, "buster": 1000})
            for typed in (
                "21+3=5, Buster = $1,000",
                ["21+3:5", "buster=1k"],
                {"21+3": 5, "buster": 1000},
            )
        ),
    ],
)
def test_as_people_type_them(read, typed, value):
    assert read(typed) == value


@given(
    st.text() | st.text("0123456789:,.%$-+ hmx=;"),
    st.sampled_from([read_bets, read_hours, read_risk, read_sides]),
)
def test_any_text_is_read_or_refused(text, read):
    with suppress(BadInput):
        assert read(text) is not None


def test_the_defaults():
    vegas, _, machine = read_requests(["vegas", "strip", "hp48"], goal="")
    assert (vegas.bets, vegas.bankroll, vegas.goal) == ([(0, 15, 1)], None, None)
    assert (vegas.setup.others, vegas.rounds, vegas.setup.count) == (2, 420, None)
    assert (machine.setup.others, machine.rounds, machine.goal) == (0, 836, 10_000)
    assert read_requests("vegas", others=4, spots=2)[0].rounds == 240
    assert read_requests("vegas") == read_requests("vegas")


@pytest.mark.parametrize(("least", "chip"), [(3, 1), (7.5, 1), (15, 5), (50, 25), (200, 100)])
def test_the_usual_chip_is_the_largest_that_divides_the_least_bet(least, chip):
    (request,) = read_requests("vegas", min_bet=least, count="hilo")
    assert (request.chip, request.steps, request.setup.indices) == (chip, 5, "auto")


@pytest.mark.parametrize(
    ("options", "field", "cause"),
    [
        ({"bankroll": None, "goal": 500}, "goal", "--bankroll"),
        ({"bankroll": None, "risk": "0.01%"}, "risk", "0.1% or more"),
        ({"bets": "0:25,2:0", "sit_out_below": 2}, "bets", "every count"),
        ({"sit_out_below": 0, "others": 0}, "sit_out_below", "someone else"),
        ({"bets": "0:0,1:25", "others": 0}, "bets", "someone else"),
        ({"bets": "0:25", "steps": 3}, "steps", "--steps, or --bets"),
        ({"spots_from": 2}, "spots_from", "--spots"),
        ({"walk": 2}, "walk", "--leave-below"),
        ({"leave_below": 1}, "leave_below", "fresh shoe"),
        ({"start_count": 3}, "start_count", "balanced"),
        ({"rounding": "up"}, "rounding", "floor"),
        ({"chip": 1000}, "chip", "within the limits"),
        ({"side": "21+3=500"}, "side", "$1 to $100"),
        ({"side": "21+3=5", "count": "hilo"}, "side", "--bets"),
        ({"bets": "0:25,2:3x50", "others": 5}, "others", "room for 4"),
        ({"whole_dollar_bets": True, "bet": 7.5}, "bet", "whole dollars"),
        ({"bank_breaks_at": 2000, "bankroll": 2000}, "bankroll", "ends at $2,000"),
        ({"bank_breaks_at": 2000, "goal": 3000}, "goal", "ends at $2,000"),
        ({"bankroll": "12.500"}, "bankroll", "thousands"),
        ({"bankroll": 4}, "bankroll", "least bet"),
        ({"bet": 2}, "bet", "least bet"),
        ({"goal": 200}, "goal", "more than $300"),
        ({"hours": 5000}, "hours", "limit"),
        ({"risk": 1}, "risk", "percent sign"),
        ({"progression": "martingal"}, "progression", "Did you mean martingale"),
        ({"count": "hilo", "bet": 10}, "bet", "follow the count"),
        ({"bets": "0:2,3:50"}, "bets", "least bet"),
        ({"bets": "<=0:5,<=2:50"}, "bets", "<=2 already has another bet"),
        ({"chart": "optimal"}, "chart", "follows a chart"),
        ({"bets": "0:0"}, "bets", "over $0"),
        ({"spots": 3, "others": 5}, "others", "room for 4"),
    ],
)
def test_bad_input_is_named_by_its_field(options, field, cause):
    with pytest.raises(BadFields) as refused:
        read_requests("vegas", **{"bankroll": 300} | options)
    assert list(refused.value.problems) == [field]
    assert cause in str(refused.value)


@pytest.mark.usefixtures("quick_plans", "solved_once")
@pytest.mark.parametrize(
    ("table", "bets"),
    [("vegas", ("--bet", 2.5)), ("6D S17 DAS 75% min25", ("--bets", "0:15,2:10"))],
)
def test_a_bet_under_the_least_is_shown_a_way_forward_that_works(cli, table, bets):
    command = "plan", table, *bets, "--hours", 0.1
    way_forward = cli(*command).err.strip().removesuffix(".").split()[-2:]
    assert way_forward[0] == "--set"
    assert cli(*command, *way_forward).status == 0


def test_in_python_that_way_forward_is_a_keyword():
    with pytest.raises(BadInput, match=r"at lower stakes, use min_bet=10\.$"):
        plan("strip", bet=10)


@pytest.mark.parametrize(("table", "cause"), [("ts2068", "no money"), ("ti83", "nothing to count")])
def test_tables_that_cannot_be_planned(table, cause, cli):
    status, _, err = cli("plan", table, "--bankroll", 300, "--count", "hilo")
    assert status == 2
    assert cause in err


def test_asking_for_a_plan_and_wording_one_load_no_numpy():
    modules = "analysis.planning.request", "reports.plan.rows", "game.coach.handover"
    code = "".join(f"import upcard.{name};" for name in modules) + "import sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert "numpy" not in loaded.split()
