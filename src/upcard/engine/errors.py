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
    """The text with control characters, and bytes of a file's name that are not text, escaped."""
    return re.sub("[\x00-\x1f\x7f-\x9f\ud800-\udfff]", lambda odd: ascii(odd[0])[1:-1], text)


def quoted(typed: object) -> str:
    """Users' text, made short and free of control characters, for a message."""
    text = str(typed)
    return repr(text if len(text) <= 40 else text[:39] + "…")


def counted(number: float, noun: str) -> str:
    """A number with its noun: `1 deck`, `6 decks`, `7.5 hours`."""
    written = f"{round(number, 2):,}".removesuffix(".0")
    return f"1 {noun}" if written == "1" else f"{written} {noun}s"


def all_of(items: Iterable[object]) -> str:
    """The items as a phrase: `1, 2 and 3`."""
    *first, last = map(str, items)
    return f"{', '.join(first)} and {last}" if first else last


def one_of(choices: Iterable[object]) -> str:
    """The choices as a phrase: `1, 2 or 3`."""
    *others, last = map(str, choices)
    return f"{', '.join(others)} or {last}" if others else last


def way_out(typed: str, choices: Iterable[str], otherwise: str = "") -> str:
    """Suggest the nearest valid choice. If none is near, say `otherwise`, or list them all."""
    choices = list(choices)
    if near := get_close_matches(typed[:40].lower(), choices, n=1):
        return f"Did you mean {near[0]}?"
    return otherwise or f"Choose {one_of(choices)}."
