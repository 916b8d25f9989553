"""A function as a strategy."""

import pickle
from itertools import count
from random import Random

import pytest
from msgspec.structs import replace

from upcard import BadInput, Hand, Move, Round, Rules, Shoe, edge, load_table
from upcard.strategy.function import Tabulated
from upcard.strategy.player import observe


def whimsical(seen):
    """It goes by everything that it may, and by nothing sensible."""
    mix = seen.total + 2 * seen.soft + (seen.pair or 0) + min(seen.size, 5) + seen.upcard
    return seen.legal_moves[mix % len(seen.legal_moves)].title()


@pytest.mark.parametrize("table", ["atlantic", "ti83", "spanish", "freebet", "exposure"])
def test_the_table_of_answers_plays_as_the_function_does(table):
    rules = load_table(table).rules
    policy, shoe = Tabulated(whimsical, rules), Shoe(rules, Random(1))
    for _ in range(600):
        round = shoe.deal(Round(rules))
        while not round.is_over:
            seen = observe(round)
            wanted = "decline" if Move.INSURE in seen.legal_moves else whimsical(seen).lower()
            assert policy.choose(seen) == wanted
            round = shoe.deal(round.play(policy.choose(seen)))


def test_a_hand_that_cannot_double_again_is_still_asked_about_a_rescue():
    rules = load_table("spanish", ["max_doubles=2"]).rules
    policy = Tabulated(lambda seen: seen.legal_moves[-1], rules)
    hand = replace(Hand.of(5, 6, 5), doubled=True)
    assert policy.move(hand, 10, (Move.STAND, Move.SURRENDER)) is Move.SURRENDER


def test_it_is_priced_exactly():
    def mimic(seen):
        return "H" if seen.total < 17 else Move.STAND

    rows = {"4-16": "H" * 10, "soft 12-16": "H" * 10, "soft 17+": "S" * 10}
    assert edge("vegas", mimic) == pytest.approx(
        edge("vegas", {hand: list(moves) for hand, moves in rows.items()}), abs=1e-12
    )


def test_it_tells_apart_only_the_sizes_that_it_needs_and_survives_pickling():
    policy = Tabulated(lambda seen: "hit" if seen.size < 6 else "stand", Rules())
    assert policy.depth == 6
    assert {policy} == {pickle.loads(pickle.dumps(policy))}
    assert policy != Tabulated(lambda seen: "stand", Rules())


def test_it_is_never_asked_about_insurance():
    asked = set()
    Tabulated(lambda seen: asked.update(seen.legal_moves) or "stand", Rules())
    assert asked == {Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT}


TURNS = count()


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (
            lambda seen: "double" if seen.total == 11 else "hit",
            "answered 'double' for hard 11 of 3 cards against 2, where it can hit or stand",
        ),
        (lambda seen: "split" if seen.pair == 8 else "stand", "answered 'split' for 8,8"),
        (lambda seen: None, "answered 'None' for 2,2"),
        (lambda seen: seen.hand, "failed on 2,2 .* It can ask for total, soft"),
        (lambda seen: ["hit", "stand"][next(TURNS) % 2], "changes between calls"),
    ],
)
def test_a_bad_function_is_refused_with_the_hand(function, message):
    with pytest.raises(BadInput, match=message):
        Tabulated(function, Rules())


def test_it_need_not_know_hands_that_it_never_comes_to():
    assert Tabulated(lambda seen: {2: "stand"}[seen.size], Rules()).depth == 3
