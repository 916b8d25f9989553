"""A cache that looks up a result by just those keys of the rules that were read to make it.

A function that read only `surrender` gives the same answer at any table with that `surrender`.
So tables that differ in one rule share nearly all of their checking and tabulating.
"""

from collections.abc import Callable, Hashable
from functools import wraps
from operator import attrgetter
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar, cast

from upcard.engine import Rules

Args = ParamSpec("Args")
Remembered = TypeVar("Remembered")

_MOST_KEPT = 16  # results for one set of arguments, so that a long run of new tables stays small
_UNKNOWN = object()


class _Results(NamedTuple):
    """The results of the calls that read the same keys."""

    values_in: Callable[[Rules], Hashable]  # gives the values of those keys
    by_values: dict[Hashable, Any]


_Memo = dict[Hashable, dict[tuple[str, ...], _Results]]  # by the arguments, then by the keys read
_memos: list[_Memo] = []


class _WatchedRules:
    """Rules that note what is read of them: each key read becomes an attribute of their own."""

    __slots__ = ("__dict__", "_rules")

    def __init__(self, rules: Rules) -> None:
        self._rules = rules

    def __getattr__(self, key: str) -> object:
        value = self.__dict__[key] = getattr(self._rules, key)
        return value


def by_keys_read(
    function: Callable[Concatenate[Rules, Args], Remembered],
) -> Callable[Concatenate[Rules, Args], Remembered]:
    """A cache for a pure function whose result does not hold the rules. Errors are not kept."""
    memo: _Memo = {}
    _memos.append(memo)

    @wraps(function)
    def remembered(rules: Rules, /, *args: Args.args, **named: Args.kwargs) -> Remembered:
        by_keys = memo.setdefault((args, *named.items()) if named else args, {})
        for values_in, by_values in list(by_keys.values()):  # another thread may add to it
            if (known := by_values.get(values_in(rules), _UNKNOWN)) is not _UNKNOWN:
                return cast(Remembered, known)
        watched = _WatchedRules(rules)
        result = function(cast(Rules, watched), *args, **named)
        keys = tuple(vars(watched))
        results = by_keys.setdefault(keys, _Results(attrgetter(*keys) if keys else _no_values, {}))
        if len(results.by_values) >= _MOST_KEPT:
            results.by_values.clear()
        results.by_values[results.values_in(rules)] = result
        return result

    return remembered


def forget() -> None:
    """Empties every memo, for a test that changes the engine."""
    for memo in _memos:
        memo.clear()


def _no_values(rules: Rules) -> None:
    return None
