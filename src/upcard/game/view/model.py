"""What the player may see: plain data, never the hole card or the shoe.

The terminal, the browser and the vintage screens draw it, and decide nothing.
"""

from typing import Literal, Self

from msgspec import Struct

from upcard.engine import DECK, Card, Move
from upcard.engine.money import format_money

# broke: too little for the least bet. bank_broken: the player has won the game.
# Both wait for a new stake. elsewhere: another program holds the open round.
Stage = Literal["betting", "playing", "broke", "bank_broken", "elsewhere"]
Verdict = Literal["win", "push", "lose"]
EventKind = Literal[
    "shuffle", "bet", "player_card", "dealer_card", "move", "peek", "reveal", "side", "result"
]

_WIDEST = 18


class Amount(Struct, frozen=True):
    cents: int
    text: str  # shortened when it is huge

    @classmethod
    def of(cls, cents: int, *, signed: bool = False) -> "Amount":
        return cls(cents, format_money(cents, signed=signed, width=_WIDEST))


class Chip(Amount, frozen=True):
    label: str  # as it is stamped: "25", "1K"
    colour: str


class Stake(Amount, frozen=True):
    """An amount that lies on the felt."""

    typed: str  # exact, as a field shows it: "1,500"
    chips: tuple[Chip, ...]  # a picture of it, from the bottom up


class HandView(Struct, frozen=True):
    cards: tuple[Card | None, ...] = ()  # None is face down
    total: int = 0  # of the face-up cards
    words: str = ""  # "soft 16", "blackjack", "24, bust"
    stake: Stake | None = None  # the player's money; another player's has chips but no text
    doubled: bool = False
    active: bool = False
    verdict: Verdict | None = None
    result: str = ""  # "Win +$10"
    free: int = 0  # stakes that the house has put up, each shown as a token


class SideView(Struct, frozen=True):
    """A side bet that has been made."""

    name: str
    title: str
    stake: Stake
    verdict: Verdict | None = None
    result: str = ""  # "Flush +$25"
    net: int = 0  # cents, once it has a verdict


class SpotView(Struct, frozen=True):
    seat: int  # 1 to 7. Seat 1 is dealt first, and lies at the right of the screen.
    own: bool
    name: str  # "You", "Seat 3"
    hands: tuple[HandView, ...]
    insurance: Stake | None = None
    sides: tuple[SideView, ...] = ()


class Tray(Struct, frozen=True):
    """How far the deal has gone, in cards and then as shares of a full shoe."""

    size: int
    left: int
    discarded: int
    cut: int  # dealt cards that bring a shuffle; 0 is every round
    shuffle_next: bool
    remaining: float = 1  # in the shoe
    dealt: float = 0  # in the discard tray
    cut_at: float = 0  # in front of the cut card; 0 once that is out
    one_deck: float = 1
    left_text: str = ""
    discarded_text: str = ""

    @classmethod
    def of(
        cls,
        size: int,
        left: int,
        discarded: int,
        cut: int,
        shuffle_next: bool,
        deck: int = len(DECK),
    ) -> Self:
        ahead = max(cut - (size - left), 0)
        return cls(
            *(size, left, discarded, cut, shuffle_next),
            *(left / size, discarded / size, ahead / size, deck / size),
            "Shuffle next" if shuffle_next else f"{left} left",
            f"{discarded} played",
        )


class Felt(Struct, frozen=True):
    """The table at one instant."""

    dealer: HandView = HandView()
    cash: Amount | None = None  # None at a table without money
    spots: tuple[SpotView, ...] = ()  # those in play, in the order dealt
    tray: Tray | None = None  # None with infinite decks

    @property
    def hands(self) -> tuple[HandView, ...]:
        """The player's own."""
        return tuple(hand for spot in self.spots if spot.own for hand in spot.hands)


class Event(Struct, frozen=True):
    """One beat of the deal. To animate a move, show each event's felt for its seconds."""

    kind: EventKind
    text: str
    felt: Felt
    seconds: float = 0
    seat: int | None = None  # whose card or move it is; None is the dealer
    hand: int = 0  # within that seat's spot
    own: bool = False


class Offer(Struct, frozen=True):
    move: Move
    key: str
    label: str


class Limits(Struct, frozen=True):
    """What may be bet on a spot now."""

    least: Amount
    most: Amount
    again: Stake  # what Enter bets on the first spot
    chips: tuple[Chip, ...]
    bets: tuple[Stake, ...]  # what it bets on each


class SideOffer(Struct, frozen=True):
    """A side bet that the table offers."""

    name: str
    title: str
    about: str
    pays: tuple[tuple[str, str], ...]  # "Flush", "5 to 1"
    least: Amount
    most: Amount
    again: Stake | None  # what Enter bets


class Company(Struct, frozen=True):
    """Who sits where in the next round."""

    others: int
    spots: int
    seat: int | None  # as asked for; None is last
    seats: tuple[int, ...]  # the player's
    other_seats: tuple[int, ...]
    words: str


class Result(Struct, frozen=True):
    verdict: Verdict
    net: Amount
    headline: str  # "You win $15"
    reason: str  # "Your 20 beats the dealer's 18."
    forfeited: bool = False
    watched: bool = False  # the player sat this round out
    sides: tuple[str, ...] = ()  # side bets won


class View(Struct, frozen=True):
    step: int
    stage: Stage
    felt: Felt
    prompt: str
    lines: tuple[str, ...]  # the peek, insurance and side bets, explained
    offers: tuple[Offer, ...]
    bet: Amount | None  # of the round on the felt, on the first spot
    limits: Limits | None  # while betting, at a table with money
    result: Result | None  # of the round on the felt, once it is over
    played: int
    leaving_forfeits: bool  # right now: warn before leaving
    printed: tuple[str, ...]  # the felt's lines, for the round that lies on it
    small_print: tuple[str, ...]  # and its bonuses and rarer rules
    rules: tuple[str, ...]  # the same round's rules, in sentences
    company: Company
    can_watch: bool
    side_bets: tuple[SideOffer, ...]
    empty: Felt  # the next round's spots, with the last bets on them
    beat: float  # seconds for a card to slide
    events: tuple[Event, ...] = ()  # what led here from the last View
