"""What the drills on moves work from. The solver is asked only for what is not kept."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import Any, TypeVar

from upcard.analysis.short_chart import FoundRules
from upcard.counting import CardCounter
from upcard.engine import Rules
from upcard.game.coach.backlog import with_valued
from upcard.game.coach.lookup import Lookup, ask
from upcard.game.coach.solver.jobs import Solver
from upcard.game.counter import count_of
from upcard.game.settings import Settings
from upcard.game.training.syllabus import Syllabus, TableMistakes, syllabus, table_mistakes
from upcard.store import Profile, Store, review_sums
from upcard.store.review_sums import Record
from upcard.tables import Table

T = TypeVar("T")


class Materials:
    """Each is worked out once in a visit to the trainer, in the background."""

    def __init__(self, store: Store, profile: Profile, rules: Rules, solver: Solver) -> None:
        self._store, self._profile, self._solver = store, profile, solver
        self._asked: dict[Hashable, Future[Any]] = {}
        self.for_chart(rules)  # started now, it is usually done by the time a drill is chosen

    def for_chart(self, rules: Rules) -> Future[tuple[Syllabus, TableMistakes]]:
        return self._once(rules, lambda: self.with_records(_for_chart, rules))

    def for_rules(self, table: Table) -> Future[tuple[Syllabus, FoundRules]]:
        return self._once(table.name, lambda: ask(self._solver, _for_rules, table))

    def for_indices(self, rules: Rules, settings: Settings) -> Future[tuple[Syllabus, CardCounter]]:
        key = rules, count_of(settings, rules), settings.indices
        return self._once(key, lambda: ask(self._solver, _for_indices, rules, settings))

    def with_records(self, question: Callable[..., T], *args: object) -> Future[T]:
        """`question(lookup, records, *args)`, with the profile's play at every table."""
        records = review_sums.records(self._store.database, self._profile.id, None)
        return with_valued(self._store, records, self._solver, question, *args)

    def _once(self, key: Hashable, start: Callable[[], Future[T]]) -> Future[T]:
        """The future that is kept under this key. One that failed is started again."""
        known = self._asked.get(key)
        if not known or (known.done() and (known.cancelled() or known.exception())):
            known = self._asked[key] = start()
        return known


def _for_chart(
    lookup: Lookup, records: list[Record], rules: Rules
) -> tuple[Syllabus, TableMistakes]:
    return syllabus(lookup, rules), table_mistakes(lookup, records, rules)


def _for_rules(lookup: Lookup, table: Table) -> tuple[Syllabus, FoundRules]:
    return syllabus(lookup, table.rules), lookup.short_chart(table)


def _for_indices(lookup: Lookup, rules: Rules, settings: Settings) -> tuple[Syllabus, CardCounter]:
    return syllabus(lookup, rules), lookup.counter(rules, settings)
