import re
from collections import Counter
from fractions import Fraction
from itertools import pairwise
from math import floor
from random import Random

import pytest

from upcard import BadInput, Hand, Move, load_table, parse_cards
from upcard.counting import SYSTEMS, Count, parse_ramp
from upcard.engine import legal_moves
from upcard.game.seat import Seat
from upcard.game.settings import change_setting
from upcard.game.training import DRILLS, Trainer
from upcard.game.training.memory import Memory
from upcard.game.training.syllabus import syllabus
from upcard.game.view.words import offer
from upcard.solver.study import basic_chart
from upcard.store import Store
from upcard.tables import BUILT_IN


@pytest.fixture
def train(solver):
    with Store.open() as store:

        def train(table="vegas", seed=1, **chosen):
            for name, value in chosen.items():
                change_setting(store, store.profile(), name, value)
            return Trainer(store, store.profile(), load_table(table), solver, Random(seed))

        yield train


def spot(question):
    return Hand(question.felt.hands[0].cards), question.felt.dealer.cards[0].value


def right_key(trainer, question):
    hand, upcard = spot(question)
    legal = legal_moves(trainer.table.rules, hand, upcard)
    return offer(basic_chart(trainer.table).move(hand, upcard, legal)).key


def wrong_key(trainer, question):
    return next(c.key for c in question.choices if c.key != right_key(trainer, question))


@pytest.mark.parametrize("table", BUILT_IN)
def test_every_drill_runs_at_every_table(train, table):
    trainer, random = train(table, indices="i18"), Random(1)
    for drill in DRILLS:
        trainer.ready(drill.name).result()
        for _ in range(15):
            question = trainer.ask(drill.name)
            given = random.choice(question.choices).key if question.choices else "1"
            assert trainer.answer(question.number, given).text
    assert trainer.progress().result().tally["missed"]


def test_the_lesson_waits_for_the_right_move_and_ends(train):
    trainer, results = train(), []
    for key in "hshsshhdpssn":
        question = trainer.ask("lesson")
        results.append(trainer.answer(question.number, key))
    assert [mark.right for mark in results] == [False] + [True] * 11
    assert [mark.ends for mark in results] == [False] * 11 + [True]
    assert "Blackjack pays 3:2" in results[-1].text


@pytest.mark.parametrize("table", ["vegas", "downtown", "ti83", "hp48"])
def test_learning_the_whole_chart_earns_its_edge(train, table):
    trainer = train(table)
    start = trainer.progress().result()
    assert start.edge_today < start.edge_with_chart - 0.03
    for _ in range(start.tally["new"]):
        question = trainer.ask("all")
        assert trainer.answer(question.number, right_key(trainer, question)).right
    end = train(table).progress().result()
    assert end.tally["known"] == start.tally["new"]
    assert end.edge_today == pytest.approx(end.edge_with_chart, abs=1e-9)


def test_a_wrong_answer_is_priced_and_comes_back_soon(train):
    trainer = train()
    missed = trainer.ask("hard")
    mark = trainer.answer(missed.number, wrong_key(trainer, missed))
    assert not mark.right
    assert "costs $" in mark.text
    prompts = []
    for _ in range(4):
        question = trainer.ask("hard")
        prompts.append(question.prompt)
        trainer.answer(question.number, right_key(trainer, question))
    assert prompts.index(missed.prompt) == 3


def test_common_and_costly_hands_are_asked_most():
    topics, random = syllabus(load_table("vegas").rules).topics, Random(1)
    asked = Counter(Memory().pick(topics, 0, random).name for _ in range(1500))
    assert asked["hard 17 v T"] > 5 * max(asked["hard 16 v T"], asked["2,2 v 2"], 1)


def test_what_is_known_comes_back_after_a_day():
    first, second = syllabus(load_table("vegas").rules).topics[:2]
    memory = Memory().record(first.name, None, 0).record(second.name, None, 50_000)
    assert {memory.pick([first, second], 90_000, Random(n)).name for n in range(9)} == {first.name}


def test_mistakes_at_the_tables_feed_in_once(solver):
    seat = Seat.practice(load_table("vegas"), 1, parse_cards("9 4 9 T"))
    seat.bet()
    seat.play("stand")
    for is_asked in (True, False):
        trainer = Trainer(seat.store, seat.profile, seat.table, solver, Random(1))
        question = trainer.ask("all")
        assert (spot(question)[0].values == [9, 9] and spot(question)[1] == 4) == is_asked
        trainer.answer(question.number, right_key(trainer, question))


def test_a_question_takes_one_answer_and_a_slip_of_the_finger_is_none(train):
    trainer = train()
    for drill, slip, answer in [("hard", "x", "s"), ("decks", "two", "2")]:
        number = trainer.ask(drill).number
        with pytest.raises(BadInput):
            trainer.answer(number, slip)
        assert trainer.answer(number, answer).score.endswith("of 1 right")
        with pytest.raises(BadInput, match="already"):
            trainer.answer(number, answer)


@pytest.mark.parametrize("name", SYSTEMS)
def test_counting_drills_use_the_simulators_count(train, name):
    trainer, count = train(system=name, ramp="0:2,3:5", flash="0.5"), Count(SYSTEMS[name])
    for off in [0, 40] * 6:
        question = trainer.ask("tags")
        tag = count.system.tag(question.cards[0].value)
        key = next(c.key for c in question.choices if (Fraction(c.label) == tag) != bool(off))
        assert trainer.answer(question.number, key).right == (not off)

        question = trainer.ask("running")
        start = Fraction(re.search(r"starts at (\S+)\.$", question.note)[1])
        running = start + sum(count.system.tag(card.value) for card in question.cards)
        assert question.seconds_a_card == 0.5
        assert trainer.answer(question.number, str(float(running + off))).right == (not off)

        for drill, answer_to in [("true", int), ("bets", parse_ramp("0:2,3:5").units)]:
            question = trainer.ask(drill)
            running = Fraction(re.search(r"is (\S+)\. ", question.prompt)[1])
            answer = answer_to(count.true_count(running, question.tray.left))
            assert trainer.answer(question.number, str(answer + off)).right == (not off)


def test_a_close_call_in_estimating_decks_is_not_wrong(train):
    trainer, close_calls = train(), 0
    for _ in range(60):
        question = trainer.ask("decks")
        decks = question.tray.left / 52
        farther = max((decks * 2 // 1 / 2, decks * 2 // 1 / 2 + 0.5), key=lambda d: abs(d - decks))
        is_close = abs(farther - decks) < 0.35
        close_calls += is_close
        assert (
            trainer.answer(question.number, str(farther if is_close else decks // 1 + 2)).right
            == is_close
        )
    assert close_calls > 5


def test_index_questions_cover_the_plays_and_follow_the_count(train):
    trainer, met = train("atlantic"), set()
    for _ in range(250):
        question = trainer.ask("indices")
        true = int(re.search(r"count is (\S+)\.", question.prompt)[1])
        mark = trainer.answer(question.number, question.choices[0].key)
        said, label, move, index, otherwise = re.fullmatch(
            r"(.+?)\. (.+): (\w+) at (\S+) or more, else (\w+)\.", mark.text
        ).groups()
        assert said == offer(Move(move if true >= int(index) else otherwise)).label
        assert mark.right == (said == question.choices[0].label)
        met.add((label, move))
    assert len(met) == 22


def test_a_mistake_elsewhere_does_not_feed_in_where_it_is_right(solver):
    seat = Seat.practice(load_table("downtown"), 1, parse_cards("6 A 5 7 T"))
    seat.bet()
    seat.play("decline")
    seat.play("hit")
    for table, missed in [("downtown", 1), ("vegas", 0)]:
        trainer = Trainer(seat.store, seat.profile, load_table(table), solver)
        assert trainer.progress().result().tally["missed"] == missed


@pytest.mark.parametrize("table", ["single", "downtown", "atlantic"])
@pytest.mark.parametrize("name", ["hilo", "halves", "zen"])
def test_a_true_count_by_exact_decks_is_right_floored_or_not(train, table, name):
    trainer = train(table, system=name)
    for rounded in [floor, lambda true: floor(true * 10) / 10] * 20:
        question = trainer.ask("true")
        running = Fraction(re.search(r"is (\S+)\. ", question.prompt)[1])
        answer = rounded(running * 52 / question.tray.left)
        assert trainer.answer(question.number, str(answer)).right


def test_daily_practice_still_climbs_every_box():
    memory = Memory()
    for day in range(16):
        memory.record("hard 16 v T", None, day * 90_000)
    assert memory.topics["hard 16 v T"].box == 5


def test_a_short_drill_never_asks_the_same_twice_running():
    topics, memory, random = syllabus(load_table("vegas").rules).topics[:8], Memory(), Random(1)
    asked = []
    for _ in range(100):
        asked.append(memory.pick(topics, 0, random).name)
        memory.record(asked[-1], Move.STAND if random.random() < 0.2 else None, 0)
    assert all(one != other for one, other in pairwise(asked))
