"""Saved games, in SQLite."""

from upcard.store.errors import SaveError
from upcard.store.profiles import DEFAULT_PROFILE, NoProfile, Profile
from upcard.store.saved import (
    PastRound,
    PastSpot,
    SavedCompany,
    SavedRound,
    SavedShoe,
    SeatState,
    Totals,
)
from upcard.store.store import Finished, Stale, Store

__all__ = [
    "DEFAULT_PROFILE",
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
    "Stale",
    "Store",
    "Totals",
]
