"""`compare_systems`: the effects of removal at a table, and how well each system follows them."""

from typing import NamedTuple

import numpy as np

from upcard.analysis.systems.efficiency import correlation, departures, playing_efficiency
from upcard.counting import SYSTEMS, System, load_system
from upcard.counting.count import check_countable
from upcard.counting.files.tags import SystemLike
from upcard.counting.systems import by_value
from upcard.engine import VALUES, Rules
from upcard.sim.options import OnProgress, no_progress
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
    progress: OnProgress = no_progress,
    **keys: object,
) -> SystemComparison:
    """Compares the built-in systems, and one's own `count` too."""
    rules = rules_of(table, **keys)
    own = [] if count is None else [load_system(count)]
    check_countable(rules)
    removal, deck = answers_for(rules).removal, np.array(by_value(rules.deck))
    found, merits = departures(rules, progress), {}
    for system in (*SYSTEMS.values(), *own):
        tags, fidelity = np.array(system.tags, float), _fidelity(system, rules)
        betting_tags = np.array(system.betting_tags, float)
        merits[system.name] = Merits(
            system,
            bc=fidelity * float(correlation(betting_tags, np.array(removal), deck)),
            pe=playing_efficiency(tags, found, fidelity),
            ic=fidelity * float(correlation(tags, _FOR_INSURANCE, deck)),
        )
    return SystemComparison(rules, tuple(removal), merits)


def _fidelity(system: System, rules: Rules) -> float:
    """The correlation of the cards' own tags with their values' tags: 1, unless colour counts."""
    if not system.red_sevens:
        return 1.0
    own = [float(system.tag(card)) for card in rules.deck]
    of_values = [float(system.tag(card.value)) for card in rules.deck]
    return float(np.std(of_values) / np.std(own))
