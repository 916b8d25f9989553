"""Refusals, and the wording that they share."""

import re
from collections.abc import Iterable
from difflib import get_close_matches


class UpcardError(Exception):
    """Something a user can put right. The message names the cause and the way out."""

    def __str__(self) -> str:
        return printable(super().__str__())  # it may hold a file's name


class BadInput(UpcardError, ValueError):
    """What was typed or written cannot be used. Nothing has changed."""


def printable(text: str) -> str:
    """With escapes for control characters, and for the bytes of a file's name that are not text."""
    return re.sub("[\x00-\x1f\x7f-\x9f\ud800-\udfff]", lambda odd: ascii(odd[0])[1:-1], text)


def quoted(typed: object) -> str:
    """Users' text, made short and free of control characters, for a message."""
    text = str(typed)
    return repr(text if len(text) <= 40 else text[:39] + "…")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def all_of(items: Iterable[object]) -> str:
    """`1, 2 and 3`."""
    *first, last = map(str, items)
    return f"{', '.join(first)} and {last}" if first else last


def one_of(choices: Iterable[object]) -> str:
    *others, last = map(str, choices)
    return f"{', '.join(others)} or {last}" if others else last


def way_out(typed: str, choices: Iterable[str]) -> str:
    """The nearest valid choice, or all of them when none is near."""
    choices = list(choices)
    near = get_close_matches(typed[:40].lower(), choices, n=1)
    return f"Did you mean {near[0]}?" if near else f"Choose {one_of(choices)}."
