"""The dealer's endings, as the round automaton knows them."""

from upcard.engine import Hand
from upcard.engine.payout import exact_bet

__all__ = ["DEALER_BUST", "ENDINGS", "exact_bet"]

DEALER_BUST = 5
ENDINGS = (*(Hand.of(10, 5, 6 - less) for less in range(5)), Hand.of(10, 6, 10), Hand.of(10, 1))
