"""A profile at a table: its bets, its rounds, and saving them."""

from upcard.game.seat.seat import Seat

__all__ = ["Seat"]
