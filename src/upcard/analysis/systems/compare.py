"""`compare_systems`: the effects of removal at a table, and how well each system follows them."""

from typing import NamedTuple

import numpy as np

from upcard.analysis.systems.efficiency import correlation, departures, playing_efficiency
from upcard.counting import SYSTEMS, System, load_system
from upcard.counting.files.tags import SystemLike
from upcard.counting.systems import by_value
from upcard.engine import VALUES, BadInput, Rules
from upcard.sim.options import OnProgress
from upcard.solver.answers import answers_for
from upcard.tables import TableLike, rules_of

_FOR_INSURANCE = np.array([-9 if value == 10 else 4 for value in VALUES])


class Merits(NamedTuple):
    system: System
    bc: float  # betting correlation
    pe: float  # playing efficiency
    ic: float  # insurance correlation


class SystemComparison(NamedTuple):
    rules: Rules
    removal: tuple[float, ...]  # the change in the return when one card leaves the shoe; ace first
    systems: dict[str, Merits]


def compare_systems(
    table: TableLike = "vegas",
    count: SystemLike | None = None,
    *,
    progress: OnProgress = lambda done, hands: None,
) -> SystemComparison:
    """The seven built-in systems, and one's own `count` too."""
    rules = rules_of(table)
    own = [] if count is None else [load_system(count)]
    if not rules.shoe_size:
        raise BadInput("Infinite decks have nothing to count. Try --set decks=6.")
    removal, deck = answers_for(rules).removal, np.array(by_value(rules.deck))
    found, merits = departures(rules, progress), {}
    for system in (*SYSTEMS.values(), *own):
        tags = np.array(system.tags, float)
        merits[system.name] = Merits(
            system,
            bc=float(correlation(tags, np.array(removal), deck)),
            pe=playing_efficiency(tags, found),
            ic=float(correlation(tags, _FOR_INSURANCE, deck)),
        )
    return SystemComparison(rules, tuple(removal), merits)
