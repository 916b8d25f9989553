"""A strategy from whatever a user has: a chart, a file, a function, a dict or a list."""

from collections.abc import Iterable
from os import PathLike

from upcard.engine import BadInput, Rules
from upcard.engine.errors import quoted
from upcard.sheets.reading import Source
from upcard.strategy.chart import Chart
from upcard.strategy.files.reading import BasicChart, read_chart
from upcard.strategy.function import StrategyFunction, Tabulated
from upcard.strategy.policy import Policy
from upcard.strategy.rows import columns_of

PolicyLike = Policy | StrategyFunction | Source


def load_policy(
    strategy: PolicyLike, rules: Rules, basic: BasicChart, counts: range | None = None
) -> Policy:
    """The strategy as a policy for this table. A bare `D` or `R` falls back on `basic`'s chart.

    `counts` are those that a function may see, if a count is kept.
    """
    policy = _policy(strategy, rules, basic, counts)
    if not isinstance(policy, Chart):
        return policy
    if policy.is_exposed and not rules.exposes_hole_card:
        raise BadInput(
            "That chart has a column for each of the dealer's hands, but this dealer shows one "
            'card. Use it at a table with hole_card = "exposed", such as exposure.'
        )
    if policy.is_exposed and (missing := set(columns_of(rules)) - set(policy.columns)):
        raise BadInput(f"That chart has no column {missing.pop()!r}, which this table needs.")
    return policy if rules.bonus_21 else policy.without_bonuses()


def _policy(strategy: PolicyLike, rules: Rules, basic: BasicChart, counts: range | None) -> Policy:
    if isinstance(strategy, Policy):
        return strategy
    if callable(strategy):
        return Tabulated(strategy, rules, counts)
    if isinstance(strategy, PathLike | Iterable):
        return read_chart(strategy, rules, basic)
    if hasattr(strategy, "choose"):
        raise BadInput(
            "A player may remember cards, so it has no exact price. Play it with "
            "simulate(table, rounds, player=...), or give a function of the hand."
        )
    raise BadInput(
        f"{quoted(strategy)} is not a strategy. Give a chart, the path of one, a function, a "
        "dict or a list."
    )
