"""The numbers that counters write: tags, counts, and counts with a side, such as `4+`."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from upcard.sheets.cells import readings, refusal, tidy

MAX_COUNT = 99

Side = Literal["", ">=", "<=", ">", "<"]

_DECIMAL = r"([0-9]{1,9}(\.[0-9]{0,20})?|\.[0-9]{1,20})(e[+-]?0?[0-9])?"  # 2, .5 or 1e3
_NUMBER = re.compile(rf"[+-]?({_DECIMAL}|[0-9]{{1,9}}/[1-9][0-9]{{0,8}})")  # or 3/2
_FILLER = re.compile(r"\b(true|running|counts?|[tr]c|index|at|when|if|is|of|any)(?![a-z])|[@_()]")
_COUNT_WORDS = {
    r"\bzero\b": "0",
    r"^ *minus ?(?=\d)": "-",
    r"^ *negatives? *$": "<0",
    r"^ *positives? *$": ">0",
    r"^ *always *$": f">={-MAX_COUNT}",
    r"^ *never *$": f">={MAX_COUNT}",
}
_BOUND = re.compile(r"(?P<before>[^\d+-]*)(?P<count>[+-]? ?\d[\d.,]*+)(?P<after>\D*)")
_OR = "(or|and|&) ?"
_SIDES: dict[Side, str] = {
    "": "|=",
    ">=": rf">=|=>|≥|gt?e|\+|↑|from|least|up|plus|{_OR}(more|higher|above|over|up|greater|better)",
    "<=": rf"<=|=<|≤|lt?e|-|↓|up to|most|{_OR}(less|lower|below|under|down|worse|negative)",
    ">": ">|gt|above|over|(more|greater|higher) than",
    "<": "<|lt|below|under|(less|lower) than",
}
# How many spots a bet is on: the `2x` of `2x4`, or else `2 hands of`, `on 2 boxes` or `(2 spots)`.
_SPOTS = re.compile(
    r"(?i)^(\d{1,3}) ?[x×] ?(?=[\d$.])(?!\d+ (?:hand|spot|box))"
    r"|(?:[x×,(]|on|at)? ?\b(\d{1,3}) ?(?:hands?|spots?|box(?:es)?)\b\)? ?(?:[x×]|of|at)?"
)


@lru_cache(2**15)
def number_in(text: str) -> Fraction | None:
    """The exact value of `2`, `+1.5`, `−.5`, `0,5`, `1½` or `1/2`."""
    plain = tidy(text).lower().replace("minus", "-").replace("plus", "+").replace("zero", "0")
    plain = re.sub(r"(?<=[+-]) ", "", plain)
    plain = re.sub(r"^([+-]?\d+),(\d{1,2}|\d\d0)$", r"\1.\2", plain)
    return Fraction(plain) if _NUMBER.fullmatch(plain) else None


def parse_number(text: str, what: str) -> Fraction:
    if (number := number_in(text)) is None:
        raise refusal(text, what, "Write it in figures, like 2 or 1.5.")
    return number


def parse_count(text: str) -> int:
    count = number_in(text)
    if count is None or count.denominator > 1 or abs(count) > MAX_COUNT:
        raise refusal(text, "a count", f"Write a whole number from -{MAX_COUNT} to {MAX_COUNT}.")
    return int(count)


def parse_bound(text: str) -> tuple[int, Side]:
    """The count, and its side (`>=`, `<=` or none), in `3`, `-1-`, `<0` or `at or above 3`."""
    if not (found := bound_in(text)):
        raise refusal(text, "a count", "Write it like 2, 4+ or <=-1.")
    count, side = parse_count(found[0]), found[1]
    if side == ">":
        return parse_count(str(count + 1)), ">="
    if side == "<":
        return parse_count(str(count - 1)), "<="
    return count, side


@lru_cache(2**15)
def side_in(text: str) -> Side | None:
    """The side of a count that words such as `or more` mean, or None if they mean none."""
    plain = " ".join(_FILLER.sub(" ", text.lower()).split())
    return next((side for side, words in _SIDES.items() if re.fullmatch(words, plain)), None)


def split_spots(bet: str) -> tuple[int | None, str]:
    """The spots and the bet on each, for `2x4`, `2 hands of 4` or `4 (2 spots)`; None if unsaid."""
    plain = bet
    for number, word in enumerate(("one", "two", "three"), 1):
        plain = re.sub(rf"(?i)\b{word}\b", str(number), plain)
    if found := _SPOTS.search(plain):
        return int(found[1] or found[2]), _SPOTS.sub("", plain, count=1).strip()
    return None, bet


def signed(number: Fraction | int) -> str:
    """The number as a count is written: `+3`, `0` or `-1.5`."""
    return f"{float(number):+g}" if number else "0"


@lru_cache(2**15)
def bound_in(text: str) -> tuple[str, Side] | None:
    """The count as written and its side, if the text has that shape, even as `1.5+` does."""
    if text.startswith("("):  # an accountant's (2) is negative
        return None
    for reading in readings(tidy(text)):
        plain = _FILLER.sub(" ", reading.lower())
        for words, meaning in _COUNT_WORDS.items():
            plain = re.sub(words, meaning, plain)
        if found := _BOUND.fullmatch(plain):
            before, after = side_in(found["before"]), side_in(found["after"])
            if before is not None and after is not None and after in ("", before or after):
                return found["count"], before or after
    return None
