"""What the coach and the drills need at a table where there is no solver, as on the static site.

Each function gives the files that they will look for in the cache folder, with their content.
Rules that the solver refuses get none, and can still be played.
"""

from contextlib import suppress
from pathlib import Path

from msgspec import json

from upcard.analysis.indices import kept
from upcard.counting import i18_suits
from upcard.engine import BadInput
from upcard.game.coach.lookup import LiveLookup
from upcard.game.counter import count_of
from upcard.game.settings import Settings
from upcard.game.training.drills import rules_drilled
from upcard.solver.answers import answers_for, store
from upcard.system import cache
from upcard.tables import Table


def answers_to_ship(table: Table) -> dict[Path, bytes]:
    files = {}
    for rules in {*rules_drilled(table.rules, "Strategy"), *rules_drilled(table.rules, "Counting")}:
        with suppress(BadInput):
            answers_for(rules)
            files[store.path_of(rules)] = store.compact(rules)
    return files


def indices_to_ship(table: Table, system: str) -> dict[Path, bytes]:
    """None for a shoe that is shuffled every round, where the judge has little use for them."""
    files = {}
    for rules in rules_drilled(table.rules, "Counting"):
        count = count_of(Settings(system=system), rules)
        if rules.cut and not i18_suits(rules, count.system):
            with suppress(BadInput):
                plays = LiveLookup().plays(rules, count)
                path = kept.path_of(rules, count)
                files[path] = cache.with_checksum(path, json.encode(plays))
    return files
