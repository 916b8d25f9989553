import re
from fractions import Fraction

import pytest

from upcard.counting import SYSTEMS, Count, parse_ramp
from upcard.game.settings import change_settings


def stated(pattern, text):
    return Fraction(re.search(pattern, text)[1])


def total(cards, name="hilo"):
    return sum(SYSTEMS[name].tag(card) for card in cards if card)


def on_felt(felt):
    hands = [hand for spot in felt.spots for hand in spot.hands]
    return [card for hand in (*hands, felt.dealer) for card in hand.cards]


def accepted(trainer, answers):
    """Those that the open question would take."""
    return [answer for answer in answers if trainer._posed[1].mark(str(answer)).right]


@pytest.mark.parametrize("name", SYSTEMS)
def test_tags_and_running_counts_use_the_simulators_count(train, name):
    trainer = train(system=name, flash="0.5")
    for off in [0, 1] * 3:
        question = trainer.ask("tags")
        tag = total(question.cards, name)
        key = next(c.key for c in question.choices if (Fraction(c.label) == tag) != bool(off))
        assert trainer.answer(question.number, key).right == (not off)
        for drill, at_once in [("running", 1), ("twos", 2)]:
            question = trainer.ask(drill)
            running = stated(r"starts at (\S+)\.$", question.note) + total(question.cards, name)
            assert (question.seconds_a_card, question.cards_at_once) == (0.5, at_once)
            assert len(question.cards) == 12 * at_once
            assert trainer.answer(question.number, str(running + off)).right == (not off)


@pytest.mark.parametrize("table", ["single", "downtown", "atlantic", "spanish"])
@pytest.mark.parametrize("name", ["hilo", "halves", "zen"])
def test_a_question_on_the_tray_has_one_right_answer(train, table, name):
    trainer, ramp = train(table, system=name, ramp="0:2,3:5"), parse_ramp("0:2,3:5")
    rules = trainer.table.rules
    count, deck = Count(SYSTEMS[name]).at(rules), len(rules.deck)
    for _ in range(8):
        left = trainer.ask("decks").tray.left
        halves = [Fraction(half, 2) for half in range(20)]
        assert accepted(trainer, halves) == [Fraction(round(2 * left / deck), 2)]

        question = trainer.ask("true")
        running = stated(r"is (\S+)\. ", question.prompt)
        exact = running * deck / question.tray.left + count.drift
        assert accepted(trainer, range(-60, 60)) == [exact // 1]
        assert accepted(trainer, [exact]) == [exact]

        question = trainer.ask("bets")
        true = count.true_count(stated(r"is (\S+)\. ", question.prompt), question.tray.left)
        assert accepted(trainer, range(20)) == [ramp.units(true)]


@pytest.mark.parametrize("table", ["single", "vegas"])
def test_with_ko_the_question_does_not_hold_its_answer(train, table):
    trainer = train(table, system="ko")
    for _ in range(10):
        question = trainer.ask("true")
        tags, decks = stated(r"to (\S+)\. ", question.prompt), stated(r"(\d)-deck", question.note)
        assert accepted(trainer, range(-60, 60)) == [4 - 4 * decks + tags] != [tags]


def test_a_countdown_keeps_the_best_times_of_right_answers(train):
    trainer, marks = train(), []
    for seconds, off in [(40, 0), (9, 1), (31.5, 0), (35, 0)]:
        question = trainer.ask("countdown")
        assert question.against_clock and len(set(question.cards)) == 49
        marks.append(trainer.answer(question.number, str(total(question.cards) + off), seconds))
    assert ["best time" in mark.text for mark in marks] == [True, False, True, False]
    assert "Your best: 31.5, 35.0, 40.0" in marks[-1].text
    assert ("Deck countdown", "3 of 4 right, best 31.5 s") in train().progress().result().drills


@pytest.mark.parametrize("table", ["vegas", "single", "european", "ts2068"])
def test_a_glance_shows_every_card_of_seven_spots(train, table):
    trainer = train(table)
    for _ in range(5):
        question = trainer.ask("glance")
        assert len(question.felt.spots) == 7 and question.seconds_shown
        running = stated(r"starts at (\S+)\.", question.note) + total(on_felt(question.felt))
        assert accepted(trainer, range(-60, 60)) == [running]


@pytest.mark.parametrize("errors", [0, 1])
def test_a_check_out_marks_a_whole_shoe_from_what_it_shows(train, errors):
    trainer, ramp = train(indices="i18"), parse_ramp("1:2,2:4,3:8,4:12")
    running, rounds, mark = 0, 0, None
    while not (mark and mark.ends):
        question = trainer.ask("checkout")
        if question.choices:
            marker = trainer._checkout._current[1].mark
            (given,) = (choice.key for choice in question.choices if marker(choice.key).right)
            said = marker(given).text
            if "true count" in said:
                now = running + total(on_felt(question.felt))
                decks = stated(r"left: (\S+)\.", question.note)
                assert stated(r"count is (\S+) ", said) == now // decks
        elif question.felt:
            running += total(on_felt(question.felt))
            rounds += 1
            given = running + errors * (rounds == 2)
        else:
            given = ramp.units(running // stated(r"left: (\S+)\.", question.note))
        mark = trainer.answer(question.number, str(given))
    assert 9 < rounds < 14
    assert f"Counts: {rounds - errors} of {rounds}. Bets: {rounds} of {rounds}." in mark.text
    assert ("You pass" in mark.text) == (not errors)
    question = trainer.ask("checkout")
    assert "A new shoe" in question.prompt
    trainer.answer(question.number, "1")
    change_settings(trainer.store, trainer.profile, {"system": "ko", "indices": "none"})
    assert "A new shoe, and KO" in trainer.ask("checkout").prompt
