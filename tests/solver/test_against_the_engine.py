"""The solver against the engine itself, played through every deal of small shoes."""

from contextlib import contextmanager
from itertools import cycle

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.solver.brute import BET, Brute, RanOut, gone, shoe_of
from tests.support import CHOICES, any_rules, examples, random_rules
from upcard import BadInput, Hand, Move, Rules, load_table, parse_cards
from upcard.classes.refusal import RulesRefused
from upcard.engine import legal_moves
from upcard.solver.arrays.shoe import shoe_without
from upcard.solver.opening import openings
from upcard.solver.study import basic_chart, edge, hand_values, move_values
from upcard.strategy.function import Tabulated

EXACTLY = {"abs": 1e-12}
NO_PEEK = Rules(decks=8, hole_card="none", original_bets_only=True)


def cases(count):
    return settings(max_examples=examples(count))


def some_rules(**fixed):
    """One of a few random tables. The tests share them, since checking one takes the longest."""
    seeds = zip(range(1, examples(5) + 1), cycle(CHOICES["hole_card"]))
    return st.sampled_from(
        [random_rules(seed, True, decks=8, hole_card=hole, **fixed) for seed, hole in seeds]
    )


def table(name, *overrides):
    return load_table(name, ["decks=8", *overrides]).rules


def hand_of(cards):
    return Hand(parse_cards(cards))


def shown(rules, upcard, hole=10):
    return Hand.of(upcard, hole) if rules.exposes_hole_card else Hand.of(upcard)


def solved(rules, shoe, hand, dealer, chart=None, legal=None):
    legal = legal or legal_moves(rules, hand, dealer.values[0])
    return move_values(rules, hand, dealer, legal, seen=gone(rules, shoe), chart=chart)


def check_round(rules, counts, by_chart=False):
    shoe, chart = shoe_of(counts), basic_chart(rules) if by_chart else None
    try:
        expected = Brute(rules, shoe, chart).edge()
    except RanOut:
        with pytest.raises(BadInput, match=r"too thin|no exact figure"):
            edge(rules, chart or "optimal", gone(rules, shoe))
    else:
        ev = edge(rules, chart or "optimal", gone(rules, shoe))
        assert ev == pytest.approx(expected, **EXACTLY)


def check_hand(rules, counts, hand, dealer, chart=None, legal=None, cash=None):
    shoe = shoe_of(counts)
    values = solved(rules, shoe, hand, dealer, chart, legal)
    expected = Brute(rules, shoe, chart).move_values(hand, dealer, legal, cash)
    assert values == pytest.approx(expected, **EXACTLY)


@contextmanager
def unless_refused(rules):
    """The only mixes that may be refused have split hands that share their loss."""
    try:
        yield
    except RulesRefused:
        assert rules.original_bets_only
        assume(False)


def with_suits(rules, counts):
    """Where suits matter, 6s, 7s and 8s come in two."""
    suited = [value for value in counts if rules.bonus_21 and value in (6, 7, 8)]
    for value in suited:
        count = counts.pop(value)
        counts |= {f"{value}s": count - count // 2, f"{value}h": count // 2}
    return counts


@st.composite
def small_shoes(draw, least=3, most=6, tens=5):
    values = (1, draw(st.integers(2, 5)), draw(st.integers(6, 9)), 10)
    return {value: draw(st.integers(least, most)) + tens * (value == 10) for value in values}


@cases(6)
@given(some_rules(max_hands=1), small_shoes(2, 3), st.booleans())
def test_a_whole_round_without_splits(rules, counts, by_chart):
    check_round(rules, with_suits(rules, counts), by_chart)


@cases(10)
@given(some_rules(), st.integers(7, 9), st.booleans())
def test_a_whole_round_with_splits(rules, value, by_chart):
    with unless_refused(rules):
        check_round(rules, with_suits(rules, {1: 2, value: 4, 10: 9}), by_chart)


@cases(20)
@given(
    some_rules(),
    st.integers(1, 10),
    st.sampled_from([1, 9, 10]),
    st.booleans(),
)
def test_each_move_of_a_pair(rules, rank, upcard, by_chart):
    counts = with_suits(rules, {1: 1, 9: 2, 10: 12} | {rank: 14 if rank == 10 else 5})
    pair = hand_of(f"{rank}s {rank}h") if f"{rank}s" in counts else Hand.of(rank, rank)
    with unless_refused(rules):
        chart = basic_chart(rules) if by_chart else None
        check_hand(rules, counts, pair, shown(rules, upcard, 9), chart)


@pytest.mark.parametrize(
    ("cards", "upcard", "counts"),
    [
        ("7s 7h", "T", {"7s": 4, "7h": 2, 10: 9}),
        ("7h 7s", "7s", {"7s": 4, "7h": 3, 10: 9}),
        ("6s 6h", "8h", {"6s": 2, "6h": 1, "7s": 1, "7h": 1, "8s": 1, "8h": 2, 10: 7}),
    ],
)
def test_splits_that_can_make_6_7_8_and_7_7_7(cards, upcard, counts):
    check_hand(table("spanish", "max_hands=3"), counts, hand_of(cards), hand_of(upcard))


@pytest.mark.parametrize("cards", ["7s 7h", "7h 7s"])
def test_a_strategy_may_split_again_in_some_suits_only(cards):
    def strategy(hand):
        if "split" in hand.legal_moves:
            return "hit" if hand.bonus == "spades" else "split"
        return "hit" if hand.total < 14 and "hit" in hand.legal_moves else "stand"

    rules, counts = table("spanish"), {"7s": 4, "7h": 3, 10: 9}
    check_hand(rules, counts, hand_of(cards), Hand.of(10), Tabulated(strategy, rules))


def test_a_whole_round_with_suits():
    check_round(table("spanish", "max_hands=2"), {"6s": 2, "7s": 3, "7h": 1, "8s": 2, 10: 5})


@pytest.mark.parametrize(("rank", "upcard"), [(7, 10), (1, 1)])
def test_free_splits_lose_one_bet_to_a_blackjack_found_late(rank, upcard):
    rules = table("freebet", "hole_card=none", "original_bets_only=true", "max_hands=3")
    check_hand(rules, {1: 2, 3: 1, 10: 10} | {rank: 5}, Hand.of(rank, rank), Hand.of(upcard))


@pytest.mark.parametrize("cash", [None, BET])
@pytest.mark.parametrize(("rank", "upcard"), [(4, 6), (8, 10), (1, 6)])
def test_free_hands_are_played_for_their_own_stakes(rank, upcard, cash):
    rules, pair = table("freebet"), Hand.of(rank, rank)
    legal = legal_moves(rules, pair, upcard, can_pay=not cash)
    check_hand(rules, {rank: 5, 6: 3, 10: 11}, pair, Hand.of(upcard), legal=legal, cash=cash)


@pytest.mark.parametrize("by_chart", [False, True])
def test_split_hands_double_again_on_the_houses_stakes(by_chart):
    rules = table("freebet", "max_doubles=3", "double_rescue=true", "max_hands=2")
    chart = basic_chart(rules) if by_chart else None
    check_hand(rules, {2: 2, 4: 2, 5: 2, 10: 10}, Hand.of(4, 4), Hand.of(10), chart)


def test_a_strategy_may_split_again_only_where_it_is_free():
    def strategy(hand):
        if "split" in hand.legal_moves:
            return "split" if hand.free else "hit" if hand.upcard == 10 else "split"
        return "stand"

    rules, counts = table("freebet"), {8: 6, 9: 1, 10: 10}
    chart = Tabulated(strategy, rules)
    check_hand(rules, counts, Hand.of(8, 8), Hand.of(10), chart)


@pytest.mark.parametrize("most", [2, 3, 4])
def test_original_bets_only_spares_a_split_of_charlies(most):
    rules = replace(NO_PEEK, charlie=5, charlie_pays="5:2", max_hands=most, double_on="none")
    check_hand(rules, {1: 2, 2: 6, 4: 22, 10: 1}, Hand.of(2, 2), Hand.of(10), legal=[Move.SPLIT])


@cases(20)
@given(
    st.sampled_from(["single", "vegas", "spanish", "hp48"]),
    st.randoms(use_true_random=True),
    st.integers(0, 20),
)
def test_skipping_hopeless_splits_changes_no_return(name, random, cards_gone):
    rules = load_table(name).rules
    shoe = shoe_without(rules, random.sample(rules.deck, cards_gone))
    in_full = [opening.ev for opening in openings(rules, shoe, every_split=True)]
    assert [opening.ev for opening in openings(rules, shoe)] == pytest.approx(in_full, **EXACTLY)


def test_skipping_hopeless_charlie_splits_changes_nothing():
    rules = replace(NO_PEEK, charlie=5, charlie_pays="5:2", double_on="none", max_hands=2)
    check_round(rules, {1: 2, 2: 8, 10: 8})


@cases(2)
@given(
    any_rules(decks="infinite", max_hands=1, charlie=0, stand_on_21=True),
)
def test_infinite_decks(rules):
    rules, hand, upcard = replace(rules, hole_card="none"), Hand.of(10, 6), 10
    shoe = shoe_of(dict.fromkeys(range(1, 10), 1) | {10: 4})
    expected = Brute(rules, shoe).move_values(hand, Hand.of(upcard))
    values = move_values(rules, hand, upcard, list(expected), seen=[5] * 99)
    assert values == pytest.approx(expected, **EXACTLY)


@cases(25)
@given(some_rules(max_hands=1), small_shoes(), st.booleans(), st.booleans())
def test_split_hands_and_players_short_of_cash(rules, counts, split, can_pay):
    low = sorted(counts)[1]
    hand = Hand.of(low, 1, split=split)
    legal = legal_moves(rules, hand, 10, can_pay=can_pay)
    # Only a cut in `legal` tells the solver that cash is short.
    assume(can_pay or legal != legal_moves(rules, hand, 10))
    counts, dealer = with_suits(rules, counts), shown(rules, 10, low)
    check_hand(rules, counts, hand, dealer, legal=legal, cash=None if can_pay else BET)


@pytest.mark.parametrize("held", [2, 3])
def test_a_resplit_has_only_the_hands_that_are_left(held):
    again, legal = Hand.of(8, 8, split=True), [Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT]
    values = move_values(Rules(), again, 6, legal, hands=held, seen=[8] * (held - 1))
    first = hand_values(Rules(max_hands=5 - held), "8 8", "6", seen="8 " * (held - 1))
    assert values == pytest.approx(first.ev, **EXACTLY)


@pytest.mark.parametrize("name", ["vegas", "spanish", "freebet", "exposure"])
@cases(25)
@given(counts=small_shoes(0, 2, 1), rank=st.sampled_from([2, 3, 4, 5, 9, 10]))
def test_a_shoe_is_refused_just_when_it_can_run_out(name, counts, rank):
    rules = table(name, "max_hands=2", "free_split=false", "bonus_21=false")
    hand, dealer = Hand.of(rank, rank), shown(rules, 7, 2)
    for value in (rank, rank, *dealer.values):
        counts[value] = counts.get(value, 0) + 1
    shoe = shoe_of(counts)
    try:
        expected = Brute(rules, shoe).move_values(hand, dealer)
    except RanOut:
        with pytest.raises(BadInput, match="too thin"):
            solved(rules, shoe, hand, dealer)
    else:
        assert solved(rules, shoe, hand, dealer) == pytest.approx(expected, **EXACTLY)


def test_a_hand_that_the_peek_always_ends_is_refused():
    with pytest.raises(BadInput, match="never played"):
        solved(Rules(decks=8), shoe_of({1: 1, 5: 1, 10: 9}), Hand.of(10, 5), Hand.of(1))


def test_insurance_is_the_side_bet_alone():
    choice = (Move.INSURE, Move.DECLINE)
    values = move_values(Rules(decks=1), Hand.of(9, 7), 1, choice, seen=[2, 3, 4])
    assert values == pytest.approx({Move.INSURE: 16 / 46 - 30 / 46 / 2, Move.DECLINE: 0})
