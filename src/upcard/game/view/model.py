"""What the player may see: plain data, never the hole card or the shoe.

The terminal, the browser and the vintage screens draw it, and decide nothing.
"""

from typing import Literal, Self

from msgspec import Struct

from upcard.engine import DECK, Card, Move, Outcome
from upcard.engine.money import format_money

# broke: too little for the least bet. bank_broken: the player has won the game.
# Both wait for a new stake. elsewhere: another program holds the open round.
Stage = Literal["betting", "playing", "broke", "bank_broken", "elsewhere"]
Verdict = Literal["win", "push", "lose"]
EventKind = Literal[
    "shuffle",
    "bet",
    "player_card",
    "dealer_card",
    "move",
    "peek",
    "insurance",
    "reveal",
    "side",
    "result",
]

_WIDEST = 18  # characters in an amount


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
    stakes: int = 1  # 2 once it is doubled, and 4 or 8 where it may be doubled again
    active: bool = False
    free: int = 0  # stakes that the house has put up, each shown as a token
    is_soft: bool = False
    is_blackjack: bool = False
    # The rest are given once the hand is paid.
    verdict: Verdict | None = None
    outcome: Outcome | None = None
    result: str = ""  # "Win +$10"
    brief_result: str = ""  # "Win"
    net: Amount | None = None  # if the player won or lost money on it
    words_over_result: str = ""  # `words`, less what `result` says: "24" over "Bust -$10"


class SideView(Struct, frozen=True):
    """A side bet that has been made."""

    name: str
    title: str
    stake: Stake
    verdict: Verdict | None = None
    result: str = ""  # "Flush +$25"
    line: str = ""  # of the pay table, if it won: "Flush"
    net: Amount | None = None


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
        return cls(
            size,
            left,
            discarded,
            cut,
            shuffle_next,
            remaining=left / size,
            dealt=discarded / size,
            cut_at=max(cut - (size - left), 0) / size,
            one_deck=deck / size,
            left_text="Shuffle next" if shuffle_next else f"{left} left",
            discarded_text=f"{discarded} used",
        )


class Felt(Struct, frozen=True):
    """The table at one instant."""

    dealer: HandView = HandView()
    cash: Amount | None = None  # None at a table without money
    spots: tuple[SpotView, ...] = ()  # those in play, in the order dealt
    tray: Tray | None = None  # None with infinite decks

    @property
    def hands(self) -> tuple[HandView, ...]:
        """The player's own hands, in the order played."""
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
    """A move that the player may make now."""

    move: Move
    key: str
    label: str


class Limits(Struct, frozen=True):
    """What may be bet on a spot now."""

    least: Amount
    most: Amount
    chips: tuple[Chip, ...]


class Circle(Struct, frozen=True):
    """A place on the bet slip: one of the player's spots, or a side bet made at each of them."""

    name: str  # "spot 1", or the side bet's name
    title: str
    least: Amount
    most: Amount
    typed: str = ""  # as a field shows it
    stake: Stake | None = None  # None while it is empty, or what is typed is no amount


class Slip(Struct, frozen=True):
    """All that Deal will stake. It has no circles while no bet can be made."""

    felt: Felt  # the next round's spots, with these chips on them
    spots: tuple[Circle, ...] = ()
    sides: tuple[Circle, ...] = ()
    total: Amount | None = None
    words: str = ""  # "$10 and $10, with $100 on 21+3 at each spot: $220 in all"
    summary: str = ""  # "Side bets $200: $220 in all"; nothing for one bet alone


class SideOffer(Struct, frozen=True):
    """A side bet that the table offers."""

    name: str
    title: str
    about: str
    pays: tuple[tuple[str, str], ...]  # "Flush", "5 to 1"
    least: Amount
    most: Amount


class Company(Struct, frozen=True):
    """Who sits where in the next round."""

    others: int
    spots: int
    seats: tuple[int, ...]  # the player's
    other_seats: tuple[int, ...]
    words: str
    is_alone: bool  # one spot, and no other players


class Result(Struct, frozen=True):
    verdict: Verdict
    net: Amount
    headline: str  # "You win $15"
    reason: str  # "Your 20 beats the dealer's 18."
    forfeited: bool = False
    sides: tuple[str, ...] = ()  # the side bets won, or if there are many, the net of them all


class View(Struct, frozen=True, kw_only=True):
    """The table as it stands, and all that the player may do at it."""

    step: int  # it rises with each change, so an action can name the View that it answers
    stage: Stage
    felt: Felt
    prompt: str
    lines: tuple[str, ...] = ()  # the peek, insurance and side bets, explained
    offers: tuple[Offer, ...] = ()
    result: Result | None = None  # of the round on the felt, once it is over
    limits: Limits | None  # while betting, at a table with money
    slip: Slip  # with the last bets on it
    played: int
    leaving_forfeits: bool  # right now: warn before leaving
    printed: tuple[str, ...]  # the felt's lines, for the round that lies on it
    small_print: tuple[str, ...]  # that round's bonuses and rarer rules
    rules: tuple[str, ...]  # that round's rules, in sentences
    company: Company
    can_watch: bool
    side_bets: tuple[SideOffer, ...]
    beat: float  # seconds for a card to slide
    events: tuple[Event, ...] = ()  # what led here from the last View
