"""The rules of blackjack. Pure: no I/O, no NumPy, and cards come from outside."""

from upcard.engine.cards import DECK, VALUES, Card, card_of, parse_cards
from upcard.engine.errors import BadInput, UpcardError
from upcard.engine.hand import Hand
from upcard.engine.moves import Move, dealer_draws, legal_moves, parse_move, parse_moves
from upcard.engine.payout import Outcome, Payout, Ruling, settle
from upcard.engine.round import Phase, Round
from upcard.engine.rules import Rules
from upcard.engine.script import replay
from upcard.engine.shoe import Shoe
from upcard.engine.side_bets import SideBet
from upcard.engine.spot import Settlement, Spot

__all__ = [
    "DECK",
    "VALUES",
    "BadInput",
    "Card",
    "Hand",
    "Move",
    "Outcome",
    "Payout",
    "Phase",
    "Round",
    "Rules",
    "Ruling",
    "Settlement",
    "Shoe",
    "SideBet",
    "Spot",
    "UpcardError",
    "card_of",
    "dealer_draws",
    "legal_moves",
    "parse_cards",
    "parse_move",
    "parse_moves",
    "replay",
    "settle",
]
