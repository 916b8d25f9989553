"""Reasons that hold at any table and for any shoe, which the coach and the short chart share.

Each is a clause with no capital and no full stop.
"""

from collections.abc import Sequence

from upcard.engine import Hand, card_of
from upcard.engine.errors import one_of

FREE_SPLIT = "the split is free: the new hand can win a bet, and cannot lose one"
SOFT_IS_SAFE = "one card cannot bust a soft hand"


def why_split(card: int) -> str:
    """What splitting does for a pair of this card, with 1 for an ace."""
    match card:
        case 1:
            return "two aces together make only 12, but apart each starts at 11"
        case 8:
            return "two 8s make 16, the worst total, so start again from 8"
        case 9:
            return "two 9s make only 18, but a ten-value card turns each into 19"
        case 5 | 10:
            return "each card starts a hand with a bet of its own"
    return "a small pair makes a poor total, and each card alone is a fresh start"


def what_a_ten_makes(hands: Sequence[Hand]) -> str:
    """Why one card is enough for these hard totals of 11 or less."""
    made = one_of(hand.add(card_of(10)).total for hand in hands)
    return f"no card can bust you, and any ten-value card makes {made}"


def sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."
