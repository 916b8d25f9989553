import math
import pickle
import subprocess
import sys
from fractions import Fraction
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from upcard import BadInput, Round, Rules, Shoe, parse_cards
from upcard.counting import DECK_ESTIMATES, ROUNDINGS, SYSTEMS, Count, Ramp, Step, parse_system

# Peter Griffin's effects of removal from one deck, ace to ten, and the published correlations.
EFFECTS = [-0.61, 0.38, 0.44, 0.55, 0.69, 0.46, 0.28, 0.00, -0.18, -0.51]
CORRELATIONS = {"hilo": 97, "ko": 98, "hiopt1": 88, "hiopt2": 91, "omega2": 92, "zen": 96}


@pytest.mark.parametrize(("name", "published"), [*CORRELATIONS.items(), ("halves", 99)])
def test_the_tags_give_the_published_betting_correlation(name, published):
    tags = [float(tag) for tag in SYSTEMS[name].tags]
    found = np.corrcoef(tags + tags[-1:] * 3, EFFECTS + EFFECTS[-1:] * 3)[0, 1]
    assert 100 * found == pytest.approx(published, abs=0.8)


def test_an_unbalanced_system_goes_by_its_running_count():
    assert {name for name, system in SYSTEMS.items() if not system.is_balanced} == {"ko", "red7"}
    assert [SYSTEMS["ko"].running_count([], decks) for decks in (1, 2, 6, 8)] == [0, -4, -20, -28]
    assert Count(SYSTEMS["ko"]).true_count(-7, 200) == -7


def test_halves_are_exact():
    assert SYSTEMS["halves"].running_count([2, 5, 5, 7, 9, 9, 9], 6) == Fraction(5, 2)


@pytest.mark.parametrize(
    ("estimate", "rounding", "running", "unseen", "true"),
    [
        ("half", "floor", -3, 104, -2),
        ("half", "truncate", -3, 104, -1),
        ("half", "round", -3, 104, -2),
        ("half", "round", 3, 104, 2),
        ("half", "floor", 6, 116, 3),
        ("half", "floor", 6, 117, 2),
        ("exact", "floor", 6, 105, 2),
        ("whole", "floor", 6, 129, 3),
        ("quarter", "floor", 5, 64, 4),
        ("half", "floor", 2, 0, 4),
        ("exact", "floor", 1, 0, 52),
    ],
)
def test_conventions(estimate, rounding, running, unseen, true):
    assert Count(deck_estimate=estimate, rounding=rounding).true_count(running, unseen) == true


@given(
    st.sampled_from(list(DECK_ESTIMATES)),
    st.sampled_from(list(ROUNDINGS)),
    st.integers(-300, 300),
    st.integers(0, 416),
)
def test_any_true_count_is_the_quotient_rounded(estimate, rounding, halves, unseen):
    count, running = Count(SYSTEMS["halves"], estimate, rounding), Fraction(halves, 2)
    exact = running / count.decks_left(unseen)
    nearest = math.copysign(math.floor(abs(exact) + Fraction(1, 2)), exact)
    wanted = {"floor": math.floor(exact), "truncate": math.trunc(exact), "round": nearest}
    assert count.true_count(running, unseen) == wanted[rounding]
    assert count.true_counts(np.array([halves]), 2, unseen) == [wanted[rounding]]


def stacked(cards, **keys):
    shoe = Shoe(Rules(decks=1, **keys), Random(0))
    shoe.clear_table()
    for card in reversed(parse_cards(cards)):
        shoe.cards.append(shoe.cards.pop(shoe.cards.index(card)))
    return shoe, shoe.deal(Round(shoe.rules))


def test_the_hole_card_is_unseen_until_it_is_turned():
    shoe, round = stacked("Ks 9s 7s Qs")
    assert Count().read(shoe, round)[:2] == (-1, 49)
    assert Count().read(shoe, shoe.deal(round.play("stand")))[:2] == (-2, 48)


def test_the_hole_card_is_counted_when_the_peek_ends_the_round():
    shoe, round = stacked("9s Ks 7s As")
    assert round.is_over
    assert Count().read(shoe, round)[:2] == Count().read(shoe)[:2] == (-2, 48)


def test_without_a_hole_card_every_card_dealt_is_seen():
    assert Count().read(*stacked("2s 3s 4s", hole_card="none"))[:2] == (3, 49)


def test_the_next_bet_goes_by_the_shuffled_shoe():
    shoe, _ = stacked("9s Ks 7s As", penetration=0.05)
    assert Count().read(shoe) == (0, 52, 1, 0, 0, 0, 0)


def test_infinite_decks_always_read_zero():
    shoe = Shoe(Rules(decks="infinite"), Random(0))
    assert Count(SYSTEMS["ko"]).read(shoe, shoe.deal(Round(shoe.rules))).true == 0


SPANISH = Rules(spanish_decks=True)


@pytest.mark.parametrize("name", [name for name in SYSTEMS if SYSTEMS[name].is_balanced])
def test_on_spanish_decks_a_fresh_shoe_is_zero_and_nothing_drifts(name):
    count = Count(SYSTEMS[name])
    assert [count.after(SPANISH, SPANISH.deck * decks).true for decks in range(6)] == [0] * 6


def test_hilo_on_spanish_decks_starts_low_and_adds_four():
    count = Count().at(SPANISH)
    assert count.after(SPANISH, []) == (-24, 288, 6, 0, 0, 0, 0)
    assert count.true_count(-5, 96) == 1  # -2.5, plus 4, floored
    assert count.convention == "true count by the nearest half deck, plus 4, floored"


def test_a_convention_at_a_table_says_where_the_count_starts():
    six, spanish = Rules(), Rules(spanish_decks=True)
    assert Count().convention_at(six) == Count().convention
    assert Count(SYSTEMS["red7"]).convention_at(six) == "running count from -12"
    assert Count(SYSTEMS["ko"]).convention_at(Rules(decks=1)) == "running count from 0"
    assert Count().at(spanish).convention_at(spanish).endswith("the running count from -24")


def test_a_convention_is_named_and_checked():
    assert Count().convention == "true count by the nearest half deck, floored"
    assert Count(SYSTEMS["ko"]).convention == "running count as it stands"
    with pytest.raises(BadInput, match="Did you mean truncate"):
        Count(rounding="trunc")


def test_a_count_survives_pickling():
    count = Count(SYSTEMS["halves"], "exact")
    assert {count} == {pickle.loads(pickle.dumps(count))}


def test_counting_loads_no_numpy():
    check = "import sys, upcard.counting; assert not {'numpy', 'numba'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)


def test_red_7_counts_a_seven_by_its_colour_from_minus_two_a_deck():
    count, rules = Count(SYSTEMS["red7"]), Rules(decks=6)
    assert count.after(rules, ()).true == -12
    assert count.after(rules, parse_cards("7h 7d 7s 7c 7c 2s")).true == -9
    assert count.after(rules, rules.deck * 6).running == 0
    assert (count.system.scale, count.convention) == (1, "running count as it stands")
    assert parse_system("-1 1 1 1 1 1 .5 0 0 -1").name == "own"


@pytest.mark.parametrize(("name", "for_bet"), [("hiopt1", 2), ("hiopt2", 4), ("omega2", 4)])
def test_a_side_count_of_aces_moves_the_bet_and_not_the_plays(name, for_bet):
    rules, seen = Rules(decks=1), parse_cards("8 8 8 8 5 5 T T 6 6 7 7 2 2 9 9 T T 4 4 Q")
    plain = Count(SYSTEMS[name]).after(rules, seen)
    sided = Count(SYSTEMS[f"{name}+aces"]).after(rules, seen)
    assert (sided.unseen, sided.decks, sided.surplus_aces) == (31, Fraction(1, 2), 2)
    assert sided.true == plain.true == plain.for_bet
    assert sided.for_bet == plain.true + 2 * for_bet


def test_only_an_unbalanced_count_can_start_elsewhere():
    moved = Count(SYSTEMS["ko"], start=0)
    assert moved.after(Rules(decks=6), parse_cards("2 3 7")).true == 3
    assert moved.convention == "running count from 0"
    with pytest.raises(BadInput, match="Hi-Lo is balanced"):
        Count(start=5)


def test_a_ramp_says_the_spots_and_when_to_leave():
    ramp = Ramp((Step(1, Fraction(2)), Step(2, Fraction(4), 2)), sit_out_below=0, leave_below=-1)
    assert str(ramp) == "1:2,2:2x4"
    assert [ramp.units(count) for count in range(-2, 4)] == [0, 0, 1, 2, 4, 4]
    assert [ramp.spots(count) for count in range(-2, 4)] == [1, 1, 1, 1, 2, 2]
    assert [count for count in range(-3, 4) if ramp.leaves(count)] == [-3, -2]
    Count().check_leaving(Rules(), 0)
    with pytest.raises(BadInput, match="A fresh shoe counts -20"):
        Count(SYSTEMS["ko"]).check_leaving(Rules(decks=6), -1)
