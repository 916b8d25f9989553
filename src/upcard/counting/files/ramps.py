"""A ramp from a line of text, a file, a dict, a list, a data frame or a function."""

import re
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from upcard.counting.ramp import MAX_UNITS, Ramp, Step
from upcard.engine import BadInput
from upcard.engine.errors import quoted
from upcard.engine.spot import MAX_OWN_SPOTS
from upcard.sheets.cells import DATE, split_remark, tidy
from upcard.sheets.lines import Line, Sheet, account_for
from upcard.sheets.numbers import (
    MAX_COUNT,
    is_bound,
    parse_bound,
    parse_count,
    parse_number,
    split_spots,
)
from upcard.sheets.reading import Source, name_of, names_a_file, read_sheets, typed_sheet
from upcard.sheets.tables import role_of, side_by_side, split_at_colons, turned, wanted_sheets

RampLike = Ramp | Callable[[int], float | str] | Source

_NAME = "The ramp"
_LOOKS_LIKE_DOLLARS = 10  # as the least bet
_ROLES = {
    "spots": r"^(number of |no\.? of |# ?(of )?)?(hands?|spots?|boxes)( played)?$",
    "units": "unit|multipl|spread",
    "bet": r"\bbet(s|ting)?\b(?!.*count)|wager|stake",
    "count": r"count|\b[tr]c\b|true|index|^from$",
}
_MONEY = re.compile(r"(?i)[$€£¥₹]|dollar|usd")
_SITS_OUT = re.compile(r"(?i)(sit|wong)[ -]?out|leave|no bet|none|(don'?t|do not) (bet|play)")
_MINIMUM = re.compile(r"(?i)(table )?min(imum|\.)?( bet)?")
_UNIT_WORDS = re.compile(r"(?i) ?(units?|u|[x×]( min(imum)?)?)( each)?$|^[x×]")
_RANGE = re.compile(r"(?i)(?:[tr]c )?([+-]?\d+) ?(?:-|to|\.\.+) ?([+-]?\d+)(?: ?\(.*\))?")
_COUNT_IN_WORDS = re.compile(r"(?i)\b([tr]c|count|below|above)[ <>=≤≥]*[+-]?\d| [+-]\d+(?![.,%\d])")


class _Written(NamedTuple):
    """The cells of one step."""

    line: Line
    counts: str
    bet: str
    spots: str = ""
    heading: str = ""  # of the bets


def load_ramp(ramp: RampLike | None, sit_out_below: int | str | None = None) -> Ramp:
    """The ramp in a file, in text like `1:2,2:4`, in data, or given by a function of the count."""
    if isinstance(ramp, Ramp):
        return _sitting_out(ramp, sit_out_below)
    if ramp is None or (isinstance(ramp, str) and not names_a_file(ramp)):
        return parse_ramp(ramp or "", sit_out_below)
    if callable(ramp):
        return _sitting_out(_ramp(_steps_of_function(ramp)), sit_out_below)
    name = name_of(ramp, _NAME)
    sheets = read_sheets(ramp, name)
    written = [
        each
        for sheet in wanted_sheets(sheets, lambda sheet: any(map(_columns, _upright(sheet))))
        for table in side_by_side(_upright(sheet), _is_step, _columns)
        for each in _written_steps(table)
    ]
    is_file = isinstance(ramp, str | Path)
    if not written and (is_file or sheets[0].lines):
        raise BadInput(f"{name} has no bets. Write a count and its units on each line, like 2,4")
    steps = _steps(written)
    if is_file or any(each.heading for each in written):
        _check_not_dollars(name, written, steps)
    return _sitting_out(_ramp(steps), sit_out_below)


def parse_ramp(text: str, sit_out_below: int | str | None = None) -> Ramp:
    """The ramp in text such as `1:2,2:4,3:2x6`. No text is a flat bet. No file is opened."""
    written = _written_steps(typed_sheet(text, _NAME).lines)
    return _sitting_out(_ramp(_steps(written)), sit_out_below)


def _sitting_out(ramp: Ramp, below: int | str | None) -> Ramp:
    return ramp if below is None else ramp._replace(sit_out_below=parse_count(str(below)))


def _ramp(steps: list[Step]) -> Ramp:
    """A ramp of these steps, without a first one that goes without saying, such as `<=0: 1`."""
    shorter = Ramp(tuple(steps[1:]))
    if steps and steps[0] == Step(-MAX_COUNT, shorter.units(-MAX_COUNT)):
        return shorter
    return Ramp(tuple(steps))


def _steps_of_function(function: Callable[[int], float | str]) -> list[Step]:
    steps = []
    for count in range(-MAX_COUNT, MAX_COUNT + 1):
        try:
            steps.append(_step(count, tidy(function(count))))
        except BadInput as error:
            raise BadInput(f"{_NAME}, at a count of {count}: {error}") from None
        except Exception as error:
            raise BadInput(f"{_NAME} failed at a count of {count}: {error!r}.") from error
    return [next(alike) for _, alike in groupby(steps, lambda step: (step.units, step.spots))]


def _steps(written: list[_Written]) -> list[Step]:
    steps: dict[int, Step] = {}
    # A column that says one hand throughout leaves the number of spots to the player.
    spots_change = any(each.spots not in ("", "1") for each in written)
    for line, counts, bet, spots, heading in written:
        with line.blamed():
            step = _step(_lowest_count(counts), bet, spots if spots_change else "")
            if "total" in heading.lower() and step.spots not in (None, 1):
                raise BadInput("A step gives the bet on each hand, not the total. Divide it.")
            if steps.setdefault(step.count, step) != step:
                raise BadInput(f"The count {counts} already has another bet. Keep one.")
    return [steps[count] for count in sorted(steps)]


def _step(count: int, bet: str, spots_cell: str = "") -> Step:
    spots, each = split_spots(bet)
    units = _units(each)
    if not units or spots_cell == "0":
        return Step(count, Fraction(0))
    if spots_cell:
        in_column = split_spots(spots_cell)[0] or parse_number(spots_cell, "a number of hands")
        if in_column.denominator > 1 or spots not in (None, in_column):
            raise BadInput(f"{quoted(spots_cell)} cannot be the number of hands for {quoted(bet)}.")
        spots = int(in_column)
    if spots is not None and not 1 <= spots <= MAX_OWN_SPOTS:
        raise BadInput(f"A step plays 1 to {MAX_OWN_SPOTS} hands: 2x4 is two hands of 4 units.")
    return Step(count, units, spots)


def _lowest_count(counts: str) -> int:
    if ends := _RANGE.fullmatch(counts):
        return min(map(parse_count, ends.groups()))
    count, side = parse_bound(counts)
    return -MAX_COUNT if side == "<=" else count


def _units(bet: str) -> Fraction:
    """The units in `4`, `4x`, `sit out`, `1 unit (minimum)` or `top (6 units)`."""
    before, remark = split_remark(bet)
    remark_is_bet = re.fullmatch(r"(?i)[\d.,]+ ?(units?|u)", remark) and "unit" not in before
    text = remark if remark_is_bet or (remark and not re.search(r"\d", before)) else before
    if _SITS_OUT.fullmatch(before):
        return Fraction(0)
    if _MINIMUM.fullmatch(before) and not remark_is_bet:
        return Fraction(1)
    if _MONEY.search(text):
        raise BadInput(f"{quoted(bet)} is money, but a ramp is in units. Divide it by your unit.")
    if re.fullmatch(r"[1-9]\d?[.,]\d00", text):
        raise BadInput(f"{quoted(bet)} could be read in two ways. Write it like 1500 or 1.5.")
    units = parse_number(_UNIT_WORDS.sub("", text), "a number of units")
    if not 0 <= units <= MAX_UNITS:
        raise BadInput(f"A bet is from 0 units (sitting out) to {MAX_UNITS:,}.")
    return units


def _check_not_dollars(name: str, written: list[_Written], steps: list[Step]) -> None:
    least = min((step.units for step in steps if step.units), default=0)
    says_units = any(role_of(f"{each.heading} {each.bet}", _ROLES) == "units" for each in written)
    if least >= _LOOKS_LIKE_DOLLARS and not says_units:
        raise BadInput(
            f"The bets in {name} look like dollars: the least is {float(least):g}, and no heading "
            "says units. Divide them by your unit, or head them Units."
        )


def _written_steps(lines: list[Line]) -> list[_Written]:
    written = list(_find_steps(line for line in lines if not (line.is_comment or line.is_sum)))
    used = [*(each.line for each in written), *filter(_columns, lines)]
    account_for(lines, used, _names_a_count, "2:4, with the count and then its units")
    return written


def _find_steps(lines: Iterable[Line]) -> Iterator[_Written]:
    top, columns, has_started = None, {}, False
    for line in lines:
        cells = line.filled
        if line.is_entry:
            if len(line.cells) == 2:
                yield _Written(line, *line.cells)
        elif found := _columns(line):
            top, columns = line, found
            if _MONEY.search(heading := line.cell(columns["bet"])):
                raise line.refusal(f"{quoted(heading)} is money, but a ramp is in units.")
        elif top:
            counts, bet = line.cell(columns["count"]), line.cell(columns["bet"])
            spots = line.cell(columns["spots"]) if "spots" in columns else ""
            if _is_count(counts) or re.match(r"\W*\d", bet) or _SITS_OUT.fullmatch(bet):
                yield _Written(line, counts, bet, spots, top.cell(columns["bet"]))
        elif _is_step(line) or (has_started and len(cells) == 2 and cells[1][0].isdigit()):
            if any(map(_is_count, cells[2:])):
                raise line.refusal("Head the columns with Count and Units, to say which is which.")
            has_started = True
            yield _Written(line, cells[0], cells[1])


def _columns(line: Line) -> dict[str, int]:
    """The columns of the counts, the bets and any spots, if this line is a header."""
    columns: dict[str, int] = {}
    # The bet on each hand is taken before a total.
    for column, heading in sorted(enumerate(line.cells), key=lambda at: "total" in at[1].lower()):
        columns.setdefault(role_of(heading, _ROLES), column)
    if "units" in columns:
        columns["bet"] = columns["units"]
    is_header = {"count", "bet"} <= set(columns) and not any(map(_is_count, line.cells))
    return columns if is_header else {}


def _upright(sheet: Sheet) -> list[Line]:
    """The sheet's lines with a step on each, though they were typed as `1:2` or ran across."""
    lines = sheet.lines
    wide = [line for line in lines if len(line.filled) > 2 and not line.is_comment]
    if len(wide) > 1 and any(map(_has_counts_across, wide)) and not any(map(_columns, lines)):
        return [*(line for line in lines if line not in wide), *turned(wide)]
    return split_at_colons(lines, lambda counts, _: _is_count(counts))


def _has_counts_across(line: Line) -> bool:
    first, *others = line.filled
    if role_of(first, _ROLES) == "count" and not _is_count(first):
        return all(map(_is_count, others[:2]))
    return len(line.filled) > 3 and all(map(_is_count, others)) and "" not in line.cells[1:]


def _is_step(line: Line) -> bool:
    return len(line.filled) > 1 and _is_count(line.filled[0])


def _is_count(text: str) -> bool:
    return is_bound(text) or bool(_RANGE.fullmatch(text))


def _names_a_count(line: Line) -> bool:
    first = line.filled[0]
    was_a_range = DATE.search(first) and any(map(_is_count, line.filled[1:]))
    return bool(_is_count(first) or was_a_range or _COUNT_IN_WORDS.search(line.text))
