"""Spanish 21's bonuses for a hand of 21."""

from typing import NamedTuple

from upcard.engine.hand import Hand
from upcard.engine.rules import Rules

BONUS_TRIPLES = ((6, 7, 8), (7, 7, 7))
LONGEST_BONUS = 7  # a 21 of more cards pays the same


class Bonus(NamedTuple):
    name: str
    pays: str


_BY_SIZE = {
    5: Bonus("five-card 21", "3:2"),
    6: Bonus("six-card 21", "2:1"),
    LONGEST_BONUS: Bonus("21 of seven or more cards", "3:1"),
}


def bonus_for(rules: Rules, hand: Hand) -> Bonus | None:
    """Cards without suits count as mixed suits."""
    if not rules.bonus_21 or hand.doubled or hand.total != 21:
        return None
    if len(hand.cards) != 3:
        return _BY_SIZE.get(min(len(hand.cards), LONGEST_BONUS))
    if (values := tuple(sorted(hand.values))) not in BONUS_TRIPLES:
        return None
    name, suit = "-".join(map(str, values)), one_suit(hand)
    if suit == "♠":
        return Bonus(f"{name} in spades", "3:1")
    return Bonus(f"{name} in one suit", "2:1") if suit else Bonus(name, "3:2")


def one_suit(hand: Hand) -> str:
    """The suit that all of its cards share; empty if they are mixed."""
    suits = {card.suit for card in hand.cards}
    return suits.pop() if len(suits) == 1 else ""
