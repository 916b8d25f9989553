"""Which hands are alike. The solver and the simulator know hands only through these two.

Two hands of one class must have the same moves and the same pay, and any card must take them to
one class again. A rule that asks something new of a hand needs it added here. Until then
`classes.checker` refuses the rule, and names the two hands that it tells apart.
"""

from collections.abc import Hashable
from typing import NamedTuple

from upcard.engine.bonus import BONUS_TRIPLES, LONGEST_BONUS, bonus_for, one_suit
from upcard.engine.hand import Hand
from upcard.engine.rules import Rules

BUST = 22  # the total that stands for busts that are alike


class PlayerClass(NamedTuple):
    total: int
    soft: bool
    size: int  # the number of cards, as far as the rules count them
    pair: bool
    split: bool
    split_ace: bool
    doubles: int
    surrendered: bool
    free_split: bool
    free_double: bool
    cards: Hashable  # whatever else the rules ask of its very cards


class DealerClass(NamedTuple):
    total: int
    soft: bool
    size: int  # 3 stands for any more


def player_class(rules: Rules, hand: Hand) -> PlayerClass:
    total = hand.total
    stakes = hand.doubles, hand.surrendered, hand.free_split, hand.free_double
    if total > 21:
        return PlayerClass(BUST, False, 0, False, hand.split, False, *stakes, None)
    counted = max(3, rules.charlie, LONGEST_BONUS * rules.bonus_21)
    return PlayerClass(
        total,
        hand.is_soft,
        min(len(hand.cards), counted),
        hand.is_pair,
        hand.split,
        hand.is_split_ace,
        *stakes,
        _toward_a_bonus(rules, hand) if rules.bonus_21 else None,
    )


def dealer_class(rules: Rules, dealer: Hand) -> DealerClass:
    total = dealer.total
    if total > 21:
        return DealerClass(min(total, BUST + rules.dealer_22_pushes), False, 3)
    return DealerClass(total, dealer.is_soft, min(len(dealer.cards), 3))


def _toward_a_bonus(rules: Rules, hand: Hand) -> Hashable:
    """The 6-7-8 or 7-7-7 that the hand has made or could still make, with its suit."""
    if hand.doubled or len(hand.cards) > 3:
        return None
    if len(hand.cards) == 3:
        return bonus_for(rules, hand)
    values = sorted(hand.values)
    if not values or not {*values} <= {*BONUS_TRIPLES[0]}:
        return None
    if hand.is_pair:  # split, each card starts a hand of its own
        return tuple(card.suit for card in hand.cards)
    return (*values, one_suit(hand))
