"""The numbers that counters write: tags, counts, and counts with a side, such as `4+`."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

from upcard.engine import BadInput
from upcard.engine.errors import quoted
from upcard.sheets.cells import refusal, tidy, without_remark

MAX_COUNT = 99

Side = Literal["", ">=", "<=", ">", "<"]

_NUMBER = re.compile(
    r"[+-]?((\d{1,9}(\.\d{0,20})?|\.\d{1,20})(e[+-]?0?\d)?|\d{1,9}/[1-9]\d{0,8})", re.ASCII
)
_FILLER = re.compile(r"\b(true|running|counts?|tc|rc|at|when|if|is|of|any|all)(?![a-z])|[@_()]")
_COUNT_WORDS = {
    r"\bzero\b": "0",
    r"^ *minus ?(?=\d)": "-",
    r"^ *negatives? *$": "<0",
    r"^ *positives? *$": ">0",
    r"^ *always *$": f">={-MAX_COUNT}",
    r"^ *never *$": f">={MAX_COUNT}",
}
_BOUND = re.compile(r"(?P<before>[^\d+-]*)(?P<count>[+-]? ?\d[\d.,]*)(?P<after>\D*)")
_OR = "(equal to |equals? )?(or|and|&) ?"
_SIDES: dict[Side, str] = {
    "": "|=",
    ">=": rf">=|=>|≥|gt?e|\+|↑|from|least|up|plus|{_OR}(more|higher|above|over|up|greater|better)"
    r"|(greater|more) than or equal( to)?",
    "<=": rf"<=|=<|≤|lt?e|-|↓|up to|most|{_OR}(less|lower|below|under|down|worse|negative)"
    r"|less than or equal( to)?",
    ">": ">|gt|above|over|(more|greater|higher) than",
    "<": "<|lt|below|under|(less|lower) than",
}
_SPOTS = re.compile(
    r"(?i)^(\d{1,3}) ?[x×] ?(?=[\d$.])(?!\d+ (?:hand|spot|box))"
    r"|(?:[x×,(]|on|at)? ?\b(\d{1,3}) ?(?:hands?|spots?|box(?:es)?)\b\)? ?(?:[x×]|of|at)?"
)


class Bound(NamedTuple):
    """A count, and the side of it that is meant: `>=`, `<=`, or nothing if that is not said."""

    count: int  # type: ignore[assignment]
    side: Side


def number_in(text: str) -> Fraction | None:
    """The exact value of `2`, `+1.5`, `−.5`, `0,5`, `1½` or `1/2`."""
    plain = re.sub(r"(?<=[+-]) ", "", tidy(text).lower())
    plain = re.sub(r"^([+-]?\d+),(\d{1,2}|\d\d0)$", r"\1.\2", plain)
    return Fraction(plain) if _NUMBER.fullmatch(plain) else None


def parse_number(text: str, what: str) -> Fraction:
    if (number := number_in(text)) is None:
        raise refusal(text, what, "Write a number, like 2 or -1.")
    return number


def parse_count(text: str) -> int:
    count = parse_number(text, "a count")
    if count.denominator > 1 or abs(count) > MAX_COUNT:
        raise BadInput(
            f"{quoted(text)} is not a count. Write a whole number from -{MAX_COUNT} to {MAX_COUNT}."
        )
    return int(count)


def parse_bound(text: str) -> Bound:
    """Reads `3`, `3+`, `-1-`, `at or above 3`, `<0`, `TC 2 or less` or `+4 (H17)`."""
    if not (found := _count_and_side(text)):
        raise refusal(text, "a count", "Write it like 2, 4+ or <=-1.")
    count, side = parse_count(found[0]), found[1]
    if side == ">":
        return Bound(parse_count(str(count + 1)), ">=")
    if side == "<":
        return Bound(parse_count(str(count - 1)), "<=")
    return Bound(count, side)


def is_bound(text: str) -> bool:
    """Whether the text has the shape of a count, even one that is refused, such as `1.5+`."""
    return _count_and_side(text) is not None


def side_in(text: str) -> Side | None:
    """The side of a count that words such as `or more` mean, or None if they mean none."""
    plain = " ".join(_FILLER.sub(" ", text.lower()).split())
    return next((side for side, words in _SIDES.items() if re.fullmatch(words, plain)), None)


def split_spots(bet: str) -> tuple[int | None, str]:
    """The spots and the bet on each, for `2x4`, `2 hands of 4` or `4 (2 spots)`; None if unsaid."""
    if found := _SPOTS.search(bet):
        return int(found[1] or found[2]), _SPOTS.sub("", bet, count=1).strip()
    return None, bet


def signed(number: Fraction | int) -> str:
    """The number as a count is written: `+3`, `0` or `-1.5`."""
    return f"{float(number):+g}" if number else "0"


@lru_cache(1024)
def _count_and_side(text: str) -> tuple[str, Side] | None:
    if text.startswith("("):  # an accountant's (2) is negative
        return None
    for reading in (tidy(text), without_remark(tidy(text))):
        plain = _FILLER.sub(" ", reading.lower())
        for words, meaning in _COUNT_WORDS.items():
            plain = re.sub(words, meaning, plain)
        if found := _BOUND.fullmatch(plain):
            before, after = side_in(found["before"]), side_in(found["after"])
            if (
                before is not None
                and after is not None
                and ("" in (before, after) or before == after)
            ):
                return found["count"], before or after
    return None
