"""How a player counts at a table: the count, ramp and index plays of their settings."""

from fractions import Fraction
from math import ceil

from upcard.counting import (
    SYSTEMS,
    Count,
    IndexPlay,
    Ramp,
    Step,
    index_notes,
    load_indices,
    parse_ramp,
    parse_system,
)
from upcard.engine import Rules
from upcard.game.settings import HILO_RAMP, Settings, indices_source
from upcard.strategy.chart import Chart


def count_of(system: str, rules: Rules) -> Count:
    return Count(parse_system(system)).at(rules)


def ramp_of(settings: Settings, rules: Rules) -> Ramp:
    if settings.ramp == "auto":
        return _suited_ramp(rules, count_of(settings.system, rules))
    return parse_ramp(settings.ramp)


def chosen_plays(
    settings: Settings, rules: Rules, chart: Chart | None
) -> tuple[IndexPlay, ...] | None:
    """None stands for those that suit the table, which the coach finds."""
    if source := indices_source(settings):
        return load_indices(source, count_of(settings.system, rules), rules, chart)
    return None if settings.indices == "auto" else ()


def notes_on_plays(settings: Settings, rules: Rules) -> list[str]:
    """Such as that they were made for another table."""
    source = indices_source(settings)
    return index_notes(source, count_of(settings.system, rules), rules) if source else []


def _suited_ramp(rules: Rules, count: Count) -> Ramp:
    """The Hi-Lo ramp, with each step moved to the count that means the same in this system."""
    system = count.system
    tags = [(system.tag(card.value), SYSTEMS["hilo"].tag(card.value)) for card in rules.deck]
    points = sum(own * hilo for own, hilo in tags) / Fraction(sum(hilo**2 for _, hilo in tags))
    if points <= 0:  # its high counts are not the good ones
        return Ramp()
    # A running count is read with half of the shoe left. It equals the true count at the pivot.
    decks = 1 if count.is_true else Fraction(rules.shoe_size, 2 * len(rules.deck))
    pivot = 0 if count.is_true else sum(own for own, _ in tags)
    steps = {
        ceil(pivot + (points * true - pivot) * decks - Fraction(1, 2)): units
        for true, units, _ in parse_ramp(HILO_RAMP).steps
    }
    return Ramp(tuple(Step(*step) for step in steps.items()))
