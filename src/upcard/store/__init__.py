"""Saved games, in SQLite."""

from upcard.store.database import SaveError
from upcard.store.saved import (
    Counted,
    PastRound,
    SavedRound,
    SavedShoe,
    SeatState,
    Situation,
    Totals,
)
from upcard.store.store import DEFAULT_PROFILE, Finished, Profile, Stale, Store

__all__ = [
    "DEFAULT_PROFILE",
    "Counted",
    "Finished",
    "PastRound",
    "Profile",
    "SaveError",
    "SavedRound",
    "SavedShoe",
    "SeatState",
    "Situation",
    "Stale",
    "Store",
    "Totals",
]
