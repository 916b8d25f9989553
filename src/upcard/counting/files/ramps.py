"""A ramp from a line of text, a file, a dict or a list."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from fractions import Fraction
from functools import lru_cache
from itertools import zip_longest
from pathlib import Path
from typing import Any

from upcard.counting.ramp import MAX_UNITS, Ramp, Step
from upcard.engine import BadInput
from upcard.engine.errors import quoted
from upcard.sheets.numbers import MAX_COUNT, entries_in, parse_bound, parse_count, parse_number
from upcard.sheets.sheet import (
    Line,
    Sheet,
    headed_rows,
    items_of,
    names_a_file,
    read_sheets,
    sheet_of,
    tidy,
)

RampLike = str | Path | Ramp | Mapping[Any, Any] | Iterable[Any]
_Entry = tuple[AbstractContextManager[None], str, str]  # what blames it, the count and the bet

_EXAMPLE = '"1:2,2:4,3:8"'
_COUNT_HEADING = re.compile(r"count|\b[tr]c\b|true|index|^from$")
_BET_HEADINGS = (r"unit|multipl|spread", r"\bbet|wager|stake")
_MONEY = re.compile(r"[$€£]|dollar|usd")
_SITS_OUT = re.compile(r"(sit|wong)( |-)?out|leave|no bet|none")
_HANDS_HEADING = re.compile(r"(number of |# ?)?(hands|spots|boxes)")
_ARROW = re.compile(r"(.*\d.*?) ?(?::|-?->|=>|→|(?<![<>])=) ?([^:=]+)")
_RANGE = re.compile(r"([+-]?\d+) ?(?:-|to|\.\.+) ?([+-]?\d+)")


def load_ramp(ramp: RampLike | None, sit_out_below: int | str | None = None) -> Ramp:
    """What `parse_ramp` reads, a file's path, `{1: 2, 2: 4}` or `[(1, 2), (2, 4)]`."""
    if isinstance(ramp, Ramp):
        return (
            ramp if sit_out_below is None else _ramp([], sit_out_below)._replace(steps=ramp.steps)
        )
    if isinstance(ramp, Path) or (isinstance(ramp, str) and names_a_file(ramp)):
        return _ramp(_from_sheets(read_sheets(Path(ramp)), str(ramp)), sit_out_below)
    if ramp is None or isinstance(ramp, str):
        return parse_ramp(ramp or "", sit_out_below)
    if rows := headed_rows(ramp):
        return _ramp(_from_sheets([sheet_of("The ramp", rows)], "The ramp"), sit_out_below)
    return _ramp(_listed(items_of(ramp)), sit_out_below)


def parse_ramp(text: str, sit_out_below: int | str | None = None) -> Ramp:
    """From `1:2,2:4`, in any order. No text is a flat bet. Opens no file."""
    return _ramp(_listed(entries_in(text)), sit_out_below)


def _listed(entries: Iterable[Any]) -> Iterator[_Entry]:
    for number, entry in enumerate(entries, 1):
        parts = entry.split(":") if isinstance(entry, str) else items_of(entry)
        with _blamed(number, entry):
            if len(parts) != 2:
                raise BadInput(f"Write count:units, with commas between, like {_EXAMPLE}.")
        yield _blamed(number, entry), tidy(parts[0]), tidy(parts[1])


@contextmanager
def _blamed(number: int, entry: object) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadInput(f"Entry {number} of the ramp, {quoted(entry)}: {error}") from None


def _ramp(entries: Iterable[_Entry], sit_out_below: int | str | None) -> Ramp:
    steps: dict[int, Fraction] = {}
    for blamed, counts, bet in entries:
        with blamed:
            count, units = _lowest(counts), _units(bet)
            if steps.setdefault(count, units) != units:
                raise BadInput(f"The count {counts} already has another bet. Keep one.")
    found = Ramp(tuple(Step(*step) for step in sorted(steps.items())))
    shorter = Ramp(found.steps[1:])
    if -MAX_COUNT in steps and shorter.units(-MAX_COUNT) == steps[-MAX_COUNT]:
        found = shorter  # `<=0: 1` goes without saying
    floor = None if sit_out_below is None else parse_count(str(sit_out_below))
    return found._replace(sit_out_below=floor)


def _lowest(counts: str) -> int:
    if span := _RANGE.fullmatch(counts.lower()):
        return min(map(parse_count, span.groups()))
    count, side = parse_bound(counts)
    return -MAX_COUNT if side < 0 else count


def _units(bet: str) -> Fraction:
    if _SITS_OUT.fullmatch(bet.lower()):
        return Fraction(0)
    if _MONEY.search(bet.lower()):
        raise BadInput(f"{quoted(bet)} is money, but a ramp is in units. Divide it by your unit.")
    if re.fullmatch(r"[1-9]\d?[.,]\d00", bet):
        raise BadInput(f"{quoted(bet)} could be read in two ways. Write it like 1500 or 1.5.")
    units = parse_number(re.sub(r"(?i) ?(units?|u|x|×)$|^[x×]", "", bet), "a number of units")
    if not 0 <= units <= MAX_UNITS:
        raise BadInput(f"A bet is from 0 units (sitting out) to {MAX_UNITS:,}.")
    return units


def _from_sheets(sheets: list[Sheet], source: str) -> list[_Entry]:
    named = [sheet for sheet in sheets if any(map(_columns, _upright(sheet)))]
    entries = [entry for sheet in named or sheets for entry in _from_sheet(_upright(sheet))]
    if not entries:
        raise BadInput(f"{source} has no bets. Write a count and its units on each line, like 2,4")
    return entries


def _from_sheet(lines: list[Line]) -> Iterator[_Entry]:
    columns, hands, started = None, None, False
    for line in (line for line in lines if not (line.is_comment or line.is_sum)):
        cells = [cell for cell in line.cells if cell]
        if found := _columns(line):
            columns = found
            headings = enumerate(cell.lower() for cell in line.cells)
            hands = next((at for at, text in headings if _HANDS_HEADING.fullmatch(text)), None)
            if _MONEY.search(line.cell(found[1]).lower()):
                with line.blamed():
                    _units(line.cell(found[1]))
        elif all(re.fullmatch(r"[^a-zA-Z:]*\d\+?:[\d.]+", cell) for cell in cells):
            yield from ((line.blamed(), *cell.partition(":")[::2]) for cell in cells)
        elif (entry := _ARROW.fullmatch(" ".join(cells))) and _is_count(entry[1]):
            yield line.blamed(), entry[1], entry[2]
        elif columns:
            count, bet = map(line.cell, columns)
            if _is_count(count) or re.match(r"\W*\d", bet):
                if hands is not None and line.cell(hands) not in ("", "0", "1"):
                    with line.blamed():
                        raise BadInput(
                            "A ramp sets the bet, not the number of hands. Take them out."
                        )
                yield line.blamed(), count, bet
        elif _is_count(cells[0]) or (started and len(cells) == 2 and cells[1][0].isdigit()):
            with line.blamed():
                if len(cells) < 2 or any(map(_is_count, cells[2:])):
                    raise BadInput("Head the columns with Count and Units, to say which is which.")
            started = True
            yield line.blamed(), cells[0], cells[1]


def _columns(line: Line) -> tuple[int, int] | None:
    """Of the counts and the bets, if this is a header."""
    headings = [cell.lower().replace("_", " ") for cell in line.cells]
    if any(map(_is_count, headings)):
        return None
    for words in _BET_HEADINGS:
        bets = [at for at, text in enumerate(headings) if re.search(words, text)]
        counts = [at for at, text in enumerate(headings) if _COUNT_HEADING.search(text)]
        counts = [at for at in counts if at not in bets[-1:]]
        if bets and counts:
            return counts[0], next(at for at in bets if at != counts[0])
    return None


def _upright(sheet: Sheet) -> list[Line]:
    """Turns a ramp that runs across the page."""
    wide = [line for line in sheet.lines if _runs_across(line)]
    if len(wide) not in (2, 3) or any(map(_columns, sheet.lines)):
        return sheet.lines
    turned = zip_longest(*(line.cells for line in wide), fillvalue="")
    return [wide[0]._replace(cells=cells) for cells in turned if any(cells)]


def _runs_across(line: Line) -> bool:
    is_headed = re.search("|".join([_COUNT_HEADING.pattern, *_BET_HEADINGS]), line.cells[0].lower())
    return sum(map(_is_count, line.cells)) > (
        1 if is_headed and not _is_count(line.cells[0]) else 3
    )


@lru_cache(1024)
def _is_count(text: str) -> bool:
    with suppress(BadInput):
        _lowest(text)
        return True
    return bool(re.fullmatch(r"[+-]?[\d.,]+", text))
