"""What differs from blackjack at a table, a page for each rule, and what it means for play."""

from upcard.engine import Rules
from upcard.game.training.question import Choice, Mark, Posed, Question
from upcard.tables.describe import differences


def differences_page(rules: Rules, step: int) -> Posed:
    pages = differences(rules)
    number = step % len(pages)
    rule, moral = pages[number]
    question = Question(
        prompt=rule,
        note=f"Difference {number + 1} of {len(pages)}",
        choices=(Choice("w", "What it means"),),
    )
    return Posed(question, lambda _: Mark(True, moral, ends=number + 1 == len(pages)))
