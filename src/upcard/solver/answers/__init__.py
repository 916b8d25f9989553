"""A table's answers from a full shoe, kept on disk once it is solved.

Reading them needs neither NumPy nor Numba.
"""

from functools import cache
from importlib.util import find_spec

from upcard.engine import Rules
from upcard.solver.answers import store
from upcard.solver.answers.model import Answers, Outline

__all__ = ["Answers", "Outline", "answers_for", "can_solve", "saved_answers", "saved_outline"]


@cache
def can_solve() -> bool:
    """Whether this installation has the live solver."""
    return find_spec("numba") is not None


def saved_answers(rules: Rules) -> Answers | None:
    """Never solves. None if the table is unsolved, or its file is damaged or from other code."""
    parts = store.load(store.path_of(rules))
    return Answers(rules, parts) if parts else None


def saved_outline(rules: Rules) -> Outline | None:
    """As `saved_answers`, but small enough for many tables to stay in memory."""
    parts = store.load(store.path_of(rules), only_summary=True)
    return Outline(rules, parts) if parts else None


def answers_for(rules: Rules, *, by_hand: bool = False) -> Answers:
    """Solves the table if it must, and saves the answers if it can.

    Only `by_hand` do they hold the dealer's chances with each hand's cards gone, which are bulky.
    """
    paths = store.path_of(rules), store.path_of(rules, store.BY_HAND)
    parts, of_dealer = store.load(paths[0]), store.load(paths[1]) if by_hand else None
    if not parts or (by_hand and not of_dealer):
        from upcard.solver.answers.solving import solve

        parts, of_dealer = solve(store.essentials(rules))
        store.save(paths[0], parts)
        store.save(paths[1], of_dealer)
    return Answers(rules, parts, of_dealer if by_hand else None)
