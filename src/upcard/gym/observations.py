"""What an agent sees: one row of whole numbers."""

from collections.abc import Sequence

import numpy as np
from gymnasium.spaces import MultiDiscrete
from numpy.typing import NDArray

from upcard.engine import VALUES, Hand, Rules
from upcard.engine.bonus import LONGEST_BONUS
from upcard.engine.classes import BUST
from upcard.sim.stepper.arrays import ACTIONS
from upcard.strategy.rows import BONUSES, bonus_of, is_free

MOST_CARDS = LONGEST_BONUS  # no rule counts further

# Each field, and how many values it has.
_OF_HAND = {
    "total": BUST + 1,
    "soft": 2,
    "pair": len(VALUES) + 1,
    "size": MOST_CARDS + 1,
    "free": 2,
    "bonus": len(BONUSES),
}
_OF_DEALER = {"upcard": len(VALUES) + 1, "dealer_total": BUST, "dealer_soft": 2}
_OF_ROUND = {"insured": 2}
_OF_MOVES = {f"can_{move}": 2 for move in ACTIONS}

FIELDS = (*_OF_HAND, *_OF_DEALER, *_OF_ROUND, *_OF_MOVES)
UPCARD, INSURED, MOVES = map(FIELDS.index, ("upcard", "insured", "can_stand"))
SEEN = len(FIELDS)  # with a shoe that lasts: the cards seen of each value, aces first


def space_of(rules: Rules, *, keep_shoe: bool) -> MultiDiscrete:
    decks = rules.shoe_size // len(rules.deck)
    seen = [decks * sum(card.value == value for card in rules.deck) + 1 for value in VALUES]
    fields = [*(_OF_HAND | _OF_DEALER | _OF_ROUND | _OF_MOVES).values()]
    return MultiDiscrete(fields + seen if keep_shoe else fields)


def hand_fields(rules: Rules, hand: Hand) -> list[int]:
    if hand.is_bust:
        return [BUST, *[0] * (len(_OF_HAND) - 1)]
    pair = hand.values[0] if hand.is_pair else 0
    bonus = BONUSES.index(bonus_of(hand)) if rules.bonus_21 else 0
    return [hand.total, hand.is_soft, pair, min(len(hand.cards), MOST_CARDS), is_free(hand), bonus]


def action_mask(observation: Sequence[int] | NDArray[np.int64]) -> NDArray[np.int8]:
    """1 for each legal action, of one observation or of a batch."""
    return np.asarray(observation)[..., MOVES:SEEN].astype(np.int8)
