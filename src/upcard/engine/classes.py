"""Which hands are alike. The solver and the simulator know hands only by these classes.

Two hands of one class must have the same moves and the same pay, and any card must take them to
one class again. A new field of `Hand` sets hands apart by itself. A rule that asks something new
of the cards needs that added here: until then `classes.checker` refuses the rule, and names two
hands that it tells apart.
"""

from collections.abc import Callable, Hashable
from operator import attrgetter
from typing import Any, NamedTuple

from upcard.engine.bonus import BONUS_TRIPLES, LONGEST_BONUS, bonus_for, one_suit
from upcard.engine.hand import Hand
from upcard.engine.rules import Rules

BUST = 22  # the total that stands for busts that are alike

# A hand's marks are all of its fields but its cards: its stakes, and what has been done with it.
MARKS = tuple(field for field in Hand.__struct_fields__ if field != "cards")
marks_of: Callable[[Hand], tuple[Any, ...]] = attrgetter(*MARKS)


class PlayerClass(NamedTuple):
    total: int
    soft: bool
    size: int  # the number of cards, as far as the rules count them
    pair: bool
    split_ace: bool
    marks: tuple[Any, ...]
    cards: Hashable  # whatever else the rules ask of its very cards


class DealerClass(NamedTuple):
    total: int
    soft: bool
    size: int  # 3 stands for any more


def player_class(rules: Rules, hand: Hand) -> PlayerClass:
    """All that the rules ask of a player's hand."""
    total = hand.total
    if total > 21:
        return PlayerClass(BUST, False, 0, False, False, marks_of(hand), None)
    counted = LONGEST_BONUS if rules.bonus_21 else 3
    return PlayerClass(
        total,
        hand.is_soft,
        min(len(hand.cards), max(counted, rules.charlie)),
        hand.is_pair,
        hand.is_split_ace,
        marks_of(hand),
        _toward_a_bonus(rules, hand) if rules.bonus_21 else None,
    )


def dealer_class(rules: Rules, dealer: Hand) -> DealerClass:
    """All that the rules ask of the dealer's hand."""
    total = dealer.total
    if total > 21:
        highest_told_apart = BUST + 1 if rules.dealer_22_pushes else BUST
        return DealerClass(min(total, highest_told_apart), False, 3)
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
