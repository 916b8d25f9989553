"""Catching up with the bets and moves that wait for the solver.

The solver takes twice the game's memory, so it is not started for one move. They are valued when
it is running anyway, when enough have gathered, and before anything reads the review's sums.
"""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing, suppress
from typing import TypeVar

from upcard.engine import BadInput, Rules
from upcard.game.coach.futures import then
from upcard.game.coach.lookup import Lookup, ask
from upcard.game.coach.solver.jobs import Solver
from upcard.game.coach.valuing import entries_for
from upcard.solver.answers import saved_summary
from upcard.store import Profile, SaveError, Store, review_sums
from upcard.store.database import Database
from upcard.store.review_sums import Record, Waiting
from upcard.store.saved import Entry

T = TypeVar("T")
Valued = list[tuple[Waiting, list[Entry]]]  # each bet or move that waited, with its entries

# At one or two decks most bets wait. So many take the solver less time than its start does, which
# keeps a review quick.
MOST_WAITING = 30
_BATCH = 400  # the most that are valued at a time, as hints queue behind them


class Backlog:
    """Has a profile's waiting bets and moves valued, one batch at a time."""

    def __init__(self, store: Store, profile: Profile, solver: Solver) -> None:
        self._store, self._profile, self._solver = store, profile, solver
        self._job: Future[None] | None = None

    def catch_up(self, rules: Rules) -> None:
        """Values a batch in the background, if one is due. `rules` are the table's in play."""
        store, profile, job = self._store, self._profile, self._job
        is_busy_or_failed = job and (not job.done() or job.exception())
        if not store.database.path or is_busy_or_failed:
            return
        waiting, has_old = review_sums.backlog(store.database, profile.id)
        costs_little = self._solver.is_running and saved_summary(rules)
        enough = 1 if costs_little else MOST_WAITING
        if waiting >= enough or (has_old and not job):
            records = review_sums.records(store.database, profile.id, None, _BATCH)
            self._job = with_valued(store, records, self._solver, _nothing_more)


def with_valued(
    store: Store, records: list[Record], solver: Solver, question: Callable[..., T], *args: object
) -> Future[T]:
    """Values and saves what waits in the records, then calls `question(lookup, records, *args)`."""
    job = ask(solver, _value_and_ask, records, question, *args)
    is_this_thread = job.done()  # if not, the thread that saves needs its own connection

    def save_values(done: Future[tuple[Valued, T]]) -> T:
        valued, answer = done.result()
        with suppress(SaveError):  # they go on waiting, and are valued again
            if valued and is_this_thread:
                review_sums.enter(store.database, valued)
            elif valued and (path := store.database.path):
                with closing(Database(path)) as own:
                    review_sums.enter(own, valued)
        return answer

    return then(job, save_values)


def _value_and_ask(
    lookup: Lookup, records: list[Record], question: Callable[..., T], *args: object
) -> tuple[Valued, T]:
    """Values all that waits, and asks the question of the records with those entries added."""
    valued: Valued = []
    caught_up = []
    for record in records:
        by_rules = []
        for sums in record.by_rules:
            found = _value_all(lookup, sums.rules, sums.waiting)
            valued += found
            entries = [entry for _, entries in found for entry in entries]
            by_rules.append(sums._replace(entries=sums.entries + entries, waiting=[]))
        caught_up.append(record._replace(by_rules=by_rules))
    return valued, question(lookup, caught_up, *args)


def _value_all(lookup: Lookup, rules: Rules, waiting: list[Waiting]) -> Valued:
    try:
        if waiting:
            lookup.answers(rules)
    except BadInput:  # the solver refuses these rules, so there is nothing to wait for
        return [(each, []) for each in waiting]
    return [(each, entries_for(lookup, rules, each.what)) for each in waiting]


def _nothing_more(lookup: Lookup, records: list[Record]) -> None:
    """The question of a batch that is valued for its own sake."""
