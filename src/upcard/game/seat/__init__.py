"""A profile at a table: its bets, its rounds, and saving them."""

from upcard.game.seat.seat import Act, Seat, SeatPosition

__all__ = ["Act", "Seat", "SeatPosition"]
