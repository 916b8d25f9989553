"""A player's tables, statistics and history."""

from upcard.game.records.figures import (
    AMOUNTS,
    COUNTS,
    Statistics,
    bought_in,
    statistics,
    totals_at,
)
from upcard.game.records.history import HistoryLine, HistoryPage, all_rounds, history_page
from upcard.game.records.listings import Listing, Lobby, lobby

__all__ = [
    "AMOUNTS",
    "COUNTS",
    "HistoryLine",
    "HistoryPage",
    "Listing",
    "Lobby",
    "Statistics",
    "all_rounds",
    "bought_in",
    "history_page",
    "lobby",
    "statistics",
    "totals_at",
]
