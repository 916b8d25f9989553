import pytest
from hypothesis import given
from hypothesis import strategies as st

from upcard import BadInput, load_table
from upcard.game.seat import Seat
from upcard.game.seat.betting import add_chip, read_stake
from upcard.game.view.chips import stake_of


@pytest.mark.parametrize(
    ("typed", "chip", "most", "after"),
    [
        ("1,500", 100, 5000, "1,600"),
        ("$7.50", 5, 500, "12.50"),
        (" ", 25, 500, "25"),
        ("490", 25, 500, "500"),
        ("1,500", 100, 500, "1,500"),
        ("3", -5, 500, "0"),
    ],
)
def test_a_chip_adds_to_what_is_typed(typed, chip, most, after):
    assert add_chip(typed, chip * 100, most * 100).typed == after


def test_a_chip_does_not_replace_what_cannot_be_read():
    with pytest.raises(BadInput, match="not an amount"):
        add_chip("ten", 500, 50_000)


def test_an_empty_bet_is_asked_for():
    with pytest.raises(BadInput, match="Make a bet first"):
        Seat.practice(load_table("vegas")).bet(" ")


@given(st.integers(0, 10**30))
def test_a_stake_reads_back_exactly(cents):
    assert read_stake(stake_of(cents).typed).cents == cents


def test_a_pile_has_its_largest_chips_at_the_bottom():
    assert [chip.label for chip in stake_of(113_100).chips] == ["1K", "100", "25", "5", "1"]


def test_a_preview_stakes_nothing():
    seat = Seat.practice(load_table("vegas"))
    before = seat.set_company(others=1, spots=2)
    other, first, second = seat.preview(["25", "oops"], {"21+3": "5"}).spots
    assert (other.own, first.hands[0].stake.text, second.hands[0].stake) == (False, "$25", None)
    assert first.sides[0].stake.text == "$5"
    assert seat.view() == before
