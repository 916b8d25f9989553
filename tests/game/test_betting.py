import pytest
from hypothesis import given
from hypothesis import strategies as st

from upcard import BadInput, load_table, parse_cards
from upcard.game.seat import Seat
from upcard.game.seat.betting import read_stake
from upcard.game.view.chips import stake_of


def vegas(*rules):
    return Seat.practice(load_table("vegas", rules), 1, parse_cards("Ks As Ah 7h Qs Kd Kh Kc"))


@pytest.mark.parametrize(
    ("typed", "chip", "most", "after"),
    [
        ("1,500", 100, 5000, "1,600"),
        ("$7.50", 5, 500, "12.50"),
        (" ", 25, 500, "25"),
        (None, 25, 500, "25"),
        (None, 1, 500, "1"),
        ("490", 25, 500, "500"),
        ("1,500", 100, 500, "1,500"),
        ("8", -5, 500, "5"),
        ("3", -5, 500, "3"),
    ],
)
def test_a_chip_adds_to_what_is_typed(typed, chip, most, after):
    seat = vegas(f"max_bet={most}", "starting_cash=9000")
    slip = seat.slip({"spot 1": typed} if typed else {}, [("spot 1", chip * 100)])
    assert slip.spots[0].typed == after


def test_a_chip_does_not_replace_what_cannot_be_read():
    with pytest.raises(BadInput, match="not an amount"):
        vegas().slip({"spot 1": "ten"}, [("spot 1", 500)])


def test_the_slip_says_all_that_the_next_deal_stakes():
    seat = vegas()
    seat.set_company(others=1, spots=2)
    seat.bet(["10", "25"], {"21+3": "100"})
    slip = seat.watch().slip
    assert slip.words == "$10 and $25, with $100 on 21+3 at each spot: $235 in all"
    cash = seat.totals.cash
    assert seat.bet().events[0].felt.cash.cents == cash - slip.total.cents


def test_the_last_slip_has_the_spots_that_were_last_played():
    seat = vegas()
    view = seat.bet(["10", "25"])
    while view.stage == "playing":
        view = seat.play(view.offers[1].move)
    assert (view.slip.words, seat.last_slip().words) == ("$10", "$10 and $25: $35 in all")


def test_an_empty_bet_is_asked_for():
    with pytest.raises(BadInput, match="Make a bet first"):
        Seat.practice(load_table("vegas")).bet(" ")


@given(st.integers(0, 10**30))
def test_a_stake_reads_back_exactly(cents):
    assert read_stake(stake_of(cents).typed).cents == cents


def test_a_pile_has_its_largest_chips_at_the_bottom():
    assert [chip.label for chip in stake_of(113_100).chips] == ["1K", "100", "25", "5", "1"]


def test_an_edited_slip_stakes_nothing():
    seat = Seat.practice(load_table("vegas"))
    before = seat.set_company(others=1, spots=2)
    other, first, second = seat.slip({"spot 1": "25", "spot 2": "oops", "21+3": "5"}).felt.spots
    assert (other.own, first.hands[0].stake.text, second.hands[0].stake) == (False, "$25", None)
    assert first.sides[0].stake.text == "$5"
    assert seat.view() == before
    assert seat.slip({"spot 1": "25"}).felt.tray == before.felt.tray
