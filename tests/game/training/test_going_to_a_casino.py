"""The drill on the ten rules, and the lesson at a real table."""

import pytest

from upcard import BadInput, Hand, Move, basic_chart, short_chart
from upcard.game.training.casino_lesson import PICTURES
from upcard.terminal.draw import exhibits

pytestmark = pytest.mark.usefixtures("solved_once")


def key_by(strategy, question):
    hand = Hand(question.felt.spots[0].hands[0].cards)
    upcard = next(card for card in question.felt.dealer.cards if card).value
    keys = {choice.move: choice.key for choice in question.choices}
    return keys[strategy.move(hand, upcard, keys)]


@pytest.mark.parametrize("table", ["strip", "atlantic", "spanish", "freebet", "ti83", "ts2068"])
def test_a_pass_names_every_rule_and_leads_on_to_the_chart(train, table):
    trainer, found, marks = train(table), short_chart(table), []
    while not (marks and marks[-1].ends):
        question = trainer.ask("rules")
        marks.append(trainer.answer(question.number, key_by(found, question)))
    assert all(mark.right for mark in marks)
    assert len(marks) == len(found.rules) + 3
    for number, rule in enumerate(found.rules, 1):
        assert any(f"Rule {number}: {rule.text}" in mark.text for mark in marks)
    assert marks[-1].next_drill == "all"


def test_where_the_chart_differs_it_is_said_and_progress_is_untouched(train):
    trainer, found, chart = train("strip"), short_chart("strip"), basic_chart("strip")
    said = {}
    for _ in range(400):
        question = trainer.ask("rules")
        by_rules, by_chart = key_by(found, question), key_by(chart, question)
        follows = "chart" if "rules" in said else "rules"
        mark = trainer.answer(question.number, by_chart if follows == "chart" else by_rules)
        assert mark.right
        if by_rules != by_chart:
            said[follows] = mark.text
        if len(said) == 2:
            break
    assert "the whole chart does better" in said["rules"]
    assert "That is the whole chart's move" in said["chart"]
    tally = trainer.progress().result().tally
    assert tally["missed"] == tally["known"] == tally["learning"] == 0


def test_a_rule_that_is_missed_comes_back(train):
    trainer, found, chart = train(), short_chart("vegas"), basic_chart("vegas")
    first = trainer.ask("rules")
    wrong = {choice.key for choice in first.choices} - {key_by(found, first), key_by(chart, first)}
    assert not trainer.answer(first.number, min(wrong)).right
    assert trainer.ask("rules").note == first.note == "13 hands to go"


@pytest.mark.parametrize("drill", ["rules", "all", "indices", "checkout"])
def test_the_timex_stops(train, drill):
    trainer, labels = train("ts2068"), []
    while not labels:  # a check-out asks for a bet first
        question = trainer.ask(drill)
        labels = [choice.label for choice in question.choices if choice.move is Move.STAND]
        mark = trainer.answer(question.number, question.choices[0].key if question.choices else "1")
    assert labels == ["Stop"]
    assert "stand" not in mark.text.lower()


def test_there_are_no_ten_rules_against_two_open_cards(train):
    with pytest.raises(BadInput, match="no drill"):
        train("exposure").ask("rules")


def test_the_lesson_goes_on_only_after_a_right_answer(train):
    trainer, pictures, marks = train(), set(), []
    while not (marks and marks[-1].ends):
        question = trainer.ask("casino")
        for choice in question.choices:
            again = trainer.ask("casino")
            assert again.prompt == question.prompt
            marks.append(trainer.answer(again.number, choice.key))
            if marks[-1].right:
                break
        assert marks[-1].right
        pictures |= {question.picture.name, marks[-1].picture.name}
    assert pictures == set(PICTURES) == set(exhibits.PICTURES)
    assert any("Even money is insurance" in mark.text for mark in marks)
