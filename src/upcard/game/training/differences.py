"""What differs from blackjack at a table, a page for each rule, and what it means for play."""

from upcard.engine import Rules
from upcard.game.training.question import Choice, Mark, Posed, Question

_FREE_DOUBLES = {"any": "Every double", "9-11": "A double on hard 9, 10 or 11"}


def differences(rules: Rules) -> list[tuple[str, str]]:
    """Each rule, and its moral. None at a table of plain blackjack."""
    free_doubles = _FREE_DOUBLES.get(rules.free_double_on, "A double on hard 10 or 11")
    pages = [
        (
            rules.spanish_decks,
            "Each deck has 48 cards. The four 10s are out; jacks, queens and kings stay.",
            "That helps the house. With fewer tens both sides bust less, so you hit more.",
        ),
        (
            rules.player_21_wins,
            "Your 21 is paid at once, whatever the dealer goes on to make.",
            "A 21 is never tied, so drawing to it is worth a little more.",
        ),
        (
            rules.bonus_21,
            "A 21 of five cards pays 3:2, of six 2:1, and of more 3:1. 6-7-8 and 7-7-7 pay 3:2, "
            "or 2:1 in one suit, or 3:1 in spades. A doubled hand gets no bonus.",
            "So the chart goes by how many cards you hold, and by suits on 6-7, 6-8, 7-8 and 7-7.",
        ),
        (
            rules.double_rescue,
            "If you dislike the card that a double brings, you may surrender. You take the double "
            "back, and lose the first bet. This is called a rescue.",
            "Rescue a hand that would lose more than one bet on average. The chart lists them.",
        ),
        (
            rules.free_double,
            f"{free_doubles} is free: the house puts up the second bet.",
            "It wins two bets and risks only one, so take it where you would never pay for it.",
        ),
        (
            rules.free_split,
            "Splitting any pair but ten-values is free. The new hand can win a bet, and cannot "
            "lose one.",
            "A free hand gains nothing from a push, so it has its own part of the chart.",
        ),
        (
            rules.dealer_22_pushes,
            "A dealer's 22 is no bust. It pushes every hand that is waiting.",
            "That helps the house. Waiting for the dealer to bust is worth less than in blackjack.",
        ),
        (
            rules.exposes_hole_card,
            "Both of the dealer's cards are face up, and there is no insurance.",
            "The chart has a column for each dealer's hand. Hit even 19 when the dealer has 20.",
        ),
        (
            rules.dealer_wins_ties,
            "The dealer wins a tie, except between two blackjacks.",
            "That helps the house. Matching the dealer's total is as bad as falling short.",
        ),
    ]
    shown = [(rule, moral) for applies, rule, moral in pages if applies]
    if shown and rules.blackjack_pays not in ("3:2", "none"):
        shown.append((f"A blackjack pays {rules.blackjack_pays}, not 3:2.", "It changes no play."))
    return shown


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
