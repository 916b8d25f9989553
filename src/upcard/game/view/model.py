"""What the player may see: plain data, never the hole card or the shoe.

The terminal, the browser and the vintage screens draw it, and decide nothing.
"""

from typing import Literal

from msgspec import Struct

from upcard.engine import Card, Move
from upcard.engine.money import format_money

# broke: too little for the least bet. bank_broken: the player has won the game.
# Both wait for a new stake. elsewhere: another program holds the open round.
Stage = Literal["betting", "playing", "broke", "bank_broken", "elsewhere"]
Verdict = Literal["win", "push", "lose"]
EventKind = Literal[
    "shuffle", "bet", "player_card", "dealer_card", "move", "peek", "reveal", "result"
]

_WIDEST = 18


class Amount(Struct, frozen=True):
    cents: int
    text: str  # shortened when it is huge

    @classmethod
    def of(cls, cents: int, *, signed: bool = False) -> "Amount":
        return cls(cents, format_money(cents, signed=signed, width=_WIDEST))


class HandView(Struct, frozen=True):
    cards: tuple[Card | None, ...] = ()  # None is face down
    total: int = 0  # of the face-up cards
    words: str = ""  # "soft 16", "blackjack", "24, bust"
    stake: Amount | None = None
    doubled: bool = False
    active: bool = False
    verdict: Verdict | None = None
    result: str = ""  # "Win +$10"


class Felt(Struct, frozen=True):
    """The table at one instant."""

    dealer: HandView = HandView()
    hands: tuple[HandView, ...] = ()
    insurance: Amount | None = None
    cash: Amount | None = None  # None at a table without money


class Event(Struct, frozen=True):
    """One beat of the deal. To animate a move, show each event's felt in turn."""

    kind: EventKind
    text: str
    felt: Felt


class Offer(Struct, frozen=True):
    move: Move
    key: str
    label: str


class Limits(Struct, frozen=True):
    """What may be bet now."""

    least: Amount
    most: Amount
    again: Amount  # what Enter bets
    chips: tuple[Amount, ...]


class Result(Struct, frozen=True):
    verdict: Verdict
    net: Amount
    headline: str  # "You win $15"
    reason: str  # "Your 20 beats the dealer's 18."
    forfeited: bool = False


class Tray(Struct, frozen=True):
    """How far the deal has gone, in cards."""

    size: int
    left: int
    discarded: int
    cut: int  # dealt cards that bring a shuffle; 0 is every round
    shuffle_next: bool


class View(Struct, frozen=True):
    step: int
    stage: Stage
    felt: Felt
    prompt: str
    lines: tuple[str, ...]  # the peek and insurance, explained
    offers: tuple[Offer, ...]
    bet: Amount | None  # of the round on the felt
    limits: Limits | None  # while betting, at a table with money
    result: Result | None  # of the round on the felt, once it is over
    tray: Tray | None  # None with infinite decks
    played: int
    leaving_forfeits: bool  # right now: warn before leaving
    events: tuple[Event, ...] = ()  # what led here from the last View
