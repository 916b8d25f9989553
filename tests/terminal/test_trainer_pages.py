import re

import pytest

from upcard.game.settings import change_setting
from upcard.game.training import DRILLS


@pytest.fixture
def trainer(lobby, session):
    change_setting(session.store, session.profile, "flash", "0.3")
    game = lobby()
    game.press("t")
    return game


def start(game, key):
    game.press(key)
    game.wait_for(lambda: game.page.question)


def is_whole(text, game):
    return " ".join(text.split()) in game.words


@pytest.mark.parametrize("drill", DRILLS[1:], ids=lambda drill: drill.name)
def test_each_drill_starts_with_one_key_and_marks_answers(trainer, drill):
    game = trainer
    start(game, drill.key)
    rounds = 1 if drill.name == "running" else 4
    for asked in range(1, rounds + 1):
        question = game.page.question
        if question.seconds_a_card:
            game.press("enter")
            for card in question.cards:
                game.wait_for(str(card), patience=2)
            game.wait_for("Your answer")
        assert is_whole(question.prompt, game)
        assert is_whole(question.note, game)
        if question.choices:
            game.press(question.choices[asked % 2].key)
        else:
            game.press("2", "enter")
        assert re.search(rf"\d of {asked} right", game.text)
        if mark := game.page.mark:
            assert is_whole(mark.text, game)
            game.type_ahead("h", "0", "enter")
        assert game.page.question.number == question.number + 1


def test_the_first_lesson_to_its_end(trainer):
    game = trainer
    start(game, "l")
    game.press("h")
    assert "this time choose Stand" in game.words
    assert is_whole(game.page.question.prompt, game)
    game.press("enter")
    for key in "shsshhdpssn":
        assert is_whole(game.page.question.prompt, game)
        game.press(key)
        assert game.page.mark.right
        assert is_whole(game.page.mark.text, game)
        game.press("enter")
    assert "START HERE" in game.text


def test_a_held_key_or_one_typed_ahead_answers_one_question(trainer):
    start(trainer, "1")
    trainer.type_ahead("0", "enter", "1", "enter", "-")
    assert "of 1 right" in trainer.text


def test_an_answer_that_is_no_number_leaves_the_question_open(trainer):
    start(trainer, "3")
    asked = trainer.page.question
    trainer.press("enter", "1", "x", "enter")
    assert trainer.page.problem
    assert trainer.page.question is asked


def test_progress_colours_what_was_answered(trainer):
    start(trainer, "h")
    trainer.press("s", "escape", "tab")
    trainer.wait_for("Your edge today")
    known, learning, missed = re.search(
        r"(\d+) known.* (\d+) learning.* (\d+) missed", trainer.text
    ).groups()
    assert int(known) + int(learning) + int(missed) == 1
    trainer.press("end")
    assert "of 1 right" in trainer.text


def test_another_table_can_be_chosen(trainer):
    trainer.press("t", "down", "enter")
    assert "For Atlantic City" in trainer.text
    start(trainer, "3")
    assert "8-deck" in trainer.text
