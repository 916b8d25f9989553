import pickle
from itertools import combinations_with_replacement

import pytest

from tests.support import ROOT
from upcard import Hand, Move, Rules, parse_cards
from upcard.counting import I18, CardCounter, IndexPlay, Strategy
from upcard.engine import VALUES, legal_moves
from upcard.strategy.files.reading import read_chart
from upcard.strategy.player import Observation
from upcard.strategy.rows import Row

CHART = read_chart(ROOT / "tests" / "reference" / "chart_6d_s17_das_ls.csv")
COUNTER = Strategy(CHART, I18)
PLAIN, SURRENDER = Rules(), Rules(surrender=True)

PUBLISHED = [
    ("stand", "hit", [(16, 10, 0), (15, 10, 4), (16, 9, 5), (12, 2, 3), (12, 3, 2)]),
    ("stand", "hit", [(12, 4, 0), (12, 5, -2), (12, 6, -1), (13, 2, -1), (13, 3, -2)]),
    ("double", "hit", [(11, 1, 1), (10, 10, 4), (10, 1, 4), (9, 2, 1), (9, 7, 3)]),
    ("split", "stand", [(20, 5, 5), (20, 6, 4)]),
    ("surrender", "hit", [(14, 10, 3), (15, 10, 0), (15, 9, 2), (15, 1, 1)]),
]


def move(values, upcard, count, rules=PLAIN, strategy=COUNTER, **situation):
    hand = Hand.of(*values, split=situation.get("hands", 1) > 1)
    return strategy.decide(hand, upcard, legal_moves(rules, hand, upcard, **situation), count).move


@pytest.mark.parametrize(
    ("play", "otherwise", "total", "upcard", "index"),
    [(play, otherwise, *each) for play, otherwise, plays in PUBLISHED for each in plays],
)
def test_each_index_below_at_and_above(play, otherwise, total, upcard, index):
    hand = Hand.of(10, total - 10) if total > 11 else Hand.of(total - 2, 2)
    legal = legal_moves(SURRENDER if play == "surrender" else PLAIN, hand, upcard)
    decisions = [COUNTER.decide(hand, upcard, legal, index + step) for step in (-1, 0, 1)]
    assert [decision.move for decision in decisions] == [otherwise, play, play]
    assert {decision.play.index for decision in decisions} == {index}


def test_insurance_below_at_and_above():
    legal = Move.INSURE, Move.DECLINE
    moves = [COUNTER.decide(Hand.of(10, 6), 1, legal, count).move for count in (2, 3, 4)]
    assert moves == ["decline", "insure", "insure"]
    assert Strategy(CHART).decide(Hand.of(10, 6), 1, legal, 20) == (Move.DECLINE, None)


def test_surrender_comes_before_a_stand_index():
    assert move((10, 6), 10, 3, SURRENDER) == move((10, 6), 10, -3, SURRENDER) == "surrender"
    assert move((10, 5), 10, 6, SURRENDER) == move((10, 6), 9, 6, SURRENDER) == "surrender"
    assert move((4, 6, 5), 10, 6, SURRENDER) == move((4, 6, 6), 10, 0, SURRENDER) == "stand"


def test_a_totals_index_is_for_hard_hands_that_are_not_split():
    assert move((8, 8), 10, 5) == move((6, 6), 2, 5) == "split"
    assert move((8, 8), 10, 5, hands=4) == move((8, 8), 10, 5, can_pay=False) == "stand"
    assert move((5, 5), 10, 4) == "double"
    assert move((7, 7), 10, 3, SURRENDER) == "surrender"
    assert move((1, 5), 10, 5) == "hit"
    assert move((1, 5, 10), 10, 5) == "stand"


def test_a_pair_kept_whole_by_its_index_follows_its_totals_index():
    strategy = Strategy(CHART, [*I18, IndexPlay(Row("pair", 6), 4, 2, Move.SPLIT, Move.HIT)])
    assert [move((6, 6), 4, c, strategy=strategy) for c in (-1, 0, 2)] == ["hit", "stand", "split"]


def test_an_index_can_be_for_one_number_of_cards():
    strategy = Strategy(CHART, [IndexPlay(Row("hard", 16, 3), 10, 0, Move.STAND, Move.HIT)])
    moves = [move(hand, 10, 1, strategy=strategy) for hand in [(10, 6), (9, 4, 3), (9, 3, 2, 2)]]
    assert moves == ["hit", "stand", "hit"]


@pytest.mark.parametrize("rules", [SURRENDER, Rules(double_on="none", resplit_aces=True)])
def test_the_move_is_always_legal_and_follows_the_plan(rules):
    awkward = [
        IndexPlay(Row("pair", 1), 6, 0, Move.SPLIT, Move.HIT),
        IndexPlay(Row("hard", 11), 10, 2, Move.SURRENDER, Move.DOUBLE),
        IndexPlay(Row("soft", 12), 6, 1, Move.HIT, Move.STAND),
    ]
    strategy = Strategy(CHART, [*I18, *awkward])
    for values in combinations_with_replacement(VALUES, 2):
        for upcard in (1, 2, 6, 10):
            for hands, can_pay in [(1, True), (1, False), (2, True), (4, True)]:
                hand = Hand.of(*values, split=hands > 1)
                legal = legal_moves(rules, hand, upcard, hands=hands, can_pay=can_pay)
                plan = strategy.plan(hand, upcard, legal) if legal else []
                for count in range(-3, 6) if legal else ():
                    planned = [move for start, move in plan if start <= count][-1]
                    assert strategy.decide(hand, upcard, legal, count).move is planned in legal


def test_a_strategy_survives_pickling():
    assert {COUNTER} == {pickle.loads(pickle.dumps(COUNTER))} != {Strategy(CHART)}


def test_a_subclass_is_not_taken_for_its_base_and_turns_where_it_likes():
    class Timid(Strategy):
        def decide(self, hand, upcard, legal, count):
            usual = super().decide(hand, upcard, legal, count)
            return usual._replace(move=Move.STAND) if count >= 7 else usual

    class OwnChart(type(CHART)):
        pass

    assert Timid(CHART, I18) != COUNTER != Strategy(OwnChart(CHART.rows), I18)
    assert Timid(CHART).plan(Hand.of(10, 4), 9, [Move.HIT, Move.STAND])[1:] == [(7, Move.STAND)]


def test_a_counter_is_a_player_who_counts_the_cards_seen():
    hand, dealer, legal = Hand.of(10, 6), Hand.of(10), (Move.HIT, Move.STAND)
    moves = [
        CardCounter(COUNTER).choose(Observation(PLAIN, hand, dealer, legal, seen=parse_cards(seen)))
        for seen in ("T 6 T", "5 T 6 T")
    ]
    assert moves == ["hit", "stand"]


def test_a_free_hand_and_an_exposed_dealer_have_indices_of_their_own():
    plays = [
        IndexPlay(Row("hard", 14), 10, 0, Move.STAND, Move.HIT),
        IndexPlay(Row("hard", 14, free=True), 10, 5, Move.STAND, Move.HIT),
        IndexPlay(Row("hard", 14), "soft 13", 2, Move.STAND, Move.HIT),
    ]
    strategy, own, legal = Strategy(CHART, plays), Hand.of(9, 5), [Move.HIT, Move.STAND]
    free = Hand(own.cards, split=True, free_split=True)
    cases = [(own, Hand.of(10)), (free, Hand.of(10)), (own, Hand.of(1, 2))]
    assert [strategy.plan(*case, legal)[-1][0] for case in cases] == [0, 5, 2]
