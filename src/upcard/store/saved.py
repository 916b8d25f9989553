"""What is saved. These shapes are part of the file's format. Money is cents."""

from collections import Counter
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from upcard.counting import IndexPlay
from upcard.engine import DECK, VALUES, Card, Hand, Move
from upcard.engine.side_bets import SideBet
from upcard.strategy.rows import Column, Row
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
    side_net: int = 0  # what side bets won, less what they lost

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


# The rest is what the review keeps: the items of its sums, and what waits to join them.

_Times = Annotated[int, Meta(ge=0)]
_ByValue = Annotated[tuple[_Times, ...], Meta(min_length=len(VALUES), max_length=len(VALUES))]


class _Tagged(Struct, frozen=True, array_like=True, tag=True):
    """A struct that is saved with its class's name, so that none of these may be renamed."""


class CountingGain(_Tagged, frozen=True):
    """What bets and plays gained from the cards seen."""


class ShortOfCash(_Tagged, frozen=True):
    """What was lost for want of the cash to double or split."""


class Mistake(_Tagged, frozen=True):
    row: Row | None  # None for insurance
    column: Column
    legal: tuple[Move, ...]
    made: Move | None  # None: the player left, and forfeited the round
    right: Move


class SideStakes(_Tagged, frozen=True):
    bet: SideBet


class SideNet(_Tagged, frozen=True):
    """What the side bets won, less what they lost."""


Item = CountingGain | ShortOfCash | Mistake | SideStakes | SideNet


class Entry(NamedTuple):
    """An amount to add to one item of the review."""

    item: Item
    times: int
    cents: float


class UnvaluedBet(_Tagged, frozen=True):
    cents: int
    seen: _ByValue  # how many of each value had been shown


class UnvaluedMove(_Tagged, frozen=True):
    """A move with all that judging it takes, so that no later change can alter its verdict."""

    hand: Hand
    dealer: Hand  # the face-up cards
    legal: tuple[Move, ...]
    hands: int
    seen: tuple[Card, ...]
    bet: int
    made: Move | None  # None: the player left
    staked: int  # what leaving forfeited
    system: str
    plays: tuple[IndexPlay, ...] | None  # the indices that excuse it; None: those that suit
    start_count: str = "auto"  # with the system, the player's settings for the count
    deck_estimate: str = "half"
    rounding: str = "floor"

    def __post_init__(self) -> None:
        held = [*self.hand.cards, *self.dealer.cards]
        are_cards = {*held, *self.seen}.issubset(DECK) and self.dealer.cards
        if not are_cards or (self.seen and Counter(held) - Counter(self.seen)):
            raise ValueError(self)
        if len(self.hand.cards) < 2 or self.hand.is_bust or self.made not in (*self.legal, None):
            raise ValueError(self)


class OldCount(Struct, frozen=True):
    """A counter's settings and true count, as format 1 saved them."""

    system: str
    indices: str
    true: int


class OldDecision(Struct, frozen=True, array_like=True):
    """A decision as format 1 saved it: without its suits, and with the move made."""

    values: tuple[int, ...]
    split: bool
    upcard: int
    hands: int
    legal: tuple[Move, ...]
    move: Move | None
    # What the player went by, if not the chart: a count, or how many of each value they had seen.
    basis: OldCount | list[int] | None = None

    def __post_init__(self) -> None:
        is_hand = len(self.values) >= 2 and sum(self.values) <= 21
        if not is_hand or not {self.upcard, *self.values}.issubset(VALUES):
            raise ValueError(self)


class OldDecisionTally(NamedTuple):
    """How often one of format 1's decisions was made, and the cents that were bet on it in all."""

    situation: OldDecision
    times: int
    bets: float


class Valuation(NamedTuple):
    """A round that has just ended: what could be valued at once, and what has to wait."""

    entries: list[Entry]
    waiting: list[UnvaluedBet | UnvaluedMove]
