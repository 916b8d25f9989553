import re
from concurrent.futures import Future

import pytest

from upcard.engine import BadInput
from upcard.game.training import Trainer
from upcard.game.training.drills import drills_at
from upcard.tables import list_tables, load_table
from upcard.terminal.screens.training.menu import TrainerPage


@pytest.fixture
def trainer(session, window):
    return window(TrainerPage(session, load_table("vegas")))


def start(game, key):
    game.press(key)
    game.wait_for(lambda: game.page.question)


def is_whole(text, game):
    return " ".join(text.split()) in game.words


def see_it_all(game):
    question, size = game.page.question, game.page.question.cards_at_once
    if question.seconds_a_card or question.against_clock or question.seconds_shown:
        game.press("enter")
        for place in range(0, len(question.cards) or 1, size):
            text = game.text
            assert all(str(card) in text for card in question.cards[place : place + size])
            game.press(" ") if question.against_clock else game.beat()


@pytest.mark.parametrize("drill", drills_at(load_table("vegas"))[2:], ids=lambda drill: drill.name)
def test_each_drill_starts_with_one_key_and_marks_answers(trainer, drill):
    game = trainer
    start(game, drill.key)
    for asked in range(1, 2 if drill.name == "countdown" else 3):
        question = game.page.question
        see_it_all(game)
        assert is_whole(question.prompt, game)
        assert is_whole(question.note, game)
        if question.choices:
            game.press(question.choices[asked % 2].key)
        else:
            game.press("2", "enter")
        assert re.search(rf"\d of {asked} right", game.text)
        assert is_whole(game.page.mark.text, game)
        game.press("h", "0", "enter")
        assert game.page.question.number == question.number + 1


def test_the_menu_fits_a_small_window(trainer):
    assert all(drill.title in trainer.text for drill in drills_at(load_table("vegas")))


def test_the_first_lesson_ends_at_a_table(trainer):
    game = trainer
    start(game, "l")
    game.press("h")
    assert "this time choose Stand" in game.words and "Try again" in game.words
    assert is_whole(game.page.question.prompt, game)
    game.press("enter")
    for key in "shsshhdpssn":
        assert is_whole(game.page.question.prompt, game)
        game.press(key)
        assert game.page.mark.right
        assert is_whole(game.page.mark.text, game)
        game.press("enter")
    assert "Place your bet" in game.text


def test_the_second_lesson_shows_all_its_words_beside_its_pictures(trainer):
    game = trainer
    start(game, "c")
    assert "BLACKJACK PAYS 6 TO 5" in game.text
    mark = None
    while not (mark and mark.ends):
        for choice in game.page.question.choices:
            assert is_whole(game.page.question.prompt, game)
            assert choice.label in game.text
            game.press(choice.key)
            mark = game.page.mark
            assert is_whole(mark.text, game)
            game.press("enter")
            if mark.right:
                break
    assert "First lesson" in game.text


def right_tag(game):
    value = game.page.question.cards[0].value
    return "1" if 2 <= value <= 6 else "0" if 7 <= value <= 9 else "-"


def test_a_verdict_stays_with_its_question_and_an_early_key_answers_nothing(trainer):
    game = trainer
    start(game, "1")
    game.type_ahead(right_tag(game), "0", "enter", "1")
    game.wait_for(lambda: game.page.question.number == 2)
    assert "✓" not in game.text
    game.press("x", "0", gap=0.075)
    assert "1 of 1 right" in game.text


def test_the_key_that_starts_a_drill_answers_nothing_when_held(trainer):
    trainer.hold("1", 0.5)
    assert trainer.page.question.number == 1
    assert not trainer.page.mark


def test_a_countdown_is_timed_and_an_answer_begun_on_its_last_card_is_kept(trainer):
    game = trainer
    start(game, "7")
    cards = game.page.question.cards
    count = sum((2 <= card.value <= 6) - (card.value in (1, 10)) for card in cards)
    game.press(" ")
    game.press(*" " * (len(cards) - 1), gap=0.5)
    assert "Card 49 of 49 24.0 s" in game.words
    game.press(*f"{count:+}", "enter", gap=0.5)
    assert "24.5 s is your best time" in game.words


def test_a_variation_has_a_page_on_what_differs_and_a_whole_progress_chart(session, window):
    game = window(TrainerPage(session, load_table("exposure")), size=(80, 200))
    start(game, "d")
    assert is_whole(game.page.question.prompt, game)
    game.press("enter")
    assert is_whole(game.page.mark.text, game)
    assert "Right" not in game.text
    game.press("escape", "tab")
    game.wait_for("Your edge today")
    assert "Pairs, against a soft total" in game.text
    cells = [cell for part in game.page.progress.parts for row in part.rows for cell in row.cells]
    chart = game.text[game.text.index("not asked yet") : game.text.index("H hit")]
    assert len(re.findall(r"\b[HSDPR][hsp]?\b", chart)) == len(cells)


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
    names = [table.name for table in list_tables()[0]]
    trainer.press("t", *["down"] * (names.index("atlantic") - names.index("vegas")), "enter")
    assert "For Atlantic City" in trainer.text
    start(trainer, "3")
    assert "8-deck" in trainer.text


def test_a_drill_that_cannot_be_made_ready_says_why_and_stops_waiting(trainer, monkeypatch):
    failing = Future()
    monkeypatch.setattr(Trainer, "ready", lambda *_: failing)
    trainer.press("h")
    assert "Working it out" in trainer.text
    failing.set_exception(BadInput("The index file has gone."))
    trainer.wait_for("has gone")
    trainer.press("x")
    assert "Working it out" not in trainer.text
    assert "has gone" in trainer.text
