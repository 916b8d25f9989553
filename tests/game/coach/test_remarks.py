from concurrent.futures import Future

import pytest

from tests.game.coach.coaching import LOW_ROUND, coached, decision, play, reviewed, said
from upcard import Move, load_table
from upcard.counting import I18, Count
from upcard.engine import Hand, legal_moves
from upcard.game.coach.advice import Decision, advise, criticise
from upcard.game.coach.judge import judge
from upcard.game.coach.lookup import Lookup
from upcard.game.scores import load_scores
from upcard.game.settings import Settings
from upcard.strategy.player import Observation


def test_a_mistake_is_priced_and_only_when_asked_for(solver):
    for mistakes, price in [("on", "the play was double, not stand. It cost $8"), ("off", "")]:
        seat, coach = coached(solver, "vegas", "6 6 5 T", mistakes=mistakes)
        play(seat, "stand")
        assert price in said(coach) and bool(said(coach)) == bool(price)


@pytest.mark.parametrize(
    ("judge", "move", "is_flagged"),
    [("chart", "hit", 0), ("chart", "stand", 0), ("perfect", "stand", 0), ("perfect", "hit", 1)],
)
def test_perfect_play_may_leave_the_chart(solver, judge, move, is_flagged):
    seat, coach = coached(solver, "vegas", "7 T 4 T 5", mistakes="on", judge=judge)
    play(seat, f"hit {move}")
    assert bool(said(coach)) == is_flagged


@pytest.mark.parametrize(("cards", "move"), [("T T 6 9", "stand"), ("9 A 6 9", "insure")])
def test_by_default_a_move_better_for_the_cards_seen_is_no_mistake(solver, cards, move):
    seat, coach = coached(solver, "downtown", cards, mistakes="on")
    play(seat, move)
    assert "Mistake" in said(coach)
    seat, coach = coached(solver, "downtown", f"{LOW_ROUND} {cards}", mistakes="on")
    play(seat, "hit stand", move)
    assert not said(coach)
    assert "off the chart, but better" in said(coach, "note")


@pytest.mark.parametrize(
    ("settings", "kind", "words"),
    [
        ({}, "mistake", "the play was hit"),
        ({"count": "shown"}, "note", "the count calls for it. The true count is 0. 16 v T: stand"),
        ({"count": "shown", "judge": "perfect"}, "mistake", "The count calls for standing, but"),
    ],
)
def test_an_index_play_is_no_mistake_for_one_who_keeps_the_count(solver, settings, kind, words):
    seat, coach = coached(solver, "vegas", "6 6 T 6 6  T T 6 9", mistakes="on", **settings)
    play(seat, "stand", "stand")
    assert words in said(coach, kind)
    habits = {habit.spot for habit in reviewed(seat, solver).habits}
    assert ("hard 16 v T" in habits) == (kind == "mistake")


def test_insurance_is_told_by_the_shoe_in_play(solver):
    seat, coach = coached(solver, "downtown", f"{LOW_ROUND} 9 A 6 9")
    play(seat, "hit stand", "")
    hint = coach.hint().result()
    assert "34.4% are" in hint.why  # 32 of 93
    assert "the cards seen favour insuring" in hint.why


def test_a_move_shown_as_worth_more_than_the_indexs_is_not_flagged():
    observation = decision(load_table("atlantic").rules, "T 5", "T", "A")
    settings, lookup = Settings(judge="count"), Lookup()
    hint = advise(lookup, Decision(observation, 1000), settings)
    assert (hint.move, "favour surrendering" in hint.why) == ("hit", True)
    (remark,) = criticise(lookup, Decision(observation, 1000), settings, Move.SURRENDER)
    assert remark.kind == "note"


@pytest.mark.parametrize("play", I18, ids=str)
def test_each_index_rules_below_at_and_above_its_threshold(play):
    rules = load_table("vegas", {"surrender": play.move is Move.SURRENDER}).rules
    kind, total = play.row[:2] if play.row else ("hard", 16)
    first = min(10, total - 2)
    hand = Hand.of(10, 10) if kind == "pair" else Hand.of(first, total - first)
    legal = legal_moves(rules, hand, play.upcard) if play.row else (Move.INSURE, Move.DECLINE)
    for offset in (-1, 0, 1):
        true, seen = play.index + offset, [*hand.cards, *Hand.of(play.upcard).cards]
        while (now := Count().after(rules, seen).true) != true:
            seen += Hand.of(2 + len(seen) % 5 if now < true else 10).cards
        observation = Observation(rules, hand, Hand.of(play.upcard), legal, 1, tuple(seen))
        judgement = judge(Lookup(), observation, Settings(judge="count"))
        assert judgement.move is (play.move if offset >= 0 else play.otherwise)


def test_a_remark_lasts_until_the_next_act(solver):
    seat, coach = coached(solver, "vegas", "T 6 3 T 2 T", mistakes="on", count="shown")
    play(seat, "hit")
    assert [step.kind for step in coach.steps()] == ["mistake", "count"]
    assert coach.steps() == coach.steps()
    seat.play("stand")
    assert not said(coach)


@pytest.mark.parametrize("is_next_round", [False, True])
def test_a_slow_remark_is_given_only_in_its_own_round(solver, monkeypatch, is_next_round):
    seat, coach = coached(solver, "vegas", "T 7 T T  T 6 3 T 2 T  T 7 T T", mistakes="on")
    play(seat, "stand", "")
    coach.steps()
    verdict, submit = Future(), solver.submit
    asked = []
    monkeypatch.setattr(solver, "submit", lambda *job, **_: asked.append(job) or verdict)
    seat.play("hit")
    assert coach.steps() == ()
    seat.play("stand")
    pending = coach.pending()
    if is_next_round:
        seat.bet()
    verdict.set_result(submit(*asked[0]).result())
    assert pending.done()
    assert bool(said(coach)) != is_next_round


def test_bets_are_judged_by_the_ramp(solver):
    chosen = {"judge": "count", "mistakes": "on", "unit": "$5", "indices": "none"}
    seat, coach = coached(solver, "downtown", f"{LOW_ROUND}  T T T 9", **chosen)
    seat.bet("5")
    assert not said(coach)
    seat.play("hit")
    seat.play("stand")
    assert coach.hint().result().headline == "Bet $60"  # +8 over two decks
    seat.bet("5")
    assert "you bet $5, and should have bet $60" in said(coach)


def test_the_ramps_bet_can_be_made_on_every_spot_or_sat_out(solver):
    chosen = {"judge": "count", "mistakes": "on", "unit": "100", "indices": "none"}
    seat, coach = coached(solver, "vegas", "", "starting_cash=150", **chosen)
    seat.set_company(spots=2)
    assert coach.hint().result().headline == "Bet $75 on each of 2 spots"
    assert "bets $100 on each of 2 spots, which the limits or your" in coach.hint().result().why
    seat, coach = coached(solver, "vegas", "", ramp="0:0,1:2", **chosen)
    assert coach.hint().result().headline == "Bet $5"
    seat.set_company(others=2)
    assert coach.hint().result().headline == "Sit this one out"
    seat.bet("5")
    assert "you bet $5, and should have sat out" in said(coach)


def test_the_ramp_may_change_the_spots(solver):
    chosen = {"judge": "count", "mistakes": "on", "indices": "none", "ramp": "2:2x4"}
    seat, coach = coached(solver, "downtown", f"{LOW_ROUND}  T T T T T 9", **chosen)
    seat.set_company(spots=2)
    assert coach.hint().result().headline == "Bet $10 on one spot"
    seat.set_company(spots=1)
    play(seat, "hit stand")
    assert coach.hint().result().headline == "Bet $40 on each of 2 spots"
    seat.bet("40")
    assert "should have bet $40 on each of 2 spots. That is your ramp's bet at a" in said(coach)


@pytest.mark.parametrize("others", [0, 2])
def test_a_bad_shoe_is_left(solver, others):
    chosen = {"judge": "count", "mistakes": "on", "indices": "none", "leave_below": "-1"}
    seat, coach = coached(solver, "downtown", "T T T T", **chosen)
    play(seat, "stand")
    seat.set_company(others=others)
    hint = coach.hint().result()
    assert hint.headline == "Leave this shoe"
    assert ("watch instead" if others else "bet the least") in hint.why
    seat.bet(seat.view().limits.least.cents)
    assert ("should have left" in said(coach)) == bool(others)


def test_the_bet_goes_by_the_aces_and_the_count_shows_them(solver):
    chosen = {"system": "hiopt2+aces", "ramp": "7:4", "count": "shown", "indices": "none"}
    seat, coach = coached(solver, "downtown", LOW_ROUND, judge="count", **chosen)
    play(seat, "hit stand")
    shown = "Running +11, aces 0, decks left 2, true +5, to bet +6"
    assert said(coach, "count") == shown
    assert "+6 with the aces (+5 without)" in coach.hint().result().why


@pytest.mark.parametrize(
    ("table", "settings", "shown", "asked"),
    [
        ("spanish", {}, "Running -26 (from -24), decks left 6, true -1 (4 added)", "-24"),
        ("vegas", {"system": "red7"}, "Red 7: running -13 (from -12)", "-12"),
        ("vegas", {"system": "ko", "start_count": "10"}, "KO: running +9 (from +10)", "+10"),
    ],
)
def test_a_count_that_does_not_start_at_0_says_so(solver, table, settings, shown, asked):
    seat, coach = coached(solver, table, "K 7h Q 9 9", quiz="often", **settings)
    play(seat, "stand")
    assert coach.answer("") == shown
    while not said(coach, "quiz"):
        view = seat.bet()
        while view.offers:
            view = seat.play("decline" if view.offers[0].move is Move.INSURE else "stand")
    assert said(coach, "quiz") == f"What is the running count, from {asked}?"


def test_a_quiz_asks_for_the_aces_too_and_keeps_how_the_running_count_went(solver):
    seat, coach = coached(solver, "vegas", "A 9 9 9 " * 8, quiz="often", system="hiopt1+aces")
    asked = []
    for played in range(1, 9):
        play(seat, "stand")
        if quiz := said(coach, "quiz"):
            asked.append("aces" in quiz)
            assert coach.answer(str(played) if asked[-1] else "0").startswith("Right")
    counts = load_scores(seat.store, seat.profile).counts
    assert set(asked) == {True, False}
    assert [is_right for _, is_right in counts] == [True] * asked.count(False)


def test_the_hole_card_is_counted_when_the_peek_ends_the_round(solver):
    seat, coach = coached(solver, "vegas", "5 T 4 A", count="shown")
    assert seat.bet().result
    assert said(coach, "count") == "Hi-Lo: running 0, decks left 6, true 0"


def test_the_count_takes_in_a_watched_round(solver):
    seat, coach = coached(solver, "vegas", "T T 5 T T 6 6", count="shown")
    seat.set_company(others=2)
    seat.watch()
    assert "running -1," in said(coach, "count")


def test_a_shoes_last_count_can_be_read_and_the_next_bet_is_for_a_new_shoe(solver):
    chosen = {"count": "shown", "judge": "count", "indices": "none"}
    seat, coach = coached(solver, "downtown", LOW_ROUND, "penetration=0.05", **chosen)
    play(seat, "hit stand")
    assert said(coach, "count") == "Hi-Lo: running +8, and a shuffle is next"
    assert coach.answer("8").startswith("Right")
    assert coach.hint().result().headline == "Bet $10"


def test_the_count_is_asked_for_now_and_then(solver):
    seat, coach = coached(solver, "vegas", "T 5 T 6 9 " * 8, quiz="often", count="shown")
    asked = 0
    for played in range(1, 9):
        seat.bet()
        assert not said(coach, "quiz")
        seat.play("stand")
        if said(coach, "quiz"):
            asked += 1
            assert not said(coach, "count")
            assert coach.answer(str(played % 2)).startswith("No" if played % 2 else "Right")
            assert not said(coach, "quiz")
    assert 0 < asked < 8
