import pytest

from tests.game.training.test_counting_drills import on_felt
from upcard import Hand, basic_chart, load_table
from upcard.counting import I18, SYSTEMS, Count, Strategy, parse_ramp
from upcard.game.settings import change_settings

VEGAS = load_table("vegas").rules


class Candidate:
    """Answers a check-out at vegas from nothing but the cards that it shows."""

    def __init__(self, system="hilo", indices=I18, ramp="1:2,2:4,3:8,4:12"):
        self.count, self.ramp = Count(SYSTEMS[system]), parse_ramp(ramp)
        self.strategy, self.seen, self.rounds = Strategy(basic_chart("vegas"), indices), [], 0

    def answer(self, question):
        if not question.felt:
            return str(10 * self.ramp.units(self.count.after(VEGAS, self.seen).for_bet))
        if "aces" in question.prompt:
            return str(sum(card.rank == "A" for card in self.seen))
        shown = [card for card in on_felt(question.felt) if card]
        if not question.choices:
            self.seen, self.rounds = self.seen + shown, self.rounds + 1
            return str(self.count.after(VEGAS, self.seen).running)
        keys = {choice.move: choice.key for choice in question.choices}
        hands = question.felt.spots[-1].hands
        hand = next((hand for hand in hands if hand.active), hands[0])
        held, upcard = Hand(hand.cards, split=len(hands) > 1), question.felt.dealer.cards[0].value
        true = self.count.after(VEGAS, self.seen + shown).true
        return keys[self.strategy.decide(held, upcard, keys, true).move]

    def go_on(self, trainer, answers=1000):
        for _ in range(answers):
            question = trainer.ask("checkout")
            mark = trainer.answer(question.number, self.answer(question))
            assert mark.right, (question, mark)
            if mark.ends:
                break
        return mark


def passes(trainer):
    return dict(trainer.progress().result().drills)["Check-out"].partition("×")[0]


def test_a_flawless_shoe_passes_and_the_pass_is_kept(train):
    candidate = Candidate()
    mark = candidate.go_on(train(indices="i18"))
    rounds = candidate.rounds
    assert 9 < rounds < 14
    assert f"Counts: {rounds} of {rounds}." in mark.text and "You pass." in mark.text
    assert passes(train(system="Hi-Lo")) == "passed 1"
    assert "A new shoe" in train().ask("checkout").prompt


def test_one_error_fails(train):
    trainer = train(indices="i18")
    assert not trainer.answer(trainer.ask("checkout").number, "$20").right
    mark = Candidate().go_on(trainer)
    assert "To pass, make no errors" in mark.text and "passed" not in passes(trainer)


def test_it_outlasts_a_reload_a_lost_reply_and_a_setting_at_every_step(train):
    candidate, mark, step = Candidate(), None, 0
    while not (mark and mark.ends):
        step += 1
        trainer = train(indices="i18", seed=step, speed="fast" if step % 2 else "slow")
        lost, question = trainer.ask("checkout"), trainer.ask("checkout")
        assert (lost.prompt, lost.felt) == (question.prompt, question.felt)
        assert ("Before this round" in question.note) == question.can_restart == (step > 1)
        given = candidate.answer(question)
        mark = trainer.answer(question.number, given)
        assert mark.right and trainer.answer(question.number, given) == mark
    assert (mark.score, "You pass" in mark.text) == (f"{step} of {step} right", True)


def test_another_system_takes_the_shoe_up_where_it_stands(train):
    trainer, candidate = train(indices="i18"), Candidate()
    while candidate.rounds < 2:
        candidate.go_on(trainer, 1)
    change_settings(trainer.store, trainer.profile, {"system": "ko", "indices": "none"})
    running = Count(SYSTEMS["ko"]).after(VEGAS, candidate.seen).running
    assert f"KO stood at {running}. Round 3." in trainer.ask("checkout").note


def test_a_question_open_in_two_windows_is_answered_once(train):
    candidate, first, second = Candidate(), train(indices="i18"), train()
    candidate.go_on(first, 3)
    stale = second.ask("checkout")
    candidate.go_on(first, 2)
    second.answer(stale.number, stale.choices[0].key if stale.choices else "77")
    assert "You pass" in candidate.go_on(second).text


def test_it_can_be_given_up_for_a_new_shoe(train):
    trainer = train(indices="i18")
    Candidate().go_on(trainer, 4)
    trainer.restart_checkout()
    question = trainer.ask("checkout")
    assert ("A new shoe" in question.prompt, question.score) == (True, "")


@pytest.mark.parametrize(("system", "ramp"), [("omega2+aces", "2:4"), ("red7", "-6:4")])
def test_it_goes_by_the_players_own_count(train, system, ramp):
    mark = Candidate(system, (), ramp).go_on(train(system=system, indices="none", ramp=ramp))
    assert ("Aces:" in mark.text, "You pass" in mark.text) == (system != "red7", True)


def test_a_spanish_count_says_where_it_starts_and_what_it_adds(train):
    trainer, question = train("spanish", indices="none"), None
    while not question or "running count?" not in question.prompt:
        question = trainer.ask("checkout")
        trainer.answer(question.number, question.choices[0].key if question.choices else "0")
        assert "started at -24" in question.note or "Add 4 to the true count" in question.note
