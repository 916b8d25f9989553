"""What a drill shows, and what it says of an answer."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct

from upcard.engine import Card, Move
from upcard.game.coach.advice import Decision
from upcard.game.coach.reasons import matchup
from upcard.game.view import words
from upcard.game.view.model import Felt, Tray
from upcard.sheets.numbers import parse_number


class Choice(Struct, frozen=True):
    key: str
    label: str
    move: Move | None = None  # if the choice is one


class Picture(Struct, frozen=True):
    name: str  # which the front end has a drawing for
    words: str  # what it shows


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
    picture: Picture | None = None
    choices: tuple[Choice, ...] = ()  # answer with a key; with none, a number is typed
    score: str = ""
    can_restart: bool = False  # a check-out is under way, and the player may give it up


class Mark(Struct, frozen=True):
    """What is said of an answer, and what comes next."""

    right: bool
    text: str
    felt: Felt | None = None  # what came of the move
    ends: bool = False  # the drill is over
    sit_at: str = ""  # the table to go to when it ends; with none, go back to the menu
    next_drill: str = ""  # or the drill that it leads on to
    picture: Picture | None = None  # in place of the question's
    stays: bool = False  # even if right, it is to be read before the next question comes
    asks_again: bool = False  # the same question comes next
    score: str = ""


class Posed(NamedTuple):
    """A question with its marker, which takes a choice's key or the text typed."""

    question: Question
    mark: Callable[[str], Mark]


def ask_number(
    question: Question, is_right: Callable[[Fraction], bool], said: str, felt: Felt | None = None
) -> Posed:
    """A question that is answered with a number. `said` is the answer and its working."""
    return Posed(question, lambda text: Mark(is_right(parse_number(text, "a number")), said, felt))


def ask_move(question: Question, right: Move, said: str) -> Posed:
    """A question that is answered with the key of a move."""
    return Posed(question, lambda key: Mark(move_for(key) is right, said))


def move_question(decision: Decision, felt: Felt, *, lead: str = "", note: str = "") -> Question:
    """Asks for the move to make, with a choice for each. The prompt begins with the `lead`."""
    observation = decision.observation
    hand, spot = observation.hand, matchup(observation)
    you = "You"
    if hand.doubled:
        you = "You doubled, and"
    elif hand.free_split:
        you = "On a free hand, you"
    ask = "Insurance?" if Move.INSURE in observation.legal_moves else "Your move?"
    prompt = f"{lead} {you} have {spot}. {ask}".strip()
    return Question(prompt=prompt, note=note, felt=felt, choices=move_choices(decision))


def move_choices(decision: Decision) -> tuple[Choice, ...]:
    return tuple(
        Choice(words.offer(move).key, decision.label(move), move)
        for move in decision.observation.legal_moves
    )


def move_for(key: str) -> Move:
    """The move that a key stands for."""
    return next(move for move in Move if words.offer(move).key == key)
