"""Spanish 21's bonuses for a hand of 21."""

from typing import NamedTuple

from upcard.engine.hand import Hand
from upcard.engine.rules import Rules

BONUS_TRIPLES = ((6, 7, 8), (7, 7, 7))
LONGEST_BONUS = 7  # a 21 of more cards pays the same

MIXED_PAYS, SUITED_PAYS, SPADES_PAYS = "3:2", "2:1", "3:1"  # for one of the triples


class Bonus(NamedTuple):
    name: str
    pays: str


BONUS_BY_SIZE = {
    5: Bonus("five-card 21", "3:2"),
    6: Bonus("six-card 21", "2:1"),
    LONGEST_BONUS: Bonus("21 of seven or more cards", "3:1"),
}


def bonus_for(rules: Rules, hand: Hand) -> Bonus | None:
    """The bonus that this hand wins, if any. Cards without suits count as mixed suits."""
    if not rules.bonus_21 or hand.doubled or hand.total != 21:
        return None
    if len(hand.cards) != 3:
        return BONUS_BY_SIZE.get(min(len(hand.cards), LONGEST_BONUS))
    values = tuple(sorted(hand.values))
    if values not in BONUS_TRIPLES:
        return None
    name, suit = "-".join(map(str, values)), one_suit(hand)
    if suit == "♠":
        return Bonus(f"{name} in spades", SPADES_PAYS)
    if suit:
        return Bonus(f"{name} in one suit", SUITED_PAYS)
    return Bonus(name, MIXED_PAYS)


def one_suit(hand: Hand) -> str:
    """The suit that all of a hand's cards share, or an empty string if they are mixed."""
    suits = {card.suit for card in hand.cards}
    return suits.pop() if len(suits) == 1 else ""
