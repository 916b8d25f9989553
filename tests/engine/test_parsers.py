from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from upcard import BadInput, Card, parse_cards
from upcard.engine import DECK, parse_moves
from upcard.engine.cards import check_in_shoe, spell
from upcard.engine.money import format_money, in_dollars, parse_money


def test_cards_as_people_type_them():
    assert spell(parse_cards("a, 10 t;kh  Q♠ td 10C\n9♡ j♦\ufe0f")) == "A T T K♥ Q♠ 10♦ 10♣ 9♥ J♦"


@given(st.lists(st.sampled_from(DECK)))
def test_cards_read_back(cards):
    assert list(parse_cards(spell(cards).lower())) == cards


@pytest.mark.parametrize(
    ("cards", "possible"),
    [("T " * 16, True), ("T " * 16 + "K", False), ("K " * 5, False), ("kh K♥", False)],
)
def test_one_deck_holds_only_so_much(cards, possible):
    if possible:
        check_in_shoe(parse_cards(cards), 1)
        assert parse_cards(cards)[0] == Card("T")
    else:
        with pytest.raises(BadInput, match="Impossible"):
            check_in_shoe(parse_cards(cards), 1)


@pytest.mark.parametrize(
    ("typed", "cents"),
    [("$1,000", 100_000), (" 7.5 ", 750), (".50", 50), ("25.00", 2500), ("1 000", 100_000)],
)
def test_amounts_as_people_type_them(typed, cents):
    assert parse_money(typed) == cents


@pytest.mark.parametrize(
    "typed",
    ["", "$", "nan", "inf", "-5", "1e3", "7,50", "1.000", "12.500", "1.005", "²", "9" * 101],
)
def test_what_is_no_amount_or_is_ambiguous_is_refused(typed):
    with pytest.raises(BadInput):
        parse_money(typed)


@given(st.integers(0, 10**60))
def test_amounts_read_back_exactly(cents):
    assert parse_money(format_money(cents)) == cents
    assert parse_money(str(in_dollars(cents))) == cents


@given(st.integers(-(10**90), 10**90), st.integers(6, 20))
def test_amounts_are_shortened_to_fit(cents, width):
    assert len(format_money(cents, signed=True, width=width)) <= width


def test_shortening_keeps_amounts_readable():
    assert format_money(-1_002_832_959_961, width=18) == "-$10,028,329,599"
    assert format_money(9_999_999_999_999_900, width=18) == "$99.99T"


def test_shortening_never_rounds_up():
    assert format_money(199_999_900, width=6) == "$1.99M"


@given(
    st.text() | st.text("0123456789$,. akqtsh♠"),
    st.sampled_from([parse_cards, parse_money, parse_moves]),
)
def test_any_text_is_read_or_refused(text, parse):
    with suppress(BadInput):
        assert parse(text) is not None
