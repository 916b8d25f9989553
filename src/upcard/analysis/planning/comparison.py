"""Ranking the plans for several tables, and saying why each falls short of the best."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from math import inf

from msgspec import structs

from upcard.analysis.planning.plan import Difference, Plan
from upcard.engine import BadInput, Rules
from upcard.engine.errors import all_of
from upcard.engine.keys import keys_of
from upcard.engine.money import DOLLAR, format_money
from upcard.solver.answers import answers_for
from upcard.tables.rule_words import RULE_WORDS, rule_in_words

_SLIGHT = 5e-5  # a rule worth less would print as 0.00%


def ranked(plans: Sequence[Plan]) -> list[Plan]:
    """The plans, best first. Each of the others is given its `differences` from the best."""
    best, *rest = sorted(plans, key=_rank, reverse=True)
    return [best, *(replace(plan, differences=_differences(plan, best)) for plan in rest)]


def _rank(plan: Plan) -> tuple[float, float, float]:
    """Plans go by merit; those with no bets by the bankroll needed, and then by the return."""
    merit = -inf if plan.merit is None else plan.merit
    return merit, -(plan.bankroll_needed or inf), plan.flat_return


def _differences(plan: Plan, best: Plan) -> tuple[Difference, ...]:
    """The rules that differ, the weightiest first, and then all else that makes up the gap."""
    rules, best_rules = plan.table.rules, best.table.rules
    worths, best_worths = _worth_of_each_rule(rules), _worth_of_each_rule(best_rules)
    keys = [key for key in keys_of(Rules) if getattr(rules, key) != getattr(best_rules, key)]
    gaps: dict[str, float] = defaultdict(float)
    for key in keys:
        if named := _rule_to_name(key, keys, rules, best_rules):
            words = rule_in_words(named, getattr(rules, named))
            gaps[words] += worths.get(key, 0) - best_worths.get(key, 0)
    gaps = {words: gap for words, gap in gaps.items() if abs(gap) >= _SLIGHT}
    weightiest_first = sorted(gaps, key=lambda words: -abs(gaps[words]))
    found = [Difference(words, gaps[words]) for words in weightiest_first]
    whole_gap = _gap_in_return(plan, best)
    rest = None if whole_gap is None else whole_gap - sum(gaps.values())
    if rest is None or abs(rest) >= _SLIGHT / 10:
        found.append(Difference(all_of(_other_causes(plan, best)), rest))
    return tuple(found)


def _rule_to_name(key: str, keys: list[str], rules: Rules, best_rules: Rules) -> str | None:
    """The rule `key`, or if that does not come up at this table, the one that keeps it out.

    So a table with no surrender is not said to have surrender against an ace.
    """
    if key not in RULE_WORDS or RULE_WORDS[key].matters(rules):
        return key
    for other in keys:
        with suppress(BadInput):  # some rules cannot go together
            as_at_best = structs.replace(rules, **{other: getattr(best_rules, other)})
            if RULE_WORDS[key].matters(as_at_best):
                return other
    return None


def _worth_of_each_rule(rules: Rules) -> dict[str, float]:
    return {rule.key: rule.worth for rule in answers_for(rules).rule_values}


def _gap_in_return(plan: Plan, best: Plan) -> float | None:
    """How far this plan falls short of the best, as a share of the money bet at the best table."""
    if plan.request.progression != "flat":
        return plan.flat_return - best.flat_return
    if plan.win_per_hour is None or best.win_per_hour is None or not best.bet_per_hour:
        return None
    return (plan.win_per_hour - best.win_per_hour) / best.bet_per_hour


def _other_causes(plan: Plan, best: Plan) -> Iterator[str]:
    """The causes of a gap that the solver, which deals from a full shoe, puts no price on."""
    house, best_house = plan.table.house, best.table.house
    if plan.count and plan.table.rules.penetration != best.table.rules.penetration:
        yield f"the cut card ({rule_in_words('penetration', plan.table.rules.penetration)})"
    elif not plan.count and any(each.table.rules.cut for each in (plan, best)):
        yield "the cut card"
    if plan.request.bets is None and house.min_bet != best_house.min_bet:
        yield f"a least bet of {format_money(house.min_bet)}"
    is_capped = _bets_the_most(plan) or _bets_the_most(best)
    if is_capped and plan.bets != best.bets and house.max_bet not in (best_house.max_bet, "none"):
        yield f"a greatest bet of {format_money(int(house.max_bet))}"
    pace = plan.request.setup.rounds_per_hour
    if pace != best.request.setup.rounds_per_hour and plan.request.progression == "flat":
        yield f"{pace} rounds an hour"
    if plan.request.sides:
        yield "the side bets' odds"
    yield "what counting gains there" if plan.count else "how the rules combine"


def _bets_the_most(plan: Plan) -> bool:
    """Whether the table's greatest bet holds the plan's bets down, in whole chips."""
    most = plan.table.house.max_bet
    if most == "none" or not plan.bets:
        return False
    return (max(bet.dollars for bet in plan.bets) + plan.request.chip) * DOLLAR > most
