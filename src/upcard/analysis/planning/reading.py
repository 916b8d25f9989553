"""Reading a plan's hours, risk, dollars, bets and other values as people type them."""

import re
from collections.abc import Iterable, Mapping
from math import ceil
from typing import Any, NamedTuple

from upcard.analysis.planning.progressions import PROGRESSIONS
from upcard.counting.files.ramps import lowest_count
from upcard.counting.indices import names_i18
from upcard.engine import BadInput
from upcard.engine.errors import quoted, way_out
from upcard.engine.money import DOLLAR
from upcard.engine.side_bets import side_bet_name
from upcard.sheets.numbers import parse_number, split_spots
from upcard.sheets.reading import Source, entries_in
from upcard.sim import options
from upcard.sim.money import bet_limits, limits_in_words, money
from upcard.tables import Table

MAX_DOLLARS = 10**9
MAX_HOURS = 10_000
MAX_STEPS = 20

Pairs = str | Mapping[Any, Any] | Iterable[Any]


class Bet(NamedTuple):
    """The bet from this count up. The first bet of a schedule holds below its count too."""

    count: int  # type: ignore[assignment]
    dollars: float  # on each spot; 0 sits out
    spots: int = 1


def read_dollars(typed: options.Number, name: str) -> float:
    return round(options.read_dollars(typed, name, MAX_DOLLARS), 2)


def read_hours(typed: options.Number) -> float:
    """Reads `4`, `2.5h`, `2:30` or `90 min`."""
    text = re.sub(r" ?(h|hrs?|hours?)$", "", str(typed).strip().lower())
    if clock := re.fullmatch(r"(\d{1,5}) ?[:h] ?([0-5]\d)", text):
        hours = int(clock[1]) + int(clock[2]) / 60
    elif minutes := re.fullmatch(r"(\d{1,6}) ?m(?:ins?|inutes)?", text):
        hours = int(minutes[1]) / 60
    else:
        hours = _read_number(text, "a number of hours")
    if not 0 < hours <= MAX_HOURS:
        raise BadInput(
            f"The hours cannot be {quoted(typed)}. Use more than 0, up to {MAX_HOURS:,}."
        )
    return hours


def read_risk(typed: options.Number) -> float:
    """Reads `5%` or `0.05`. A bare number over 1 can only be a percentage."""
    text = str(typed).strip()
    risk = _read_number(text.removesuffix("%"), "a risk")
    if text.endswith("%") or risk > 1:
        risk /= 100
    elif risk == 1:
        raise BadInput("A risk of 1 could be 1% or 100%. Write the percent sign.")
    if not 0 < risk < 1:
        raise BadInput(f"The risk cannot be {quoted(typed)}. Use between 0% and 100%, like 5%.")
    return risk


def read_progression(typed: str) -> str:
    name = re.sub(r"\W", "", str(typed).lower())
    if name not in PROGRESSIONS:
        raise BadInput(f"There is no progression {quoted(typed)}. {way_out(name, PROGRESSIONS)}")
    return name


def read_indices(typed: Source) -> Source | None:
    """Reads "auto", "i18" or "none" in any spelling. A file or plays pass through as they are."""
    name = typed.strip().lower() if isinstance(typed, str) else ""
    if name == "none":
        return None
    if names_i18(name):
        return "i18"
    return "auto" if name == "auto" else typed


def read_steps(typed: options.Number) -> int:
    return options.whole_number(typed, "steps", 1, MAX_STEPS, "5")


def read_chip(typed: options.Number, table: Table) -> float:
    chip, house = read_dollars(typed, "chip"), table.house
    if house.whole_dollar_bets and chip % 1:
        raise BadInput(f"Bets at {table.title} are whole dollars, so the chip must be too.")
    cents, (_, most) = round(chip * DOLLAR), bet_limits(house)
    if ceil(house.min_bet / cents) * cents > most * DOLLAR:
        raise BadInput(
            f"No bet in chips of {money(chip)} is within the limits at {table.title}, "
            f"{limits_in_words(house)}."
        )
    return chip


def read_bets(typed: Pairs, spots: int = 1) -> list[Bet]:
    """Reads `0:25,2:2x100` in any order, a dict, or a plan's own `bets`.

    Counts are written as in a ramp. A bet that does not name its spots is made on `spots`.
    """
    entries: Iterable[Any]
    if isinstance(typed, str):
        # In 4:1,000 the comma is part of the amount, for no count ends without a colon.
        text = re.sub(r",(?=\d{3}(?![\d\s]*[:=]))", "", typed)
        entries = (entry.split(":") for entry in entries_in(text))
    else:
        entries = typed.items() if isinstance(typed, Mapping) else typed
    bets: dict[int, Bet] = {}
    for entry in entries:
        bet = entry if isinstance(entry, Bet) else _read_bet(entry, spots)
        if bets.setdefault(bet.count, bet) != bet:
            raise BadInput(f"The count {entry[0]} already has another bet. Keep one.")
    if not any(bet.dollars for bet in bets.values()):
        raise BadInput('The bets must have one over $0, like "0:25,2:100".')
    return sorted(bets.values())


def _read_bet(entry: Any, spots: int) -> Bet:
    if not isinstance(entry, list | tuple) or len(entry) != 2:
        raise BadInput(
            'Write the bets as count:dollars, with commas between: "0:25,2:100". Two spots of '
            "$100 are 2:2x100."
        )
    count, amount = lowest_count(str(entry[0])), entry[1]
    if isinstance(amount, str):
        own_spots, amount = split_spots(amount)
        spots = own_spots or spots
    if re.fullmatch(r"\$?0+(\.0*)?", str(amount)):
        return Bet(count, 0.0, spots)
    return Bet(count, read_dollars(amount, f"bet at a count of {entry[0]}"), spots)


def read_sides(typed: Pairs) -> dict[str, float]:
    """Reads `21+3=5`, several of those, or a dict, as the dollars on each side bet."""
    if isinstance(typed, Mapping):
        entries = [f"{name}={dollars}" for name, dollars in typed.items()]
    else:
        text = typed if isinstance(typed, str) else ";".join(map(str, typed))
        entries = re.split(r";|,(?!\d{3}\b)", text)
    stakes: dict[str, float] = {}
    for entry in filter(str.strip, entries):
        typed_name, _, amount = entry.replace(":", "=").partition("=")
        if not amount.strip():
            raise BadInput(f"Write a side bet with its dollars, like 21+3=5, not {quoted(entry)}.")
        name = side_bet_name(typed_name)
        if name in stakes:
            raise BadInput(f"The side bet {name} is given twice. Keep one.")
        stakes[name] = read_dollars(amount, f"bet on {name}")
    return stakes


def _read_number(text: str, what: str) -> float:
    """Reads a number. A comma before three digits is for thousands, and any other is the point."""
    without_thousands = re.sub(r"(?<=\d)(?<!\b0),(?=\d{3}\b)", "", text)
    return float(parse_number(without_thousands.replace(",", "."), what))
