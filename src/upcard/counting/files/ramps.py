"""A ramp from a line of text, a file, a dict, a list, a data frame or a function."""

import re
from collections.abc import Callable
from fractions import Fraction
from itertools import groupby
from pathlib import Path

from upcard.counting.ramp import MAX_UNITS, Ramp, Step
from upcard.engine import BadInput
from upcard.engine.errors import quoted
from upcard.engine.spot import MAX_OWN_SPOTS
from upcard.sheets import numbers
from upcard.sheets.cells import DATE, split_remark, tidy
from upcard.sheets.lines import Line, Sheet
from upcard.sheets.lists import ListKind, Record, mostly, pair_records, record_a_line, records
from upcard.sheets.numbers import MAX_COUNT
from upcard.sheets.reading import Source, name_of, names_a_file, read_sheets_of, typed_sheet

RampLike = Ramp | Callable[[int], float | str] | Source

_LOOKS_LIKE_DOLLARS = 10  # as the least bet
_BETS = ("units", "bet", "money")  # the first of these columns is used
_MONEY = r"(?i)[$€£¥₹]|dollar|usd"
_COUNT_HEADING = r"count|\b[tr]c\b|true|index|^from$"
_SITS_OUT = re.compile(r"(?i)(sit|wong)[ -]?out|no bet|none|(don'?t|do not) (bet|play)")
_LEAVES = re.compile(r"(?i)leave\b")
_NAMES_SPOTS = re.compile(r"(?i)\b(hands|spots|boxes)\b|^[x×] ?\d$")
_MINIMUM = re.compile(r"(?i)(table )?min(imum|\.)?( bet)?")
_UNITS_WORD = re.compile(r"(?i)(?<=\d) ?(units?|u|[x×]( min(imum)?)?)( each)?$|^[x×]")  # 4x min
# Counts from one to another, such as `2-3` or `TC -1 to +1 (neutral)`.
_RANGE = re.compile(r"(?i)(?:[tr]c )?([+-]?\d+) ?(?:-|to|\.\.+) ?([+-]?\d+)(?: ?\(.*\))?")


def load_ramp(ramp: RampLike | None, sit_out_below: int | str | None = None) -> Ramp:
    """The ramp in a file, in text like `1:2,2:4`, in data, or given by a function of the count."""
    if ramp is None or (isinstance(ramp, str) and not names_a_file(ramp)):
        return parse_ramp(ramp or "", sit_out_below)
    if not isinstance(ramp, Ramp):
        ramp = Ramp.of(_steps_of_function(ramp) if callable(ramp) else _read_steps(ramp))
    if sit_out_below is None:
        return ramp
    return ramp._replace(sit_out_below=numbers.parse_count(str(sit_out_below)))


def parse_ramp(text: str, sit_out_below: int | str | None = None) -> Ramp:
    """The ramp in text such as `1:2,2:4,3:2x6`. No text is a flat bet. No file is opened."""
    return load_ramp(Ramp.of(_steps(_records(typed_sheet(text, "The ramp")))), sit_out_below)


def _steps_of_function(function: Callable[[int], float | str]) -> list[Step]:
    steps = []
    for count in range(-MAX_COUNT, MAX_COUNT + 1):
        try:
            steps.append(_step(count, tidy(function(count))))
        except Exception as error:
            reason = error if isinstance(error, BadInput) else repr(error)
            raise BadInput(f"The ramp failed at a count of {count}: {reason}") from error
    return [next(alike) for _, alike in groupby(steps, lambda step: (step.units, step.spots))]


def _read_steps(source: Source) -> list[Step]:
    name, is_file = name_of(source, "The ramp"), isinstance(source, str | Path)
    sheets = read_sheets_of("ramp", source, name)
    found = [record for sheet in sheets for record in _records(sheet)]
    if not found and (is_file or sheets[0].lines):
        raise BadInput(f"{name} has no bets. Write a count and its units on each line, like 2,4")
    steps, bets = _steps(found), [record.cell(*_BETS) for record in found]
    least = min((step.units for step in steps if step.units), default=0)
    says_units = any(bet.role == "units" or "unit" in bet.text.lower() for bet in bets)
    if least >= _LOOKS_LIKE_DOLLARS and (is_file or bets[0].heading) and not says_units:
        raise BadInput(
            f"The bets in {name} look like dollars: the least is {float(least):g}, and no heading "
            "says units. Divide them by your unit, or head them Units."
        )
    return steps


def _steps(found: list[Record]) -> list[Step]:
    steps: dict[int, Step] = {}
    # A column that says one hand throughout leaves the number of spots to the player.
    hands = {cell.text for record in found for cell in record.cells if cell.role == "spots"}
    for record in found:
        with record.line.blamed():
            counts, bet = record.cell("count").text, record.cell(*_BETS)
            if not bet.text:
                raise BadInput("The bet is missing. Write each count with its units, like 1:2,2:4.")
            if bet.role == "money":
                raise BadInput(f"{quoted(bet.heading)} is money, but a ramp is in units.")
            spots = record.cell("spots").text if hands - {"", "1"} else ""
            step = _step(lowest_count(counts), bet.text, spots)
            _check_hands(record.line, step)
            record.line.check_notes(f"{counts} {bet.text} {spots}")
            if steps.setdefault(step.count, step) != step:
                raise BadInput(f"The count {counts} already has another bet. Keep one.")
    return [steps[count] for count in sorted(steps)]


def _check_hands(line: Line, step: Step) -> None:
    """Refuses a note such as `two hands` that the step would otherwise be played without."""
    for cell in filter(_NAMES_SPOTS.search, line.filled):
        spots, _ = numbers.split_spots(cell)
        if step.units and step.spots is None and spots not in (None, 1):
            raise BadInput(f"Put {quoted(cell)} in a column headed Hands, or in the bet, like 2x4.")


def _step(count: int, bet: str, hands: str = "") -> Step:
    spots, each = numbers.split_spots(bet)
    units = _units(each)
    if not units or hands == "0":
        return Step(count, Fraction(0))
    if hands and spots is None:
        spots = int(hands) if re.fullmatch("[0-9]", hands) else numbers.split_spots(hands)[0] or 0
    if spots is not None and not 1 <= spots <= MAX_OWN_SPOTS:
        raise BadInput(f"A step plays 1 to {MAX_OWN_SPOTS} hands: 2x4 is two hands of 4 units.")
    return Step(count, units, spots)


def lowest_count(counts: str) -> int:
    """The count from which a step holds, for `2`, `4+`, `2-3` or `<=-1`."""
    if ends := _RANGE.fullmatch(counts):
        return min(map(numbers.parse_count, ends.groups()))
    count, side = numbers.parse_bound(counts)
    return -MAX_COUNT if side == "<=" else count


def _units(bet: str) -> Fraction:
    """The units in `4`, `4x`, `sit out`, `1 unit (minimum)` or `top (6 units)`."""
    text, remark = split_remark(bet)
    if re.fullmatch(r"(?i)[\d.,]+ ?units?", remark):
        text = remark
    if _NAMES_SPOTS.search(remark):
        raise BadInput(f"The hands in {quoted(bet)} are unclear. 2x4 is two hands of 4 units.")
    if _LEAVES.match(text):
        raise BadInput(
            "A ramp does not say when to leave. Give the count to leave below apart from it, "
            "or write sit out to stay at the table."
        )
    if _SITS_OUT.fullmatch(text):
        return Fraction(0)
    if _MINIMUM.fullmatch(text):
        return Fraction(1)
    if re.search(_MONEY, text):
        raise BadInput(f"{quoted(bet)} is money, but a ramp is in units. Divide it by your unit.")
    if re.fullmatch(r"[1-9]\d?[.,]\d00", text):
        raise BadInput(f"{quoted(bet)} could be read in two ways. Write it like 1500 or 1.5.")
    units = numbers.parse_number(_UNITS_WORD.sub("", text), "a number of units")
    if not 0 <= units <= MAX_UNITS:
        raise BadInput(f"A bet is from 0 units (sitting out) to {MAX_UNITS:,}.")
    return units


def _records(sheet: Sheet) -> list[Record]:
    lines = record_a_line(sheet.lines, _STEPS, _has_counts_across)
    return pair_records(lines, "count", "bet") or records(Sheet(sheet.name, lines), _STEPS)


def _has_counts_across(line: Line) -> bool:
    first, *others = line.filled
    is_long = len(others) > 2 and "" not in line.cells[1:]
    is_headed = re.search(_COUNT_HEADING, first.lower()) and not _is_count(first)
    return all(map(_is_count, others[:3])) and bool(is_long or is_headed)


def _is_count(text: str) -> bool:
    return bool(numbers.bound_in(text) or _RANGE.fullmatch(text))


def _is_bet(text: str) -> bool:
    is_no_bet = _SITS_OUT.match(text) or _LEAVES.match(text)
    return bool(re.search(r"\d", text) or is_no_bet or _MINIMUM.fullmatch(text))


def _is_step(line: Line) -> bool:
    """Whether the line is a count and a bet. A date is a range that a spreadsheet mistook."""
    first, *others = line.filled
    return bool((_is_count(first) or DATE.search(first)) and any(map(_is_bet, others)))


_STEPS = ListKind(
    headings=(
        ("note", r"\bto$|%|unit (size|value)|total (bet|units|wager)"),
        ("money", _MONEY),
        ("spots", r"^(number of |no\.? of |# ?(of )?)?(hands?|spots?|boxes)( played)?$"),
        ("units", "unit|multipl|spread"),
        ("bet", r"\bbet(?!.*count)|wager|stake"),
        ("count", _COUNT_HEADING),
    ),
    contents={"count": mostly(_is_count), "bet": mostly(_is_bet)},
    is_row=_is_step,
    matters=lambda line: _is_count(line.filled[0]),
    example="2,4 with the count and then its units",
)
