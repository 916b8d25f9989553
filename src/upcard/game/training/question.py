"""What a drill shows, and what it says of an answer."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct

from upcard.engine import Card, Move
from upcard.game.coach.advice import label_of
from upcard.game.view import words
from upcard.game.view.model import Felt, Tray
from upcard.sheets.numbers import parse_number
from upcard.strategy.player import Observation


class Choice(Struct, frozen=True):
    key: str
    label: str


class Question(Struct, frozen=True, kw_only=True):
    number: int = 0  # the answer names it, so that one question takes one answer
    prompt: str
    note: str = ""
    felt: Felt | None = None
    seconds_shown: float = 0  # 0: the felt stays. Otherwise hide it after this long, then ask.
    cards: tuple[Card, ...] = ()
    cards_at_once: int = 1
    seconds_a_card: float = 0  # 0: the cards stay. Otherwise show each for this long, then ask.
    against_clock: bool = False  # a key shows the next card; answer with the time taken
    tray: Tray | None = None  # picture its `discarded` cards, and print no number
    choices: tuple[Choice, ...] = ()  # answer with a key; with none, a number is typed
    score: str = ""


class Mark(Struct, frozen=True):
    right: bool
    text: str
    felt: Felt | None = None  # what came of the move
    ends: bool = False  # the drill is over: go back to the menu,
    sit_at: str = ""  # or to this table
    score: str = ""


class Posed(NamedTuple):
    """A question with its marker, which takes a choice's key or the text typed."""

    question: Question
    mark: Callable[[str], Mark]


def typed(
    question: Question, is_right: Callable[[Fraction], bool], said: str, felt: Felt | None = None
) -> Posed:
    """A question that is answered with a number."""
    return Posed(question, lambda text: Mark(is_right(parse_number(text, "a number")), said, felt))


def move_choices(decision: Observation) -> tuple[Choice, ...]:
    moves = decision.legal_moves
    return tuple(Choice(words.offer(move).key, label_of(decision, move)) for move in moves)


def move_for(key: str) -> Move:
    return next(move for move in Move if words.offer(move).key == key)
