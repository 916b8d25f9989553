"""Remembering what the engine said by the keys of the rules that it read to say it.

Tables that differ in one rule then share nearly all of their tabulating.
"""

from collections.abc import Callable, Hashable
from functools import wraps
from operator import attrgetter
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from upcard.engine import Rules

Args = ParamSpec("Args")
Remembered = TypeVar("Remembered")

_ByKeys = dict[tuple[str, ...], tuple[Callable[[Rules], Hashable], dict[Hashable, Any]]]
_memos: list[dict[Hashable, _ByKeys]] = []


class _WatchedRules:
    """Each key that is read becomes an attribute of its own."""

    __slots__ = ("__dict__", "_rules")

    def __init__(self, rules: Rules) -> None:
        self._rules = rules

    def __getattr__(self, key: str) -> object:
        value = self.__dict__[key] = getattr(self._rules, key)
        return value


def by_keys_read(
    function: Callable[Concatenate[Rules, Args], Remembered],
) -> Callable[Concatenate[Rules, Args], Remembered]:
    """A cache for a pure function whose result does not hold the rules. Refusals are not kept."""
    memo: dict[Hashable, _ByKeys] = {}
    _memos.append(memo)

    @wraps(function)
    def remembered(rules: Rules, /, *args: Args.args, **named: Args.kwargs) -> Remembered:
        by_keys = memo.setdefault((args, *named.items()) if named else args, {})
        for values_in, results in [*by_keys.values()]:
            if (values := values_in(rules)) in results:
                return cast(Remembered, results[values])
        watched = _WatchedRules(rules)
        result = function(cast(Rules, watched), *args, **named)
        keys = tuple(vars(watched))
        values_in, results = by_keys.setdefault(keys, (attrgetter(*keys) if keys else _nothing, {}))
        results[values_in(rules)] = result
        return result

    return remembered


def forget() -> None:
    """For a test that changes the engine."""
    for memo in _memos:
        memo.clear()


def _nothing(rules: Rules) -> None:
    return None
