"""The numbers that counters write: tags, counts and units."""

import re
from fractions import Fraction

from upcard.engine import BadInput
from upcard.engine.errors import quoted
from upcard.tables.sheet import tidy

MAX_COUNT = 99
MAX_TEXT = 4000

_NUMBER = re.compile(
    r"[+-]?((\d{1,9}(\.\d{0,9})?|\.\d{1,9})(e[+-]?0?\d)?|\d{1,9}/[1-9]\d{0,8})", re.ASCII
)


def parse_number(text: str, what: str) -> Fraction:
    """Exactly: `2`, `+1.5`, `−.5` or `1/2`."""
    plain = re.sub(r"(?<=[+-]) ", "", tidy(text.replace("½", " ½")))
    plain = re.sub(r"(\d*) ?1⁄2", r"\1.5", plain)
    if not _NUMBER.fullmatch(plain):
        raise BadInput(f"{quoted(text)} is not {what}. Write a number, like 2 or -1.")
    return Fraction(plain)


def parse_count(text: str) -> int:
    count = parse_number(text, "a count")
    if count.denominator > 1 or abs(count) > MAX_COUNT:
        raise BadInput(
            f"{quoted(text)} is not a count. Write a whole number from -{MAX_COUNT} to {MAX_COUNT}."
        )
    return int(count)


def entries_in(text: str) -> list[str]:
    """The parts of a list such as `1:2, 2 = 4`, each without spaces and with a colon."""
    if len(text) > MAX_TEXT:
        raise BadInput(f"{quoted(text)} is too long: the limit is {MAX_TEXT} characters.")
    return re.findall(r"[^\s,;]+", re.sub(r" ?[:=] ?", ":", " ".join(text.split())))


def signed(number: Fraction | int) -> str:
    """`+3`, `0` or `-1.5`."""
    return f"{float(number):+g}" if number else "0"
