"""What a drill shows, and what it says of an answer."""

from collections.abc import Callable, Iterable
from random import Random
from typing import NamedTuple

from msgspec import Struct

from upcard.engine import DECK, Card, Hand, Move, Round, Rules, Spot
from upcard.game.view import words
from upcard.game.view.felt import felt_of
from upcard.game.view.model import Felt, Tray


class Choice(Struct, frozen=True):
    key: str
    label: str


class Question(Struct, frozen=True, kw_only=True):
    number: int = 0  # the answer names it, so that one question takes one answer
    prompt: str
    note: str = ""
    felt: Felt | None = None
    cards: tuple[Card, ...] = ()
    seconds_a_card: float = 0  # 0: the cards stay. Otherwise show them one by one, then ask.
    tray: Tray | None = None  # picture its `discarded` cards, and print no number
    choices: tuple[Choice, ...] = ()  # answer with a key; with none, a number is typed
    score: str = ""


class Mark(Struct, frozen=True):
    right: bool
    text: str
    felt: Felt | None = None  # what came of the move, in the first lesson
    ends: bool = False  # the lesson is over: go back to the menu
    score: str = ""


class Posed(NamedTuple):
    """A question with its marker, which takes a choice's key or the text typed."""

    question: Question
    mark: Callable[[str], Mark]


def move_choices(moves: Iterable[Move]) -> tuple[Choice, ...]:
    return tuple(Choice(offer.key, offer.label) for offer in map(words.offer, moves))


def move_for(key: str) -> Move:
    return next(move for move in Move if words.offer(move).key == key)


def spot_felt(rules: Rules, hand: Hand, upcard: int, random: Random) -> Felt:
    """The hand and the upcard in real cards, no two alike."""
    deck = random.sample(DECK, len(DECK)) * len(hand.cards)

    def dressed(value: int) -> Card:
        return deck.pop(next(place for place, card in enumerate(deck) if card.value == value))

    dealer = (dressed(upcard),) * (1 if rules.hole_card == "none" else 2)
    cards = tuple(map(dressed, hand.values))
    return felt_of(Round(rules, spots=(Spot(hands=(Hand(cards),)),), dealer=Hand(dealer)), active=0)
