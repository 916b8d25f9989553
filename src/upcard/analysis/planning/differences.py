"""The rules that make one table better than another."""

from collections.abc import Iterator

from upcard.analysis.planning.plan import Difference
from upcard.engine import Rules
from upcard.engine.keys import keys_of
from upcard.engine.money import format_money
from upcard.solver.study import rule_values
from upcard.tables import Table
from upcard.tables.rule_words import rule_in_words

_SLIGHT = 5e-5  # a rule worth less would print as 0.00%


def differences(table: Table, best: Table, *, counting: bool) -> list[Difference]:
    """The weightiest first. Each is measured at its own table, so they add up only roughly."""
    worths = [{rule.key: rule.worth for rule in rule_values(each.rules)} for each in (table, best)]
    found = [
        Difference(rule_in_words(key, value), worths[0].get(key, 0) - worths[1].get(key, 0))
        for key in keys_of(Rules)
        if (value := getattr(table.rules, key)) != getattr(best.rules, key)
    ]
    found = [each for each in found if abs(each.worth or 0) >= _SLIGHT]
    found.sort(key=lambda each: -abs(each.worth or 0))
    return found + [Difference(words, None) for words in _for_counters(table, best) if counting]


def _for_counters(table: Table, best: Table) -> Iterator[str]:
    if table.rules.penetration != best.rules.penetration:
        yield rule_in_words("penetration", table.rules.penetration)
    if table.house.min_bet != best.house.min_bet:
        yield f"a least bet of {format_money(table.house.min_bet)}"
    if (most := table.house.max_bet) != best.house.max_bet:
        yield "no greatest bet" if most == "none" else f"a greatest bet of {format_money(most)}"
