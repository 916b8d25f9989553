"""A table's answers from a full shoe, kept on disk once it is solved.

`solving` works them out, `parts` gives their shapes, `on_disk` writes and loads the files, and
`model` looks an answer up. All but `solving` need neither NumPy nor Numba.
"""

from upcard.engine import Rules
from upcard.solver.answers import on_disk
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
    parts = on_disk.load(on_disk.path_of(rules))
    return Answers(rules, parts) if parts else None


def saved_summary(rules: Rules) -> Summary | None:
    """The small part of a solved table's answers, which many tables can keep in memory."""
    parts = on_disk.load(on_disk.path_of(rules), only_summary=True)
    return Summary(rules, parts) if parts else None


def returns_for(rules: Rules) -> Returns:
    """The table's returns. At an unsolved table, only they are worked out and saved."""
    if summary := saved_summary(rules):
        return summary.returns
    path = on_disk.path_of(rules, on_disk.RETURNS)
    parts = on_disk.load(path)
    if not parts:
        from upcard.solver.answers.solving import solve_returns

        parts = on_disk.Parts(
            {on_disk.RETURNS: packed(solve_returns(on_disk.with_usual_cut_card(rules)))}
        )
        on_disk.save(path, parts)
    return parts.read(on_disk.RETURNS, Returns)


def answers_for(rules: Rules, *, by_hand: bool = False) -> Answers:
    """The table's answers. It solves the table if it must, and saves them if it can.

    With `by_hand`, they also hold the dealer's chances with each hand's cards gone, which is bulky.
    """
    path, dealer_path = on_disk.path_of(rules), on_disk.path_of(rules, on_disk.BY_HAND)
    parts = on_disk.load(path)
    of_dealer = on_disk.load(dealer_path) if by_hand else None
    if not parts or (by_hand and not of_dealer):
        from upcard.solver.answers.solving import solve

        parts, of_dealer = solve(on_disk.with_usual_cut_card(rules))
        on_disk.save(path, parts)
        on_disk.save(dealer_path, of_dealer)
    return Answers(rules, parts, of_dealer if by_hand else None)
