"""Hours, risks, dollars and a counter's own bets, as people type them."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from upcard.engine import BadInput
from upcard.engine.errors import quoted
from upcard.sheets.numbers import parse_count, parse_number
from upcard.sheets.reading import entries_in
from upcard.sim import options

MAX_DOLLARS = 10**9
MAX_HOURS = 10_000


class Bet(NamedTuple):
    """From this count up, on each spot. The first of a list holds below its count too."""

    count: int  # type: ignore[assignment]
    dollars: float  # 0 sits out


def read_dollars(typed: options.Number, name: str) -> float:
    dollars = round(options.read_dollars(typed, name), 2)
    if dollars > MAX_DOLLARS:
        raise BadInput(f"The {name} cannot be {quoted(typed)}. The limit is ${MAX_DOLLARS:,}.")
    return dollars


def read_hours(typed: options.Number) -> float:
    """From `4`, `2.5h`, `2:30` or `90 min`."""
    text = re.sub(r" ?(h|hrs?|hours?)$", "", str(typed).strip().lower())
    if clock := re.fullmatch(r"(?:(\d{1,5}) ?[:h] ?([0-5]\d)|(\d{1,6}) ?m(?:ins?|inutes)?)", text):
        hours = int(clock[1] or 0) + int(clock[2] or clock[3]) / 60
    else:
        hours = _number(text, "a number of hours")
    if not 0 < hours <= MAX_HOURS:
        raise BadInput(
            f"The hours cannot be {quoted(typed)}. Use more than 0, up to {MAX_HOURS:,}."
        )
    return hours


def read_risk(typed: options.Number) -> float:
    """From `5%` or `0.05`. A bare number over 1 can only be a percentage."""
    text = str(typed).strip()
    risk = _number(text.removesuffix("%"), "a risk")
    if risk == 1 and not text.endswith("%"):
        raise BadInput("A risk of 1 could be 1% or 100%. Write the percent sign.")
    risk /= 100 if text.endswith("%") or risk > 1 else 1
    if not 0 < risk < 1:
        raise BadInput(f"The risk cannot be {quoted(typed)}. Use between 0% and 100%, like 5%.")
    return risk


def read_bets(typed: str | Mapping[Any, Any] | Iterable[tuple[Any, Any]]) -> list[Bet]:
    """From `0:25,2:100`, in any order, or from a dict or pairs."""
    if isinstance(typed, str):
        # In 4:1,000 the comma is part of the amount, for no count ends without a colon.
        entries = entries_in(re.sub(r",(?=\d{3}(?![\d\s]*[:=]))", "", typed))
        pairs = [entry.split(":") for entry in entries]
    else:
        pairs = [[*pair] for pair in (typed.items() if isinstance(typed, Mapping) else typed)]
    bets: dict[int, float] = {}
    for pair in pairs:
        if len(pair) != 2:
            raise BadInput('Write the bets as count:dollars, with commas between: "0:25,2:100".')
        count, amount = parse_count(str(pair[0]).removesuffix("+")), pair[1]
        sits_out = re.fullmatch(r"\$?0+(\.0*)?", str(amount))
        dollars = 0.0 if sits_out else read_dollars(amount, f"bet at a count of {count}")
        if bets.setdefault(count, dollars) != dollars:
            raise BadInput(f"The count {count} has two bets. Keep one.")
    if not any(bets.values()):
        raise BadInput('The bets must have one over $0, like "0:25,2:100".')
    return [Bet(*bet) for bet in sorted(bets.items())]


def _number(text: str, what: str) -> float:
    """A comma stands for thousands before three digits, and otherwise for the point."""
    return float(parse_number(re.sub(r",(?=\d{3}\b)", "", text).replace(",", "."), what))
