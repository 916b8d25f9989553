"""Saved games, in SQLite."""

from upcard.store.database import SaveError
from upcard.store.saved import PastRound, SavedRound, SavedShoe, SeatState, Situation, Totals
from upcard.store.store import DEFAULT_PROFILE, Finished, Profile, Stale, Store

__all__ = [
    "DEFAULT_PROFILE",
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
