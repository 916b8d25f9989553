"""What is saved. These shapes are part of the file's format. Money is cents."""

from typing import NamedTuple

from msgspec import Struct

from upcard.tables import Table


class Totals(Struct, frozen=True):
    """A seat's statistics. Won and lost are net amounts, without the returned stake."""

    cash: int = 0
    top_score: int = 0
    played: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0
    money_bet: int = 0
    money_won: int = 0
    money_lost: int = 0
    won_by_blackjack: int = 0
    won_by_double: int = 0
    won_by_charlie: int = 0
    deposits: int = 0  # new stakes, less cash taken away at the end of a game
    units: int = 0  # the net of rounds without money, each taken as a bet of $1
    side_bet: int = 0  # the part of the money bet that went on side bets
    side_net: int = 0  # and what they won, less what they lost

    @property
    def winnings(self) -> int:
        return self.money_won - self.money_lost + self.units


class SavedRound(Struct, frozen=True):
    table: Table  # as it stood when the bet was placed
    cash: int | None
    bets: tuple[int, ...]  # one for each of the player's seats; none in a round that is watched
    cards: str = ""
    moves: str = ""  # everyone's
    is_open: bool = True
    forfeited: bool = False
    seats: tuple[int, ...] = (4,)
    others: tuple[int, ...] = ()  # the computer players' seats
    sides: tuple[tuple[str, int], ...] = ()  # made at each of the player's seats

    @property
    def bet(self) -> int:
        return sum(self.bets)


class SavedCompany(Struct, frozen=True):
    others: int = 0
    spots: int = 1
    seat: int | None = None  # None is last


class SavedShoe(Struct, frozen=True):
    cards: str = ""
    discards: str = ""
    on_table: str = ""
    ran_out: bool = False


class SeatState(Struct, frozen=True):
    totals: Totals
    round: SavedRound | None = None  # the open round, or else the last one of this game
    shoe: SavedShoe = SavedShoe()
    last_bets: tuple[int, ...] = ()
    last_sides: tuple[tuple[str, int], ...] = ()
    memo: str = ""  # where a vintage machine is
    company: SavedCompany = SavedCompany()
    last_company: SavedCompany = SavedCompany(others=6)  # what one key brings back


class PastSpot(Struct, frozen=True, array_like=True):
    seat: int
    bet: int | None  # None for a computer player
    hands: str
    moves: str = ""
    side_nets: tuple[int, ...] = ()  # what each of the round's side bets won or lost here


class PastRound(NamedTuple):
    id: int
    table: str
    number: int
    time: int
    cash: int | None
    bet: int  # on all of the player's spots
    cards: str
    moves: str
    player: str
    dealer: str
    result: str
    net: int
    spots: tuple[PastSpot, ...] = ()  # none for a player alone on one spot with no side bet
    sides: tuple[tuple[str, int], ...] = ()
    side_net: int = 0
    buy_in: int = 0  # what a new stake added to the cash, or took from it, after this round
