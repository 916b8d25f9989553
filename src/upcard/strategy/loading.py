"""A strategy from whatever a user has: a chart, a file, a function, a dict or a list."""

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from upcard.engine import BadInput, Rules
from upcard.engine.errors import quoted
from upcard.strategy.chart import Chart
from upcard.strategy.chart_data import data_lines
from upcard.strategy.files.reading import BasicChart, chart_from, read_chart
from upcard.strategy.function import StrategyFunction, Tabulated
from upcard.strategy.policy import Policy
from upcard.strategy.rows import columns_of

PolicyLike = Policy | str | Path | StrategyFunction | Mapping[Any, Any] | Iterable[Any]


def load_policy(strategy: PolicyLike, rules: Rules, basic: BasicChart) -> Policy:
    """`basic` derives the table's own chart, on which a bare `D` or `R` falls back."""
    policy = _policy(strategy, rules, basic)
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


def _policy(strategy: PolicyLike, rules: Rules, basic: BasicChart) -> Policy:
    if isinstance(strategy, Policy):
        return strategy
    if isinstance(strategy, str | PathLike):
        return read_chart(strategy, rules, basic)
    if callable(strategy):
        return Tabulated(strategy, rules)
    if hasattr(strategy, "items") and not hasattr(strategy, "columns"):  # a pandas series too
        strategy = dict(strategy.items())
    if isinstance(strategy, Iterable):
        return chart_from(data_lines(strategy), "The chart", rules, basic)
    if hasattr(strategy, "choose"):
        raise BadInput(
            "A player may remember cards, so it has no exact price. Play it with "
            "simulate(table, rounds, player=...), or give a function of the hand."
        )
    raise BadInput(
        f"{quoted(strategy)} is not a strategy. Give a chart, the path of one, a function, a "
        "dict or a list."
    )
