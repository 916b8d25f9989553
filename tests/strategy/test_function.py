"""A function as a strategy."""

import pickle
from itertools import count, product
from random import Random

import pytest
from msgspec.structs import replace

from tests.support import examples
from upcard import BadInput, Hand, Move, Round, Rules, Shoe, edge, load_table, plan, simulate
from upcard.counting import COUNTS, Strategy
from upcard.counting.indices import I18
from upcard.engine import legal_moves
from upcard.strategy.function import Tabulated
from upcard.strategy.player import observe
from upcard.strategy.position import position_of


def whimsical(seen):
    """It goes by everything that it may, and by nothing sensible."""
    mix = seen.total + 2 * seen.soft + (seen.pair or 0) + min(seen.size, 5) + seen.upcard
    return seen.legal_moves[mix % len(seen.legal_moves)].title()


@pytest.mark.parametrize("table", ["atlantic", "ti83", "spanish", "freebet", "exposure"])
def test_the_table_of_answers_plays_as_the_function_does(table):
    rules = load_table(table).rules
    policy, shoe = Tabulated(whimsical, rules), Shoe(rules, Random(1))
    for _ in range(examples(400)):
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


def by_the_count(seen):
    """It plays by the count in every kind of decision, and not only upwards."""
    legal = seen.legal_moves
    if "insure" in legal:
        return "insure" if seen.count >= 2 and seen.total > 12 else "decline"
    if "split" in legal and seen.count in (-1, 3):
        return "split"
    if "double" in legal and 9 <= seen.total <= 11 and seen.count >= 0:
        return "double"
    return "hit" if "hit" in legal and seen.total < 15 - min(seen.count, 3) else "stand"


@pytest.mark.parametrize("indices", [(), I18])
def test_a_counters_plan_is_the_functions_answer_at_every_count(indices):
    rules, counts = load_table("atlantic").rules, [COUNTS[0], *range(-9, 10), COUNTS[-1]]
    strategy = Strategy(Tabulated(by_the_count, rules, range(-8, 9)), indices)
    for hand, upcard in product([Hand.of(8, 8), Hand.of(10, 5), Hand.of(6, 4)], (1, 10)):
        for legal in legal_moves(rules, hand, upcard), (Move.INSURE, Move.DECLINE):
            if Move.INSURE in legal and upcard != 1:
                continue
            turns = strategy.plan(hand, upcard, legal)
            for seen in position_of(rules, hand, Hand.of(upcard), legal).at_counts(counts):
                planned = [move for index, move in turns if index <= seen.count][-1]
                assert planned is strategy.decide(hand, upcard, legal, seen.count).move
                assert indices or planned == by_the_count(seen)


@pytest.mark.usefixtures("solved_once")
def test_a_function_that_reads_the_count_plays_as_the_same_index_plays_do():
    def function(seen):
        if "insure" in seen.legal_moves:
            return "insure" if seen.count >= 3 else "decline"
        if (seen.total, seen.soft, seen.upcard) == (16, False, 10):
            return "stand" if seen.count >= 0 else "hit"
        return plain(seen)

    def plain(seen):
        return "hit" if "hit" in seen.legal_moves and seen.total < 17 else "stand"

    options = {"count": "hilo", "seed": 1, "raw": True, "max_hands": 1, "double_on": "none"}
    counted = simulate("vegas", 50_000, chart=function, **options)
    indexed = simulate("vegas", 50_000, chart=plain, indices=I18[:2], **options)
    assert (counted.tallies == indexed.tallies).all()
    assert counted.ev != simulate("vegas", 50_000, chart=plain, **options).ev


@pytest.mark.usefixtures("solved_once", "quick_plans")
def test_a_plan_follows_a_function_that_reads_the_count_and_adds_no_index_plays():
    made = plan("vegas", 5000, count="hilo", chart=by_the_count, bets="0:25", hours=1, seed=1)
    run = simulate("vegas", 5e5, count="hilo", chart=by_the_count, seed=1)
    assert not made.index_plays
    assert made.flat_return == pytest.approx(run.ev, abs=5 * run.stderr)


def test_the_count_is_refused_where_none_is_kept():
    def careful(seen):
        try:
            return "stand" if seen.count > 0 else "hit"
        except Exception:
            return "stand"

    with pytest.raises(BadInput, match=r'reads `count` for 2,2 .* count="hilo"'):
        edge("vegas", careful)
    with pytest.raises(BadInput, match="no count is kept"):
        simulate("vegas", 10, chart=careful)


@pytest.mark.parametrize(
    ("function", "answer"),
    [
        (lambda seen: seen.legal_moves[0], "decline"),  # it never reads the count
        (lambda seen: "insure" if "insure" in seen.legal_moves else by_the_count(seen), "insure"),
        (lambda seen: "stand" if seen.count else "S", "decline"),
        (
            lambda seen: next(m for m in seen.legal_moves if m == "stand" and seen.count < 999),
            "decline",
        ),
    ],
)
def test_insurance_is_taken_only_by_a_function_that_reads_the_count_and_says_so(function, answer):
    policy = Tabulated(function, Rules(), range(-2, 3))
    assert policy.move_at(Hand.of(10, 1), 1, (Move.INSURE, Move.DECLINE), 1) == answer


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda seen: "stand" if seen.count != 2 else "fold", r"'fold' for .* count of \+2"),
        (lambda seen: "stand" if 1 / seen.count else "hit", "failed on .* count of 0"),
        (lambda seen: "insure" in seen.legal_moves or by_the_count(seen), "insure or decline"),
    ],
)
def test_a_bad_answer_is_refused_with_its_count(function, message):
    with pytest.raises(BadInput, match=message):
        Tabulated(function, Rules(), range(-2, 3))
