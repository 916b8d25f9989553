"""A strategy from whatever a user has: a chart, a file, a function, a dict or a list."""

from collections.abc import Callable, Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from upcard.engine import BadInput, Rules
from upcard.strategy.chart import Chart
from upcard.strategy.chart_csv import read_chart
from upcard.strategy.function import StrategyFunction, Tabulated
from upcard.strategy.policy import Policy

PolicyLike = Policy | str | Path | StrategyFunction | Mapping[Any, Any] | Iterable[Any]


def load_policy(strategy: PolicyLike, rules: Rules, basic: Callable[[Rules], Chart]) -> Policy:
    """`basic` derives the table's own chart, on which a bare `D` or `R` falls back."""
    if isinstance(strategy, Policy):
        return strategy
    if isinstance(strategy, str | PathLike):
        return read_chart(strategy, rules)
    if callable(strategy):
        return Tabulated(strategy, rules)
    raise BadInput("A strategy is a chart, a file, a function, a dict or a list.")
