"""A profile's training for one table: asking, marking and saving."""

import time
from concurrent.futures import Future
from random import Random
from typing import Any

from msgspec.structs import replace

from upcard.engine import BadInput, Move, Rules
from upcard.engine.errors import one_of, quoted
from upcard.game.coach.futures import at_once
from upcard.game.coach.solver.jobs import Solver
from upcard.game.counter import betting_of, count_of
from upcard.game.scores import Scores, change_scores, load_scores
from upcard.game.settings import Settings, chosen_count, load_settings
from upcard.game.training import card_drills, strategy_drills, tray_drills
from upcard.game.training.casino_lesson import casino_step
from upcard.game.training.checkout import Checkout, SavedCheckout
from upcard.game.training.drills import DRILLS, Drill, drill_named, drills_at
from upcard.game.training.lesson import differences_page, lesson_step
from upcard.game.training.materials import Materials
from upcard.game.training.memory import Memory, change_memory, load_memory
from upcard.game.training.progress import Progress, progress
from upcard.game.training.question import Mark, Posed, Question
from upcard.game.training.rules_drill import RulesDrill
from upcard.solver.answers import saved_summary
from upcard.store import Profile, Store
from upcard.strategy.player import MimicDealer
from upcard.tables import Table

_LONGEST_COUNTDOWN = 86_400  # seconds


class Trainer:
    """One visit to the trainer. It looks for new mistakes at the tables only when it is made."""

    def __init__(
        self,
        store: Store,
        profile: Profile,
        table: Table,
        solver: Solver,
        random: Random | None = None,
    ) -> None:
        self.store, self.profile, self.table = store, profile, table
        self._random = random or Random()
        self._materials = Materials(store, profile, table.rules, solver)
        self._checkout = SavedCheckout(store, profile, table)
        self._rules_drill: RulesDrill | None = None
        self._this_visit = Scores()
        self._number = 0  # of the latest question
        self._asked: tuple[Drill, Settings, Posed] | None = None
        self._asked_at = 0.0
        self._mark: Mark | None = None  # of the latest question, once it is answered

    def drills(self) -> tuple[Drill, ...]:
        return drills_at(self.table)

    def ready(self, drill: str) -> Future[Any]:
        """A future that is done once `ask` can answer at once. Only drills on moves must wait."""
        chosen = drill_named(drill, self.table)
        rules, _ = chosen.rules_at(self.table.rules)
        if drill == "rules":
            return self._materials.for_rules(self.table)
        if chosen.group == "Strategy":
            return self._materials.for_chart(rules)
        if drill in ("indices", "checkout"):
            return self._materials.for_indices(rules, self._settings)
        return at_once(lambda: None)

    def ask(self, drill: str) -> Question:
        """The next question of this drill. It takes the place of any that is unanswered."""
        chosen, settings = drill_named(drill, self.table), self._settings
        rules, note = chosen.rules_at(self.table.rules)
        question, marker = self._pose(chosen, rules, settings)
        self._number += 1
        question = replace(question, number=self._number, note=f"{question.note} {note}".strip())
        if drill != "checkout":  # which keeps its own score, shoe by shoe
            system = chosen_count(settings).system
            question = replace(question, score=self._this_visit.words(drill, system))
        self._asked, self._mark = (chosen, settings, Posed(question, marker)), None
        self._asked_at = time.monotonic()
        return question

    def answer(self, number: int, given: str, seconds: float | None = None) -> Mark:
        """Marks a choice's key, or the text typed. BadInput leaves the question open.

        `seconds` is the time taken against the clock; without it, the time since it was asked.
        A second answer gets the first one's mark, which may have been lost on its way.
        """
        if not self._asked or number != self._number:
            raise BadInput("That question has been answered already.")
        if self._mark:
            return self._mark
        drill, settings, (question, marker) = self._asked
        keys, given = [choice.key for choice in question.choices], given.strip().lower()
        if keys and given not in keys:
            raise BadInput(f"{quoted(given)} is not one of the choices. Press {one_of(keys)}.")
        if seconds is None or not 0 < seconds < _LONGEST_COUNTDOWN:
            seconds = time.monotonic() - self._asked_at
        mark, system = marker(given), chosen_count(settings).system
        is_timed = question.against_clock and mark.right

        def add(scores: Scores) -> None:
            scores.add(drill.name, mark.right)
            if is_timed:
                scores.add_time(system, seconds)

        add(self._this_visit)
        saved = change_scores(self.store, self.profile, add)
        if is_timed:
            mark = replace(mark, text=f"{mark.text} {_time_in_words(seconds, saved.times(system))}")
        self._mark = replace(mark, score=mark.score or self._this_visit.words(drill.name, system))
        return self._mark

    def restart_checkout(self) -> None:
        """Gives up the check-out that is under way, so that the next question begins a new shoe."""
        self._checkout.give_up()
        self._asked = None

    def progress(self) -> Future[Progress]:
        saved, system = load_scores(self.store, self.profile), chosen_count(self._settings).system
        scores = [(each.title, said) for each in DRILLS if (said := saved.words(each.name, system))]
        # Some drills add a rule that the table lacks, and so have a chart of their own.
        own = self.table.rules
        drilled = [drill.rules_at(own)[0] for drill in DRILLS if drill.group == "Strategy"]
        memories = {rules: load_memory(self.store, self.profile, rules) for rules in drilled}
        return self._materials.with_records(progress, own, memories, scores)

    @property
    def _settings(self) -> Settings:
        return load_settings(self.store, self.profile)

    def _pose(self, drill: Drill, rules: Rules, settings: Settings) -> Posed:
        if drill.name == "rules":
            return self._rules_question()
        if drill.group == "Strategy":
            return self._chart_question(drill, rules)
        if drill.name == "lesson":
            return lesson_step(load_scores(self.store, self.profile).rights("lesson"))
        if drill.name == "casino":
            return casino_step(load_scores(self.store, self.profile).rights("casino"))
        if drill.name == "differences":
            return differences_page(rules, self._this_visit.rights("differences"))
        return self._counting_question(drill, rules, settings)

    def _counting_question(self, drill: Drill, rules: Rules, settings: Settings) -> Posed:
        count, random, seconds = count_of(settings, rules), self._random, float(settings.flash)
        match drill.name:
            case "tags":
                return card_drills.tag_question(rules, count, random)
            case "running":
                return card_drills.running_question(rules, count, seconds, random)
            case "twos":
                return card_drills.running_question(rules, count, seconds, random, at_once=2)
            case "countdown":
                return card_drills.countdown_question(rules, count, random)
            case "glance":
                player = answers.chart if (answers := saved_summary(rules)) else MimicDealer()
                return card_drills.glance_question(rules, count, player, seconds, random)
            case "decks":
                return tray_drills.decks_question(rules, random)
            case "true":
                return tray_drills.true_question(rules, count, random)
            case "bets":
                betting = betting_of(settings, rules).within(self.table.house)
                return tray_drills.bet_question(rules, count, betting, random)
        course, counter = self._materials.for_indices(rules, settings).result()
        if drill.name == "indices":
            return strategy_drills.index_question(course, counter, self.table.stand_word, random)
        goes_straight_on = self._mark and self._asked and self._asked[:2] == (drill, settings)
        betting = betting_of(settings, rules).within(self.table.house)
        checkout = Checkout(self._checkout, rules, counter, betting, random)
        return checkout.pose(is_taken_up=not goes_straight_on)

    def _rules_question(self) -> Posed:
        if not self._rules_drill:
            course, found = self._materials.for_rules(self.table).result()
            self._rules_drill = RulesDrill(course, found, self._random)
        return self._rules_drill.pose()

    def _chart_question(self, drill: Drill, rules: Rules) -> Posed:
        store, profile = self.store, self.profile
        course, mistakes = self._materials.for_chart(rules).result()
        memory = load_memory(store, profile, rules).feed(mistakes)
        topics = strategy_drills.topics_for(drill.name, course)
        topic = memory.pick(topics, time.time(), self._random)

        def record(wrong: Move | None) -> None:
            def change(saved: Memory) -> Memory:
                return saved.feed(mistakes).record(topic.name, wrong, time.time())

            change_memory(store, profile, rules, change)

        stand_word = self.table.stand_word
        return strategy_drills.chart_question(course, topic, stand_word, self._random, record)


def _time_in_words(seconds: float, best_times: list[float]) -> str:
    if seconds == best_times[0]:
        return f"{seconds:.1f} s is your best time."
    return f"{seconds:.1f} s. Your best: {', '.join(f'{time:.1f}' for time in best_times)}."
