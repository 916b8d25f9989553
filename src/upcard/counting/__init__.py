"""Tag systems, the true count, index plays and bet ramps. Light enough for the game to load."""

from upcard.counting.count import COUNTS, DECK_ESTIMATES, ROUNDINGS, Count, Reading
from upcard.counting.counter import CardCounter, Strategy
from upcard.counting.files.indices import index_notes, indices_csv, load_indices
from upcard.counting.files.ramps import load_ramp, parse_ramp
from upcard.counting.files.tags import load_system, parse_system
from upcard.counting.indices import I18, IndexPlay, i18_suits
from upcard.counting.ramp import Ramp, Step
from upcard.counting.systems import SYSTEMS, System
from upcard.sheets.numbers import MAX_COUNT, signed

__all__ = [
    "COUNTS",
    "DECK_ESTIMATES",
    "I18",
    "MAX_COUNT",
    "ROUNDINGS",
    "SYSTEMS",
    "CardCounter",
    "Count",
    "IndexPlay",
    "Ramp",
    "Reading",
    "Step",
    "Strategy",
    "System",
    "i18_suits",
    "index_notes",
    "indices_csv",
    "load_indices",
    "load_ramp",
    "load_system",
    "parse_ramp",
    "parse_system",
    "signed",
]
