"""A table's answers from a full shoe, kept on disk once it is solved.

Reading them needs neither NumPy nor Numba.
"""

from functools import cache
from importlib.util import find_spec

from upcard.answers import store
from upcard.answers.model import Answers
from upcard.engine import Rules

__all__ = ["Answers", "answers_for", "can_solve", "saved_answers"]


@cache
def can_solve() -> bool:
    """Whether this installation has the live solver."""
    return find_spec("numba") is not None


def saved_answers(rules: Rules) -> Answers | None:
    """Never solves. None if the table is unsolved, or its file is damaged or from other code."""
    parts = store.load(store.path_of(rules))
    return Answers(rules, parts) if parts else None


def answers_for(rules: Rules, *, by_hand: bool = False) -> Answers:
    """Solves the table if it must, and saves the answers if it can.

    Only `by_hand` do they hold the dealer's chances with each hand's cards gone, which are bulky.
    """
    paths = [store.path_of(rules), store.path_of(rules, store.BY_HAND)]
    found = [store.load(path) for path in paths[: 1 + by_hand]]
    if not all(found):
        from upcard.answers.solving import solve

        found = list(solve(store.essentials(rules)))
        for path, parts in zip(paths, found, strict=True):
            store.save(path, parts)
    return Answers(rules, *found[: 1 + by_hand])
