"""The check-out: a whole shoe at a full table, marked on plays, counts and bets."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from upcard.counting import CardCounter, Count, Ramp, Strategy, signed
from upcard.engine import Move, Round, Rules
from upcard.game.coach.advice import label_of
from upcard.game.training.question import Mark, Posed, Question, move_choices, move_for, typed
from upcard.game.training.shoes import MOST_ON_A_TABLE, dealt_into, full_table
from upcard.game.training.strategy_drills import move_marker, move_prompt
from upcard.game.training.tray_drills import bet_in_words, how_much, ramp_in_words, working
from upcard.game.view.felt import felt_of, paid_felt
from upcard.strategy.player import observe

_SKILLS = ("Plays", "Counts", "Bets")


class Checkout:
    """The decks left are given, so that each question has one answer."""

    def __init__(
        self, rules: Rules, strategy: Strategy, count: Count, ramp: Ramp, unit: int, random: Random
    ) -> None:
        self._counter, self._chart = CardCounter(strategy, count), strategy.chart
        self._count, self._ramp, self._unit = count, ramp, unit
        self._shoe = dealt_into(rules, random, 0)
        self._asked: Counter[str] = Counter()
        self._right: Counter[str] = Counter()
        self._given, self._number = "", 0
        self._questions = self._shoeful()
        self._current = next(self._questions)
        self.is_over = False

    def posed(self) -> Posed:
        return Posed(self._current[1].question, self._mark)

    def _mark(self, given: str) -> Mark:
        skill, (_, marker) = self._current
        mark = marker(given)
        self._asked[skill] += 1
        self._right[skill] += mark.right
        self._given = given
        if following := next(self._questions, None):
            self._current = following
            return mark
        self.is_over = True
        tally = " ".join(f"{each}: {self._right[each]} of {self._asked[each]}." for each in _SKILLS)
        passed = "You pass." if self._right == self._asked else "To pass, make no errors."
        return replace(mark, text=f"{mark.text} The shoe is over. {tally} {passed}", ends=True)

    def _shoeful(self) -> Iterator[tuple[str, Posed]]:
        shoe = self._shoe
        while not shoe.needs_shuffle and len(shoe.cards) >= MOST_ON_A_TABLE:
            self._number += 1
            yield "Bets", self._bet()
            round = full_table(shoe)
            while not round.is_over:
                move: Move = self._chart.choose(observe(round))
                if round.spot.own:
                    yield "Plays", self._play(round)
                    move = move_for(self._given)
                round = shoe.deal(round.play(move))
            yield "Counts", self._running_count(round)

    def _bet(self) -> Posed:
        count, ramp, unit = self._count, self._ramp, self._unit
        reading = count.read(self._shoe)
        fresh = f"A new shoe, and {count.system.title} starts at {signed(reading.running)}. "
        question = Question(
            prompt=f"{fresh * (self._number == 1)}{how_much(unit)}",
            note=f"{self._note(None)} {ramp_in_words(ramp, count, unit)}",
        )
        said = f"{working(count, reading)} Your ramp bets {bet_in_words(ramp, reading.true, unit)}."
        return typed(question, ramp.units(reading.true).__eq__, said)

    def _play(self, round: Round) -> Posed:
        decision = observe(round, self._shoe)
        right, play = self._counter.decide(decision)
        true = signed(self._count.read(self._shoe, round).true)
        by = f"The {self._count.noun} is {true} ({play})." if play else "No index applies."
        question = Question(
            prompt=move_prompt(decision),
            note=self._note(round),
            felt=felt_of(round, active=round.active),
            choices=move_choices(decision),
        )
        return Posed(question, move_marker(right, f"{label_of(decision, right)}. {by}"))

    def _running_count(self, round: Round) -> Posed:
        shoe = self._shoe
        running = self._count.after(shoe.rules, shoe.discards + shoe.on_table).running
        question = Question(
            prompt="What is the running count?",
            note=f"Round {self._number} is over.",
            felt=paid_felt(round),
        )
        return typed(question, running.__eq__, f"It is {signed(running)}.")

    def _note(self, round: Round | None) -> str:
        decks = self._count.read(self._shoe, round).decks
        return f"Round {self._number}. Decks left: {float(decks):g}."
