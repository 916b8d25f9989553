"""A profile's training for one table: asking, marking and saving."""

import time
from concurrent.futures import Future
from random import Random
from typing import Any

from msgspec.structs import replace

from upcard.engine import BadInput, Move, Rules
from upcard.engine.errors import one_of, quoted
from upcard.engine.money import parse_money
from upcard.game import scores
from upcard.game.coach.futures import at_once
from upcard.game.coach.solver.process import SolverProcess
from upcard.game.counter import count_of, ramp_of
from upcard.game.scores import Scores
from upcard.game.settings import Settings, load_settings
from upcard.game.training import card_drills, strategy_drills, tray_drills
from upcard.game.training.checkout import Checkout
from upcard.game.training.differences import differences_page
from upcard.game.training.drills import DRILLS, Drill, drill_named, drills_at, rules_drilled
from upcard.game.training.lesson import lesson_step
from upcard.game.training.materials import Materials
from upcard.game.training.memory import Memory, memory_topic
from upcard.game.training.progress import Progress, progress
from upcard.game.training.question import Mark, Posed, Question
from upcard.solver.answers import saved_outline
from upcard.store import Profile, Store
from upcard.strategy.player import MimicDealer
from upcard.tables import Table

_LONGEST_COUNTDOWN = 86_400  # seconds


class Trainer:
    """Make a new one for each visit: it looks for new mistakes at the tables once."""

    def __init__(
        self,
        store: Store,
        profile: Profile,
        table: Table,
        solver: SolverProcess,
        random: Random | None = None,
    ) -> None:
        self.store, self.profile, self.table = store, profile, table
        self._random = random or Random()
        self._materials = Materials(store, profile, table.rules, solver)
        self._session = Scores()
        self._posed: tuple[Drill, Posed] | None = None
        self._posed_at = 0.0
        self._asked = 0
        self._last_asked: tuple[str, Settings] | None = None
        self._checkout: Checkout | None = None

    def drills(self) -> tuple[Drill, ...]:
        return drills_at(self.table)

    def ready(self, drill: str) -> Future[Any]:
        """Done once `ask` can answer at once. Only drills on moves ever have to wait."""
        chosen = drill_named(drill, self.table)
        rules = chosen.rules_at(self.table.rules)[0]
        if chosen.group == "Strategy":
            return self._materials.for_chart(rules)
        if drill in ("indices", "checkout"):
            return self._materials.for_indices(rules, self._settings)
        return at_once(None)

    def ask(self, drill: str) -> Question:
        chosen, settings = drill_named(drill, self.table), self._settings
        rules, note = chosen.rules_at(self.table.rules)
        # A shoe goes on only from its last answer, and by the same count, ramp and indices.
        if self._posed or (drill, settings) != self._last_asked:
            self._checkout = None
        self._last_asked = drill, settings
        question, mark = self._pose(chosen, rules, settings)
        self._asked += 1
        question = replace(
            question,
            number=self._asked,
            note=f"{question.note} {note}".strip(),
            score=self._session.words(drill, settings.system),
        )
        self._posed, self._posed_at = (chosen, Posed(question, mark)), time.monotonic()
        return question

    def answer(self, number: int, given: str, seconds: float | None = None) -> Mark:
        """`given` is a choice's key, or the text typed. BadInput leaves the question open.

        `seconds` is the time taken against the clock; without it, the time since it was asked.
        """
        if not self._posed or self._posed[1].question.number != number:
            raise BadInput("That question has been answered already.")
        drill, (question, marker) = self._posed
        keys, given = [choice.key for choice in question.choices], given.strip().lower()
        if keys and given not in keys:
            raise BadInput(f"{quoted(given)} is not one of the choices. Press {one_of(keys)}.")
        if seconds is None or not 0 < seconds < _LONGEST_COUNTDOWN:
            seconds = time.monotonic() - self._posed_at
        mark, system = marker(given), self._settings.system
        self._posed, is_timed = None, question.against_clock and mark.right

        def add(scores: Scores) -> Scores:
            scores.add(drill.name, mark.right)
            return scores.add_time(system, seconds) if is_timed else scores

        saved = self.store.change_note(self.profile, scores.TOPIC, Scores(), add)
        text = f"{mark.text} {saved.time_in_words(system, seconds)}" if is_timed else mark.text
        return replace(mark, text=text, score=add(self._session).words(drill.name, system))

    def progress(self) -> Future[Progress]:
        saved, system = self._scores, self._settings.system
        drills = [(each.title, said) for each in DRILLS if (said := saved.words(each.name, system))]
        memories = {
            rules: self.store.note(self.profile, memory_topic(rules), Memory())
            for rules in rules_drilled(self.table.rules, "Strategy")
        }
        return self._materials.with_records(progress, self.table.rules, memories, drills)

    @property
    def _settings(self) -> Settings:
        return load_settings(self.store, self.profile)

    @property
    def _scores(self) -> Scores:
        return self.store.note(self.profile, scores.TOPIC, Scores())

    def _pose(self, drill: Drill, rules: Rules, settings: Settings) -> Posed:
        if drill.group == "Strategy":
            return self._chart_question(drill, rules)
        if drill.name == "lesson":
            return lesson_step(self._scores.rights("lesson"))
        if drill.name == "differences":
            return differences_page(rules, self._session.rights("differences"))
        return self._counting_question(drill, rules, settings)

    def _counting_question(self, drill: Drill, rules: Rules, settings: Settings) -> Posed:
        count, random = count_of(settings.system, rules), self._random
        ramp, unit = ramp_of(settings, rules), parse_money(settings.unit)
        match drill.name:
            case "tags":
                return card_drills.tag_question(rules, count, random)
            case "running" | "twos":
                together, seconds = 1 + (drill.name == "twos"), float(settings.flash)
                return card_drills.running_question(rules, count, seconds, random, together)
            case "countdown":
                return card_drills.countdown_question(rules, count, random)
            case "glance":
                player = answers.chart if (answers := saved_outline(rules)) else MimicDealer()
                return card_drills.glance_question(
                    rules, count, player, float(settings.flash), random
                )
            case "decks":
                return tray_drills.decks_question(rules, count, random)
            case "true":
                return tray_drills.true_question(rules, count, random)
            case "bets":
                return tray_drills.bet_question(rules, count, ramp, unit, random)
        course, strategy = self._materials.for_indices(rules, settings).result()
        if drill.name == "indices":
            return strategy_drills.index_question(course, strategy, count, random)
        if not self._checkout or self._checkout.is_over:
            self._checkout = Checkout(rules, strategy, count, ramp, unit, random)
        return self._checkout.posed()

    def _chart_question(self, drill: Drill, rules: Rules) -> Posed:
        store, profile, name = self.store, self.profile, memory_topic(rules)
        course, mistakes = self._materials.for_chart(rules).result()
        memory = store.note(profile, name, Memory()).feed(mistakes)
        topics = strategy_drills.topics_for(drill.name, course)
        topic = memory.pick(topics, time.time(), self._random)

        def record(wrong: Move | None) -> None:
            store.change_note(
                profile,
                name,
                Memory(),
                lambda memory: memory.feed(mistakes).record(topic.name, wrong, time.time()),
            )

        return strategy_drills.chart_question(course, topic, self._random, record)
