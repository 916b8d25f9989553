from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from upcard import BadInput, load_table
from upcard.analysis.planning.request import BadFields, read_request
from upcard.analysis.planning.typed import read_bets, read_hours, read_risk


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
            (read_bets, typed, [(-1, 0), (0, 25), (4, 1000)])
            for typed in ("-1:0,0:25,4:1000", "+4=$1,000; 0 = $25; −1:0", {0: 25, 4: 1e3, -1: 0})
        ),
        (read_bets, "0:5,10:25", [(0, 5), (10, 25)]),
    ],
)
def test_as_people_type_them(read, typed, value):
    assert read(typed) == value


@given(
    st.text() | st.text("0123456789:,.%$-+ hm"), st.sampled_from([read_bets, read_hours, read_risk])
)
def test_any_text_is_read_or_refused(text, read):
    with suppress(BadInput):
        assert read(text)


def test_the_defaults():
    request = read_request(["vegas", load_table("downtown", "min_bet=15")], bankroll=300, goal="")
    assert (request.bet, request.rounds, request.count, request.goal) == (15, 836, None, None)
    assert read_request("vegas", bankroll=300, others=4, spots=2).rounds == 240


@pytest.mark.parametrize(
    ("options", "field", "cause"),
    [
        ({"bankroll": None}, "bankroll", "how much"),
        ({"bankroll": "12.500"}, "bankroll", "thousands"),
        ({"bankroll": 4}, "bankroll", "least bet"),
        ({"bet": 2}, "bet", "least bet"),
        ({"goal": 200}, "goal", "more than $300"),
        ({"hours": 5000}, "hours", "limit"),
        ({"risk": 1}, "risk", "percent sign"),
        ({"progression": "martingal"}, "progression", "Did you mean martingale"),
        ({"count": "hilo", "bet": 10}, "bet", "follow the count"),
        ({"bets": "0:2,3:50"}, "bets", "least bet"),
        ({"bets": "0:0"}, "bets", "over $0"),
        ({"spots": 3, "others": 5}, "others", "room for 4"),
    ],
)
def test_bad_input_is_named_by_its_field(options, field, cause):
    with pytest.raises(BadFields) as refused:
        read_request("vegas", **{"bankroll": 300} | options)
    assert list(refused.value.problems) == [field]
    assert cause in str(refused.value)


@pytest.mark.parametrize(("table", "cause"), [("ts2068", "no money"), ("ti83", "nothing to count")])
def test_tables_that_cannot_be_planned(table, cause, cli):
    status, _, err = cli("plan", table, "--bankroll", 300, "--count", "hilo")
    assert status == 2
    assert cause in err
