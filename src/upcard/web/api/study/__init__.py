"""The study pages: the chart, the hand calculator, the table builder and the planner."""

from collections.abc import Callable

ROUTES: dict[str, Callable[..., object]] = {}
