import re
from fractions import Fraction

import pytest

from upcard.counting import SYSTEMS, Count, parse_ramp
from upcard.game.settings import change_settings

ONE_COUNT = [name for name, system in SYSTEMS.items() if not system.per_surplus_ace]


def stated(pattern, text):
    return Fraction(re.search(pattern, text)[1])


def total(cards, name="hilo"):
    return sum(SYSTEMS[name].tag(card) for card in cards if card)


def on_felt(felt):
    hands = [hand for spot in felt.spots for hand in spot.hands]
    return [card for hand in (*hands, felt.dealer) for card in hand.cards]


@pytest.fixture
def asked(train):
    """A drill's question, and a function that says which of some answers it would take."""

    def asked(drill, table="vegas", seed=1, **settings):
        def accepted(answers):
            return [answer for answer in answers if is_right(answer)]

        def is_right(answer):
            trainer = train(table, seed=seed, **settings)
            return trainer.answer(trainer.ask(drill).number, str(answer)).right

        return train(table, seed=seed, **settings).ask(drill), accepted

    return asked


def around(number, step=1):
    return [number - step, number, number + step]


@pytest.mark.parametrize("name", ONE_COUNT)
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


def test_red_7_counts_a_seven_by_its_colour(train):
    trainer, tags = train(system="red7"), {}
    while len(tags) < 4:
        question = trainer.ask("tags")
        if (card := question.cards[0]).rank == "7":
            tags[card.suit] = 1 if trainer.answer(question.number, "1").right else 0
    assert tags == {"♥": 1, "♦": 1, "♠": 0, "♣": 0}


def test_with_a_side_count_either_count_may_be_asked_for(train):
    trainer, on_aces = train(system="hiopt2+aces"), 0
    for _ in range(15):
        question = trainer.ask("running")
        given = stated(r"starts at (\S+)\.$", question.note) + total(question.cards, "hiopt2")
        if "aces" in question.prompt:
            given, on_aces = sum(card.rank == "A" for card in question.cards), on_aces + 1
        assert trainer.answer(question.number, str(given)).right
    assert 0 < on_aces < 15


@pytest.mark.parametrize("table", ["single", "downtown", "atlantic", "spanish"])
@pytest.mark.parametrize("name", ["hilo", "halves"])
def test_a_question_on_the_tray_has_one_right_answer(asked, table, name):
    chosen = {"system": name, "ramp": "0:2,3:5", "unit": "25"}
    deck = 48 if table == "spanish" else 52
    added = 4 if table == "spanish" else 0
    for seed in range(2):
        question, accepted = asked("decks", table, seed, **chosen)
        decks = Fraction(round(2 * question.tray.left / deck), 2)
        assert accepted(around(decks, Fraction(1, 2))) == [decks]

        question, accepted = asked("true", table, seed, **chosen)
        exact = stated(r"is (\S+)\. ", question.prompt) * deck / question.tray.left + added
        assert accepted([*around(exact // 1), exact]) == [exact // 1, exact]
        assert ("add 4" in question.note) == bool(added)

        question, accepted = asked("bets", table, seed, **chosen)
        true = stated(r"is (\S+)\. ", question.prompt) * deck // question.tray.left + added
        dollars = 25 * parse_ramp("0:2,3:5").units(true)
        assert accepted(["$25", "$50", "$125", "5"]) == [f"${dollars}"]
        assert "$25 at -1 or less, $50 at 0 to +2, $125 at +3 or more" in question.note
        assert ("Add 4" in question.note) == bool(added)


def test_one_who_judges_whole_decks_is_not_marked_wrong_for_it(asked):
    for seed in range(6):
        question, accepted = asked("true", seed=seed, deck_estimate="whole")
        running = stated(r"is (\S+)\. ", question.prompt)
        true = Count(deck_estimate="whole").true_count(running, question.tray.left)
        assert accepted([true]) == [true]


@pytest.mark.parametrize(("drill", "is_said"), [("tags", 0), ("countdown", 0), ("running", 1)])
def test_only_a_drill_that_deals_from_a_shoe_says_that_the_table_has_none(train, drill, is_said):
    assert ("no deep shoe" in train("ti83").ask(drill).note) == is_said


def test_a_fraction_is_a_true_count_only_if_it_is_the_quotient(asked):
    questions = (asked("true", seed=seed) for seed in range(200))
    _, accepted = next(each for each in questions if "count is 0." in each[0].prompt)
    assert accepted(["0", "0.0", "0.95", "0.5", "-0.05"]) == ["0", "0.0"]


def test_the_bet_goes_by_the_aces_the_spots_and_the_way_out(asked):
    chosen = {"system": "hiopt2+aces", "ramp": "2:2x4", "leave_below": "-2"}
    totals = set()
    for seed in range(12):
        question, accepted = asked("bets", seed=seed, **chosen)
        running, left = stated(r"is (\S+), ", question.prompt), question.tray.left
        surplus = 24 - stated(r"(\d+) aces? seen", question.prompt) - round(left / 13)
        true = Count().true_count(running + 2 * surplus, left)
        dollars = 0 if true < -2 else 80 if true >= 2 else 10
        assert accepted([0, 10, 80]) == [dollars]
        totals.add(dollars)
    assert totals == {0, 10, 80}


@pytest.mark.parametrize(
    ("table", "system", "start"),
    [
        ("single", "ko", "auto"),
        ("vegas", "ko", "auto"),
        ("vegas", "red7", "auto"),
        ("vegas", "ko", "7"),
    ],
)
def test_an_unbalanced_count_is_asked_where_it_starts(asked, table, system, start):
    question, accepted = asked("true", table, system=system, start_count=start)
    tags, decks = stated(r"to (\S+)\. ", question.prompt), stated(r"(\d)-deck", question.note)
    usual = 4 - 4 * decks if system == "ko" else -2 * decks
    running = tags + (usual if start == "auto" else int(start))
    assert accepted([tags, *around(running)]) == [running]


def test_a_countdown_keeps_the_best_times_of_right_answers_by_the_system_itself(train):
    trainer, marks = train(), []
    spellings = ["hilo", "hilo", "Hi-Lo", "-1 1 1 1 1 1 0 0 0 -1"]
    for (seconds, off), system in zip(
        [(40, 0), (9, 1), (31.5, 0), (35, 0)], spellings, strict=True
    ):
        change_settings(trainer.store, trainer.profile, {"system": system})
        question = trainer.ask("countdown")
        assert question.against_clock and len(set(question.cards)) == 49
        marks.append(trainer.answer(question.number, str(total(question.cards) + off), seconds))
    assert ["best time" in mark.text for mark in marks] == [True, False, True, False]
    assert "Your best: 31.5, 35.0, 40.0" in marks[-1].text
    assert ("Deck countdown", "3 of 4 right, best 31.5 s") in train().progress().result().drills
    assert ("Deck countdown", "3 of 4 right") in train(system="zen").progress().result().drills


@pytest.mark.parametrize("table", ["vegas", "single", "european", "ts2068"])
def test_a_glance_shows_every_card_of_seven_spots(asked, table):
    question, accepted = asked("glance", table)
    assert len(question.felt.spots) == 7 and question.seconds_shown
    running = stated(r"starts at (\S+)\.", question.note) + total(on_felt(question.felt))
    assert accepted(around(running)) == [running]
