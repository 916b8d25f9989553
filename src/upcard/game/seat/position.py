"""What a seat tells the coach, which reads only what has been shown. Never for an interface."""

from typing import NamedTuple

from msgspec import Struct

from upcard.engine import Card, Move, Round, Shoe
from upcard.game.seat.betting import Sides
from upcard.game.view.model import Company, Limits


class SeatPosition(NamedTuple):
    shoe: Shoe
    round: Round | None  # None between rounds
    limits: Limits | None
    company: Company
    cash: int = 0  # between rounds

    @property
    def shuffle_next(self) -> bool:
        return not self.round and self.shoe.needs_shuffle

    @property
    def seen(self) -> list[Card]:
        """The cards shown since the shuffle. A finished shoe keeps them until the next bet."""
        shoe = self.shoe
        is_whole = len(shoe.cards) + shoe.dealt == shoe.rules.shoe_size > 0
        if self.shuffle_next and is_whole:
            return shoe.discards + shoe.on_table
        return shoe.seen(self.round)

    @property
    def bets(self) -> tuple[int, ...]:
        """The player's in this round, or else those that Enter would make."""
        if self.round:
            return tuple(spot.bet for spot in self.round.spots if spot.own)
        return tuple(bet.cents for bet in self.limits.bets) if self.limits else ()


class Act(Struct, frozen=True):
    before: SeatPosition
    choice: Move | int  # a move, or the first spot's bet
    bets: tuple[int, ...] = ()
    sides: Sides = ()
