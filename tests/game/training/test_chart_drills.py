import re
from collections import Counter
from functools import cache
from itertools import pairwise
from random import Random

import pytest

from upcard import BadInput, Hand, Move, load_table, parse_cards
from upcard.engine import legal_moves
from upcard.game.coach.lookup import Lookup
from upcard.game.scores import is_newcomer
from upcard.game.seat import Seat
from upcard.game.training import Trainer
from upcard.game.training.memory import Memory
from upcard.game.training.syllabus import syllabus
from upcard.game.view.words import offer
from upcard.solver.study import basic_chart

REDOUBLES = "vegas max_doubles=3 double_rescue=true"

chart_at = cache(basic_chart)


def spot(question):
    (hand,), dealer = question.felt.spots[0].hands, question.felt.dealer
    is_free, is_doubled = "free hand" in question.prompt, "doubled" in question.prompt
    held = Hand(hand.cards, split=is_free, doubled=is_doubled, free_split=is_free)
    return held, Hand(tuple(filter(None, dealer.cards)))


def right_key(trainer, question):
    hand, dealer = spot(question)
    legal = legal_moves(trainer.table.rules, hand, dealer.values[0])
    return offer(chart_at(trainer.table).move(hand, dealer, legal)).key


def wrong_key(trainer, question):
    return next(c.key for c in question.choices if c.key != right_key(trainer, question))


def vegas_topics():
    return syllabus(Lookup(), load_table("vegas").rules).topics


@pytest.mark.parametrize("table", ["vegas", "ts2068", "exposure"])
def test_every_drill_runs_at_every_kind_of_table(train, table):
    trainer, random = train(table, indices="none"), Random(1)
    drills = [drill.name for drill in trainer.drills() if drill.name != "indices"]
    if table == "exposure":  # which spares solving it again, with surrender
        drills.remove("surrender")
    assert ("differences" in drills) == (table == "exposure")
    for drill in drills:
        trainer.ready(drill).result()
        for _ in range(6):
            question = trainer.ask(drill)
            given = random.choice(question.choices).key if question.choices else "1"
            assert trainer.answer(question.number, given).text
    assert trainer.progress().result().tally["missed"]


def test_the_lesson_waits_for_the_right_move_and_ends(train):
    trainer, results = train(), []
    for key in "hshsshhdpssn":
        assert is_newcomer(trainer.store, trainer.profile)
        question = trainer.ask("lesson")
        results.append(trainer.answer(question.number, key))
    assert [mark.right for mark in results] == [False] + [True] * 11
    assert [mark.ends for mark in results] == [False] * 11 + [True]
    assert "Blackjack pays 3:2" in results[-1].text
    assert results[-1].sit_at == "vegas"
    assert not is_newcomer(trainer.store, trainer.profile)


@pytest.mark.parametrize("table", ["downtown", "hp48"])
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
    topics, random = vegas_topics(), Random(1)
    asked = Counter(Memory().pick(topics, 0, random).name for _ in range(600))
    assert asked["hard 17 v T"] > 5 * max(asked["hard 16 v T"], asked["2,2 v 2"], 1)


def test_what_is_known_comes_back_after_a_day():
    first, second = vegas_topics()[:2]
    memory = Memory().record(first.name, None, 0).record(second.name, None, 50_000)
    assert {memory.pick([first, second], 90_000, Random(n)).name for n in range(9)} == {first.name}


def test_mistakes_at_the_tables_feed_in_once(solver):
    seat = Seat.practice(load_table("vegas"), 1, parse_cards("9 4 9 T"))
    seat.bet()
    seat.play("stand")
    for is_asked in (True, False):
        trainer = Trainer(seat.store, seat.profile, seat.table, solver, Random(1))
        question = trainer.ask("all")
        assert (spot(question)[0].values == [9, 9] and spot(question)[1].values == [4]) == is_asked
        trainer.answer(question.number, right_key(trainer, question))


def test_a_question_takes_one_answer_and_a_slip_of_the_finger_is_none(train):
    trainer = train()
    for drill, slip, answer in [("hard", "x", "s"), ("decks", "two", "2")]:
        number = trainer.ask(drill).number
        with pytest.raises(BadInput):
            trainer.answer(number, slip)
        mark = trainer.answer(number, answer)
        assert mark.score.endswith("of 1 right") and trainer.answer(number, answer) == mark
        with pytest.raises(BadInput, match="already"):
            trainer.answer(number - 1, answer)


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


def test_daily_practice_still_climbs_every_box():
    memory = Memory()
    for day in range(16):
        memory.record("hard 16 v T", None, day * 90_000)
    assert memory.topics["hard 16 v T"].box == 5


def test_a_short_drill_never_asks_the_same_twice_running():
    topics, memory, random = vegas_topics()[:8], Memory(), Random(1)
    asked = []
    for _ in range(100):
        asked.append(memory.pick(topics, 0, random).name)
        memory.record(asked[-1], Move.STAND if random.random() < 0.2 else None, 0)
    assert all(one != other for one, other in pairwise(asked))


def test_the_pairs_drill_is_not_mostly_tens():
    pairs, random = [topic for topic in vegas_topics() if topic.row.kind == "pair"], Random(1)
    asked = Counter(Memory().pick(pairs, 0, random).row.hand for _ in range(500))
    assert 0 < asked[10] < 0.25 * 500


@pytest.mark.parametrize(
    ("table", "drill"), [("vegas", "surrender"), ("atlantic", "surrender"), ("ts2068", "pairs")]
)
def test_a_drills_answers_reach_the_progress_chart_whatever_the_table_lacks(train, table, drill):
    trainer = train(table)
    for _ in range(5):
        trainer.answer(trainer.ask(drill).number, "s")
    cells = [c for part in trainer.progress().result().parts for r in part.rows for c in r.cells]
    assert sum(cell.knowledge != "new" for cell in cells) >= 4


@pytest.mark.parametrize("table", ["spanish", "freebet", "exposure"])
def test_each_cell_of_a_variation_is_shown_by_a_hand_that_it_rules(table):
    course = syllabus(Lookup(), load_table(table).rules)
    chart = course.answers.chart
    met = {cell for cell, (frequency, _) in course.answers.cells.items() if frequency > 1e-6}
    assert all(row.is_optional for row, _ in met - {topic[:2] for topic in course.topics})
    for topic in course.topics[::23]:
        shown = course.observations(course.hands[topic.row], topic.column)
        cells = {(chart.row_for(d.hand, d.legal_moves), chart.column_for(d.dealer)) for d in shown}
        assert cells == {topic[:2]}


@pytest.mark.parametrize("table", ["spanish", "freebet", "exposure"])
def test_a_variations_questions_are_marked_by_the_cards_on_the_felt(train, table):
    trainer = train(table)
    for drill in ["all", "pairs", "surrender" if table == "spanish" else "soft"] * 12:
        question = trainer.ask(drill)
        assert trainer.answer(question.number, right_key(trainer, question)).right


def test_a_doubled_hand_that_may_double_again_is_drilled(train):
    trainer = train("vegas", "max_doubles=2")
    questions = (trainer.ask("all") for _ in range(300))
    question = next(each for each in questions if "You doubled" in each.prompt)
    assert [choice.label for choice in question.choices] == ["Stand", "Redouble"]
    assert trainer.answer(question.number, right_key(trainer, question)).right
    assert "Soft, after a double" in [part.title for part in trainer.progress().result().parts]


@pytest.mark.parametrize("table", ["spanish", REDOUBLES])
def test_a_doubled_hand_is_shown_with_cards_that_are_worth_doubling(table):
    course = syllabus(Lookup(), load_table(table).rules)
    for row, hands in course.hands.items():
        if row.kind == "rescue" and row.hand >= 12:
            starts = [Hand(hand.cards[:2]) for hand in hands]
            assert all(start.is_soft or start.total <= 11 for start in starts), row


def test_a_second_double_is_marked_by_the_name_on_its_button(train):
    trainer = train(REDOUBLES)
    questions = (trainer.ask("surrender") for _ in range(300))
    question = next(
        each
        for each in questions
        if "You doubled" in each.prompt and right_key(trainer, each) != "d"
    )
    assert ", not redouble." in trainer.answer(question.number, "d").text


def test_what_differs_is_told_a_page_at_a_time(train):
    trainer, pages, mark = train("exposure"), [], None
    while not (mark and mark.ends):
        pages.append(trainer.ask("differences"))
        mark = trainer.answer(pages[-1].number, pages[-1].choices[0].key)
    told = [re.search("face up|wins a tie|pays 1:1", page.prompt)[0] for page in pages]
    assert told == ["face up", "wins a tie", "pays 1:1"]
