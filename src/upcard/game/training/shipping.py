"""What the coach and the drills need at a table where there is no solver, as on the static site."""

from collections.abc import Callable, Iterable
from pathlib import Path

from msgspec import json

from upcard.answers import answers_for, store
from upcard.counting import SYSTEMS, i18_suits
from upcard.game.coach import kept_indices
from upcard.game.coach.lookup import LiveLookup
from upcard.game.counter import count_of
from upcard.game.training.drills import rules_drilled
from upcard.tables import Table


def prepare(
    table: Table,
    systems: Iterable[str] = SYSTEMS,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> dict[Path, bytes]:
    """Each file that they will look for in the cache folder, and its content."""
    counted = rules_drilled(table.rules, "Counting")
    solved = dict.fromkeys(rules_drilled(table.rules, "Strategy") + counted)
    files = {}
    for rules in solved:
        answers_for(rules)
        files[store.path_of(rules)] = store.compact(rules)
    counts = [(rules, count_of(name, rules)) for name in systems for rules in counted]
    # Where every round has a new shoe, the judge has little use for indices.
    counts = [(rules, count) for rules, count in counts if rules.cut]
    for done, (rules, count) in enumerate(counts, 1):
        if not i18_suits(rules, count.system):
            files[kept_indices.path_of(rules, count)] = json.encode(
                LiveLookup().plays(rules, count)
            )
        progress(done, len(counts))
    return files
