"""The solver against the engine itself, played through every deal of small shoes."""

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.solver.brute import Brute, RanOut
from tests.support import any_rules
from upcard import BadInput, Hand, Move, Rules
from upcard.engine import DECK, VALUES, card_of, legal_moves
from upcard.solver.study import basic_chart, edge, hand_values, move_values

EXACTLY = {"abs": 1e-12}
NO_PEEK = Rules(decks=8, hole_card="none", original_bets_only=True)


def shoe_of(counts):
    return [counts.get(value, 0) for value in range(11)]


def gone(counts):
    """The cards to take from eight decks to leave these."""
    full = [card.value for card in DECK * 8]
    return [value for value in VALUES for _ in range(full.count(value) - counts.get(value, 0))]


def solved(rules, counts, hand, upcard, chart=None, legal=None):
    legal = legal or legal_moves(rules, hand, upcard)
    return move_values(rules, hand, upcard, legal, seen=gone(counts), chart=chart)


@st.composite
def small_shoes(draw, least=3, most=6):
    values = (1, draw(st.integers(2, 5)), draw(st.integers(6, 9)), 10)
    return {value: draw(st.integers(least, most + 4 * (value == 10))) for value in values}


@settings(max_examples=16)
@given(any_rules(decks=8, max_hands=1), small_shoes(), st.booleans())
def test_a_whole_round_without_splits(rules, counts, by_chart):
    chart = basic_chart(rules) if by_chart else None
    ev = edge(rules, chart or "optimal", map(card_of, gone(counts)))
    assert ev == pytest.approx(Brute(rules, shoe_of(counts), chart).edge(), **EXACTLY)


@settings(max_examples=12)
@given(any_rules(decks=8), st.integers(7, 9), st.booleans())
def test_a_whole_round_with_splits(rules, value, by_chart):
    counts, chart = {1: 3, value: 4, 10: 9}, basic_chart(rules) if by_chart else None
    ev = edge(rules, chart or "optimal", map(card_of, gone(counts)))
    assert ev == pytest.approx(Brute(rules, shoe_of(counts), chart).edge(), **EXACTLY)


@settings(max_examples=60)
@given(any_rules(decks=8), st.integers(1, 10), st.sampled_from([1, 6, 10]), st.booleans())
def test_each_move_of_a_pair(rules, rank, upcard, by_chart):
    counts = {1: 1, 6: 1, 10: 12} | {rank: 14 if rank == 10 else 5}
    hand, chart = Hand.of(rank, rank), basic_chart(rules) if by_chart else None
    expected = Brute(rules, shoe_of(counts), chart).move_values(hand, upcard)
    assert solved(rules, counts, hand, upcard, chart) == pytest.approx(expected, **EXACTLY)


@pytest.mark.parametrize("most", [2, 3, 4])
@pytest.mark.parametrize("hole_card", ["none", "unchecked"])
def test_original_bets_only_spares_a_split_of_charlies(most, hole_card):
    rules = replace(NO_PEEK, hole_card=hole_card, charlie=5, charlie_pays="5:2", max_hands=most)
    rules = replace(rules, double_on="none")
    counts, hand = {1: 2, 2: 6, 4: 22}, Hand.of(2, 2)
    counts[10] = 1  # the upcard
    expected = Brute(rules, shoe_of(counts)).move_values(hand, 10, [Move.SPLIT])
    assert solved(rules, counts, hand, 10, legal=[Move.SPLIT]) == pytest.approx(expected, **EXACTLY)


def test_skipping_hopeless_charlie_splits_changes_nothing():
    rules = replace(NO_PEEK, charlie=5, charlie_pays="5:2", double_on="none", max_hands=2)
    counts = {1: 2, 2: 8, 10: 8}
    ev = edge(rules, seen=map(card_of, gone(counts)))
    assert ev == pytest.approx(Brute(rules, shoe_of(counts)).edge(), **EXACTLY)


@settings(max_examples=5)
@given(any_rules(decks="infinite", max_hands=1, charlie=0, stand_on_21=True), st.integers(9, 10))
def test_infinite_decks(rules, upcard):
    rules, hand = replace(rules, hole_card="none"), Hand.of(10, 6)
    expected = Brute(rules, [0, *[1] * 9, 4]).move_values(hand, upcard)
    values = move_values(rules, hand, upcard, list(expected), seen=[5] * 99)
    assert values == pytest.approx(expected, **EXACTLY)


@settings(max_examples=30)
@given(any_rules(decks=8), small_shoes(), st.booleans(), st.booleans())
def test_split_hands_and_players_short_of_cash(rules, counts, split, can_pay):
    rules = replace(rules, max_hands=1)
    hand = Hand.of(sorted(counts)[1], sorted(counts)[2], split=split)
    legal = legal_moves(rules, hand, 10, can_pay=can_pay)
    # Only a cut in `legal` tells the solver that cash is short.
    assume(can_pay or legal != legal_moves(rules, hand, 10))
    brute = Brute(rules, shoe_of(counts))
    expected = brute.move_values(hand, 10, cash=None if can_pay else brute.bet)
    assert solved(rules, counts, hand, 10, legal=legal) == pytest.approx(expected, **EXACTLY)


@pytest.mark.parametrize("held", [2, 3])
def test_a_resplit_has_only_the_hands_that_are_left(held):
    again, legal = Hand.of(8, 8, split=True), [Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT]
    values = move_values(Rules(), again, 6, legal, hands=held, seen=[8] * (held - 1))
    first = hand_values(Rules(max_hands=5 - held), "8 8", "6", seen="8 " * (held - 1))
    assert values == pytest.approx(first.ev, **EXACTLY)


@settings(max_examples=100)
@given(any_rules(decks=8, dealer_always_plays=False), small_shoes(0, 2), st.integers(2, 10))
def test_a_shoe_is_refused_just_when_it_can_run_out(rules, counts, rank):
    rules = replace(rules, hole_card="unchecked", max_hands=min(rules.max_hands, 2))
    hand = Hand.of(rank, rank)
    for value in (rank, rank, 7):
        counts[value] = counts.get(value, 0) + 1
    try:
        expected = Brute(rules, shoe_of(counts)).move_values(hand, 7)
    except RanOut:
        with pytest.raises(BadInput, match="too thin"):
            solved(rules, counts, hand, 7)
    else:
        assert solved(rules, counts, hand, 7) == pytest.approx(expected, **EXACTLY)


def test_a_hand_that_the_peek_always_ends_is_refused():
    with pytest.raises(BadInput, match="never played"):
        solved(Rules(decks=8), {1: 1, 5: 1, 10: 9}, Hand.of(10, 5), 1)


def test_insurance_is_the_side_bet_alone():
    choice = (Move.INSURE, Move.DECLINE)
    values = move_values(Rules(decks=1), Hand.of(9, 7), 1, choice, seen=[2, 3, 4])
    assert values == pytest.approx({Move.INSURE: 16 / 46 - 30 / 46 / 2, Move.DECLINE: 0})
