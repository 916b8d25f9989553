"""A table's answers from a full shoe, kept on disk once it is solved.

`solving` works them out, `parts` gives their shapes, `store` writes and loads the files, and
`model` looks an answer up. All but `solving` need neither NumPy nor Numba.
"""

from upcard.engine import Rules
from upcard.solver.answers import store
from upcard.solver.answers.model import Answers, Summary
from upcard.solver.answers.parts import Returns, packed

__all__ = [
    "Answers",
    "Returns",
    "Summary",
    "answers_for",
    "returns_for",
    "saved_answers",
    "saved_summary",
]


def saved_answers(rules: Rules) -> Answers | None:
    """The table's answers, or None if it is unsolved or its file is damaged. It never solves."""
    parts = store.load(store.path_of(rules))
    return Answers(rules, parts) if parts else None


def saved_summary(rules: Rules) -> Summary | None:
    """The small part of a solved table's answers, which many tables can keep in memory."""
    parts = store.load(store.path_of(rules), only_summary=True)
    return Summary(rules, parts) if parts else None


def returns_for(rules: Rules) -> Returns:
    """The table's returns. At an unsolved table, only they are worked out and saved."""
    if summary := saved_summary(rules):
        return summary.returns
    path = store.path_of(rules, store.RETURNS)
    parts = store.load(path)
    if not parts:
        from upcard.solver.answers.solving import solve_returns

        parts = store.Parts(
            {store.RETURNS: packed(solve_returns(store.with_usual_cut_card(rules)))}
        )
        store.save(path, parts)
    return parts.read(store.RETURNS, Returns)


def answers_for(rules: Rules, *, by_hand: bool = False) -> Answers:
    """The table's answers. It solves the table if it must, and saves them if it can.

    Only `by_hand` do they hold the dealer's chances with each hand's cards gone, which are bulky.
    """
    path, dealer_path = store.path_of(rules), store.path_of(rules, store.BY_HAND)
    parts = store.load(path)
    of_dealer = store.load(dealer_path) if by_hand else None
    if not parts or (by_hand and not of_dealer):
        from upcard.solver.answers.solving import solve

        parts, of_dealer = solve(store.with_usual_cut_card(rules))
        store.save(path, parts)
        store.save(dealer_path, of_dealer)
    return Answers(rules, parts, of_dealer if by_hand else None)
