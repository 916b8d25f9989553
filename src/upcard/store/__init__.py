"""Saved games, in SQLite."""

from upcard.store.errors import SaveError
from upcard.store.profiles import DEFAULT_PROFILE, NoProfile, Profile
from upcard.store.saved import (
    Counted,
    PastRound,
    PastSpot,
    SavedCompany,
    SavedRound,
    SavedShoe,
    SeatState,
    Situation,
    Totals,
)
from upcard.store.store import Finished, Stale, Store

__all__ = [
    "DEFAULT_PROFILE",
    "Counted",
    "Finished",
    "NoProfile",
    "PastRound",
    "PastSpot",
    "Profile",
    "SaveError",
    "SavedCompany",
    "SavedRound",
    "SavedShoe",
    "SeatState",
    "Situation",
    "Stale",
    "Store",
    "Totals",
]
