"""Blackjack, as a small typed library."""

from upcard.engine import (
    BadInput,
    Card,
    Hand,
    Move,
    Outcome,
    Round,
    Rules,
    Shoe,
    parse_cards,
    replay,
)
from upcard.tables import Table, load_table

__all__ = [
    "BadInput",
    "Card",
    "Hand",
    "Move",
    "Outcome",
    "Round",
    "Rules",
    "Shoe",
    "Table",
    "load_table",
    "parse_cards",
    "replay",
]
