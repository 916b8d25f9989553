"""Doubling again, and doubling on any totals."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from upcard import BadInput, Hand, Move, Rules, load_table, replay
from upcard.engine import legal_moves
from upcard.engine.totals import parse_totals, spell_totals

AGAIN = "max_doubles=3"
RESCUE = "max_doubles=3 double_rescue=true"
FREE = "max_doubles=3 double_rescue=true free_double=true free_split=true"


def played(keys, cards, moves, cash=None):
    return replay(load_table("vegas", keys).rules, cards, moves, bet=10, cash=cash)


@pytest.mark.parametrize(
    ("keys", "cards", "moves", "staked", "net"),
    [
        (AGAIN, "2 7 3 T 4", "double stand", 20, -20),
        (AGAIN, "2 7 3 T 4 T", "double double stand", 40, 40),
        (AGAIN, "2 7 3 T 2 3 T", "double double double", 80, 80),
        (AGAIN, "2 7 3 T 9 T", "double double", 40, -40),
        (AGAIN, "5 7 6 T T", "double", 20, 20),
        ("max_doubles=2", "2 7 3 T 2 3", "double double", 40, -40),
        ("max_doubles=3 double_on=9-11", "4 7 5 T 2 3", "double double", 40, -40),
        ("max_doubles=3 charlie=5", "2 7 3 T 2 3 2", "double double double", 80, 80),
        (RESCUE, "2 7 3 T 9", "double surrender", 20, -10),
        (RESCUE, "2 7 3 T 4 5", "double double surrender", 40, -20),
        (RESCUE, "2 7 3 T 2 3 4", "double double double surrender", 80, -40),
        (FREE, "2 7 3 T 4 T", "double double stand", 30, 40),
        (FREE, "2 7 3 T 4 5", "double double stand", 30, -30),
        (FREE, "2 7 3 T 4 5", "double double surrender", 30, -10),
        (FREE, "2 7 2 T T 3 4 5", "split stand double double surrender", 30, -10),
        (FREE, "2 7 2 T T 3 4 5", "split stand double double stand", 30, -30),
    ],
)
def test_worked_rounds(keys, cards, moves, staked, net):
    round = played(keys, cards, moves)
    assert (round.staked, round.net) == (staked, net)


@pytest.mark.parametrize(("keys", "needed"), [(RESCUE, 40), (FREE, 30)])
def test_doubling_again_takes_the_cash_to_match_all_that_rides(keys, needed):
    assert Move.DOUBLE in played(keys, "2 7 3 T 4", "double", needed).legal_moves
    assert played(keys, "2 7 3 T 4", "double", needed - 1).legal_moves == ("stand", "surrender")


def test_a_doubled_hand_with_no_choice_stands_by_itself():
    assert played(AGAIN, "2 7 3 T 4", "double", cash=39).is_over


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("8-11", "8-11"),
        ("9-11,soft19-20", "9-11, soft 19-20"),
        (" Soft 19 – 20; HARD 9 to 11 ", "9-11, soft 19-20"),
        ("9-11 soft 19-20", "9-11, soft 19-20"),
        ("11, 9, 10,", "9-11"),
        ("10/11", "10-11"),
        (11, "11"),
        ("soft 19, 20", "20, soft 19"),
        ("4-21, soft 12-21", "any"),
        ("None", "none"),
    ],
)
def test_totals_are_read_as_people_type_them(typed, kept):
    assert load_table("vegas", {"double_on": typed}).rules == Rules(double_on=kept)
    assert Rules(double_on=str(typed)).double_on == kept


@pytest.mark.parametrize("typed", ["", ",", "11-9", "3-11", "9-22", "soft 11", "soft 19 20", "x"])
def test_other_totals_are_refused(typed):
    with pytest.raises(BadInput, match=r"double_on cannot be .*8-11"):
        load_table("vegas", {"double_on": typed})


@given(st.sets(st.sampled_from(sorted(parse_totals("any")))))
def test_any_set_of_totals_is_read_back(totals):
    assert parse_totals(spell_totals(totals)) == totals


def test_a_bare_number_is_a_hard_total():
    rules = Rules(double_on="13, soft 19")
    hands = Hand.of(9, 4), Hand.of(1, 2), Hand.of(1, 8), Hand.of(10, 9)
    assert [Move.DOUBLE in legal_moves(rules, hand, 6) for hand in hands] == [1, 0, 1, 0]
