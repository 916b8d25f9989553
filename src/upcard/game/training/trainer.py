"""A profile's training for one table: asking, marking and saving."""

import time
from concurrent.futures import Future
from random import Random
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from upcard.counting import Strategy
from upcard.engine import BadInput, Move, Rules
from upcard.engine.errors import one_of, quoted, way_out
from upcard.engine.keys import keys_of
from upcard.game.coach.method import count_of, method_of
from upcard.game.coach.solver_process import SolverProcess, at_once
from upcard.game.settings import load_settings
from upcard.game.training import counting_drills, strategy_drills
from upcard.game.training.drills import DRILLS, Drill
from upcard.game.training.lesson import lesson_step
from upcard.game.training.memory import Memory
from upcard.game.training.progress import Progress, progress
from upcard.game.training.question import Mark, Posed, Question
from upcard.game.training.syllabus import Syllabus, counters_strategy, syllabus, table_mistakes
from upcard.store import Profile, Store, queries
from upcard.tables import Table

_BY_NAME = {drill.name: drill for drill in DRILLS}


class Scores(Struct):
    """Right answers and questions, by drill."""

    drills: dict[str, tuple[int, int]] = field(default_factory=dict)

    def add(self, drill: str, right: bool) -> "Scores":
        rights, asked = self.drills.get(drill, (0, 0))
        self.drills[drill] = (rights + right, asked + 1)
        return self

    def words(self, drill: str) -> str:
        rights, asked = self.drills.get(drill, (0, 0))
        return f"{rights:,} of {asked:,} right" if asked and drill != "lesson" else ""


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
        self._solver, self._random = solver, random or Random()
        self._session = Scores()
        self._posed: tuple[Drill, Posed] | None = None
        self._asked = 0
        # Started now, these are usually done by the time that a drill is chosen.
        self._records = queries.records(store, profile, None)
        self._mistakes = solver.submit(table_mistakes, table.rules, self._records)
        self._syllabus(table.rules)

    def ready(self, drill: str) -> Future[Any]:
        """Done once `ask` can answer at once. Only the chart's drills ever have to wait."""
        chosen = _drill(drill)
        rules = chosen.rules_at(self.table.rules)[0]
        if chosen.group != "Strategy" and drill != "indices":
            return at_once(None)
        course = self._syllabus(rules)
        if drill == "indices":
            return self._strategy(rules)
        # The solver works in order, so an empty job is done when those before it are.
        return self._mistakes if course.done() else self._solver.submit(bool)

    def ask(self, drill: str) -> Question:
        chosen = _drill(drill)
        rules, note = chosen.rules_at(self.table.rules)
        question, mark = self._pose(chosen, rules)
        self._asked += 1
        question = replace(
            question,
            number=self._asked,
            note=f"{question.note} {note}".strip(),
            score=self._session.words(drill),
        )
        self._posed = chosen, Posed(question, mark)
        return question

    def answer(self, number: int, given: str) -> Mark:
        """`given` is a choice's key, or the text typed. BadInput leaves the question open."""
        if not self._posed or self._posed[1].question.number != number:
            raise BadInput("That question has been answered already.")
        drill, (question, marker) = self._posed
        keys, given = [choice.key for choice in question.choices], given.strip().lower()
        if keys and given not in keys:
            raise BadInput(f"{quoted(given)} is not one of the choices. Press {one_of(keys)}.")
        mark = marker(given)
        self._posed = None
        self.store.change_note(
            self.profile, "scores", Scores(), lambda scores: scores.add(drill.name, mark.right)
        )
        return replace(mark, score=self._session.add(drill.name, mark.right).words(drill.name))

    def progress(self) -> Future[Progress]:
        rules, scores = self.table.rules, self._scores()
        drills = [(drill.title, words) for drill in DRILLS if (words := scores.words(drill.name))]
        memory = self.store.note(self.profile, _topic(rules), Memory())
        return self._solver.submit(progress, rules, memory, self._records, drills)

    def _pose(self, drill: Drill, rules: Rules) -> Posed:
        settings, random = load_settings(self.store, self.profile), self._random
        match drill.name:
            case "lesson":
                return lesson_step(self._scores().drills.get("lesson", (0, 0))[0])
            case "tags":
                return counting_drills.tag_question(count_of(settings), random)
            case "running":
                seconds = float(settings.flash)
                return counting_drills.running_question(rules, count_of(settings), seconds, random)
            case "decks":
                return counting_drills.decks_question(rules, count_of(settings), random)
            case "true":
                return counting_drills.true_question(rules, count_of(settings), random)
            case "bets":
                return counting_drills.bet_question(rules, method_of(settings), random)
            case "indices":
                course, strategy = self._syllabus(rules).result(), self._strategy(rules).result()
                return strategy_drills.index_question(course, strategy, count_of(settings), random)
        return self._chart_question(drill, self._syllabus(rules).result())

    def _chart_question(self, drill: Drill, course: Syllabus) -> Posed:
        store, profile, name = self.store, self.profile, _topic(course.rules)
        mistakes = self._mistakes.result()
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

    def _scores(self) -> Scores:
        return self.store.note(self.profile, "scores", Scores())

    def _syllabus(self, rules: Rules) -> Future[Syllabus]:
        return self._solver.once(syllabus, rules)

    def _strategy(self, rules: Rules) -> Future[Strategy]:
        method = method_of(load_settings(self.store, self.profile))
        return self._solver.once(counters_strategy, rules, method)


def _drill(name: str) -> Drill:
    if name not in _BY_NAME:
        raise BadInput(f"There is no drill {quoted(name)}. {way_out(name, _BY_NAME)}")
    return _BY_NAME[name]


def _topic(rules: Rules) -> str:
    """Knowledge belongs to a set of rules, so tables that play alike share it."""
    changes = (
        f"{key.name}={getattr(rules, key.name)}"
        for key in keys_of(Rules).values()
        if getattr(rules, key.name) != key.default and key.name != "penetration"
    )
    return " ".join(["chart", *sorted(changes)])
