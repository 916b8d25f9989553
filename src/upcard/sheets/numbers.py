"""The numbers that counters write: tags, counts and units."""

import re
from fractions import Fraction
from typing import NamedTuple

from upcard.engine import BadInput
from upcard.engine.errors import quoted
from upcard.sheets.sheet import tidy

MAX_COUNT = 99
MAX_TEXT = 4000

_NUMBER = re.compile(
    r"[+-]?((\d{1,9}(\.\d{0,20})?|\.\d{1,20})(e[+-]?0?\d)?|\d{1,9}/[1-9]\d{0,8})", re.ASCII
)
_COUNT_WORDS = re.compile(r"\b(true|running|count|tc|rc|at|when|if|is|of)(?![a-z])|@")
_BOUND = re.compile(r"(?P<before>[^\d+-]*)(?P<count>[+-]? ?\d[\d.,]*)(?P<after>[^\d]*)")
# What stands before or after a count: which way it runs from there, and whether it starts beyond.
_DIRECTIONS = {
    r"|=": (0, 0),
    r">=|=>|≥|gt?e|\+|from|least|(or|and|&) ?(more|higher|above|over|up|greater)|up|plus|↑": (1, 0),
    r"<=|=<|≤|lt?e|-|up to|most|(or|and|&) ?(less|lower|below|under|down)|↓": (-1, 0),
    r">|gt|above|over|(more|greater) than": (1, 1),
    r"<|lt|below|under|less than": (-1, -1),
}


class Bound(NamedTuple):
    """A count, and the side of it that is meant: 1 is at or above, -1 at or below, 0 unsaid."""

    count: int  # type: ignore[assignment]
    side: int


def number_in(text: str) -> Fraction | None:
    """Exactly: `2`, `+1.5`, `−.5`, `0,5`, `1½` or `1/2`."""
    plain = re.sub(r"(?<=[+-]) ", "", tidy(text).lower())
    plain = re.sub(r"^([+-]?\d+),(\d{1,2}|\d\d0)$", r"\1.\2", plain)
    return Fraction(plain) if _NUMBER.fullmatch(plain) else None


def parse_number(text: str, what: str) -> Fraction:
    if (number := number_in(text)) is None:
        raise BadInput(f"{quoted(text)} is not {what}. Write a number, like 2 or -1.")
    return number


def parse_count(text: str) -> int:
    count = parse_number(text, "a count")
    if count.denominator > 1 or abs(count) > MAX_COUNT:
        raise BadInput(
            f"{quoted(text)} is not a count. Write a whole number from -{MAX_COUNT} to {MAX_COUNT}."
        )
    return int(count)


def parse_bound(text: str) -> Bound:
    """`3`, `3+`, `-1-`, `>= 3`, `<0` or `TC 2 or less`."""
    found = _BOUND.fullmatch(_COUNT_WORDS.sub(" ", tidy(text).lower()))
    if found and found["count"]:
        sides = {direction_in(found[part]) for part in ("before", "after")} - {(0, 0)} or {(0, 0)}
        if len(sides) == 1 and (direction := sides.pop()):
            return Bound(parse_count(str(parse_count(found["count"]) + direction[1])), direction[0])
    raise BadInput(f"{quoted(text)} is not a count. Write it like 2, 4+ or <=-1.")


def direction_in(text: str) -> tuple[int, int] | None:
    plain = " ".join(_COUNT_WORDS.sub(" ", text.lower().replace("_", " ")).split())
    return next((way for words, way in _DIRECTIONS.items() if re.fullmatch(words, plain)), None)


def entries_in(text: str) -> list[str]:
    """The parts of a list such as `1:2, 2 = 4`, each without spaces and with a colon."""
    if len(text) > MAX_TEXT:
        raise BadInput(f"{quoted(text)} is too long: the limit is {MAX_TEXT} characters.")
    return re.findall(r"[^\s,;]+", re.sub(r" ?(:|(?<![<>])=) ?", ":", " ".join(text.split())))


def signed(number: Fraction | int) -> str:
    """`+3`, `0` or `-1.5`."""
    return f"{float(number):+g}" if number else "0"
