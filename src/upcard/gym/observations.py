"""What an agent sees: one row of whole numbers."""

from collections.abc import Sequence

import numpy as np
from gymnasium.spaces import MultiDiscrete
from numpy.typing import NDArray

from upcard.engine import VALUES, Hand, Rules
from upcard.engine.bonus import LONGEST_BONUS
from upcard.engine.classes import BUST
from upcard.sim.stepper.arrays import ACTIONS
from upcard.strategy.position import Position, position_of
from upcard.strategy.rows import BONUSES

MOST_CARDS = LONGEST_BONUS  # no rule counts further

# Each field, and how many values it has. Those of the player's hand come first.
_SIZES = {
    "total": BUST + 1,
    "soft": 2,
    "pair": len(VALUES) + 1,
    "size": MOST_CARDS + 1,
    "free": 2,
    "bonus": len(BONUSES),
    "upcard": len(VALUES) + 1,
    "dealer_total": BUST,
    "dealer_soft": 2,
    "insured": 2,
    **{f"can_{move}": 2 for move in ACTIONS},
}
FIELDS = tuple(_SIZES)

UPCARD = FIELDS.index("upcard")
DEALER_TOTAL = FIELDS.index("dealer_total")
DEALER_SOFT = FIELDS.index("dealer_soft")
INSURED = FIELDS.index("insured")
MOVES = FIELDS.index("can_stand")
# After the fields comes how often the hand has doubled, at a table where it may double again.
# Last, with a shoe that lasts, come the cards seen of each value, aces first.
AFTER_FIELDS = len(FIELDS)


def space_of(rules: Rules, *, keep_shoe: bool) -> MultiDiscrete:
    """The space of a table's observations."""
    sizes = list(_SIZES.values())
    if rules.max_doubles > 1:
        sizes.append(rules.max_doubles + 1)
    if keep_shoe:
        decks = rules.decks_in_shoe
        sizes += [decks * sum(card.value == value for card in rules.deck) + 1 for value in VALUES]
    return MultiDiscrete(sizes)


def observation_at(rules: Rules, position: Position, *, insured: bool) -> tuple[int, ...]:
    """The observation, less the cards seen. `insured` says if an ace would be insured against."""
    return (
        position.total,
        position.soft,
        position.pair or 0,
        min(position.size, MOST_CARDS),
        position.free,
        BONUSES.index(position.bonus),
        position.upcard,
        position.dealer_total,
        position.dealer_soft,
        insured and position.upcard == 1,
        *(move in position.legal_moves for move in ACTIONS),
        *([position.doubled] if rules.max_doubles > 1 else []),
    )


def hand_fields(rules: Rules, hand: Hand) -> tuple[int, ...]:
    """The numbers that depend on the player's hand alone. A bust shows only total and doubles."""
    seen = observation_at(rules, position_of(rules, hand, Hand.of(2), ()), insured=False)
    first = (BUST, *[0] * (UPCARD - 1)) if hand.is_bust else seen[:UPCARD]
    return first + seen[AFTER_FIELDS:]


def action_mask(observation: Sequence[int] | NDArray[np.int64]) -> NDArray[np.int8]:
    """Gives 1 for each legal action and 0 for the others, of one observation or of a batch."""
    return np.asarray(observation)[..., MOVES:AFTER_FIELDS].astype(np.int8)
