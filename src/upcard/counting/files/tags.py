"""A counting system from its name, or from tags in a line of text, a file, or data."""

import re
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from upcard.counting.systems import FULL_DECK, SYSTEMS, System, system_with
from upcard.engine import VALUES, BadInput, card_of
from upcard.engine.errors import one_of, quoted, way_out
from upcard.sheets.cards import card_values, parse_cards_named, with_court_cards
from upcard.sheets.cells import tidy, without_remark
from upcard.sheets.lines import Line, Sheet, account_for
from upcard.sheets.numbers import number_in, parse_number
from upcard.sheets.reading import Source, name_of, names_a_file, read_sheets, typed_sheet
from upcard.sheets.tables import side_by_side, split_at_colons, turned, wanted_sheets

SystemLike = System | Source
_Tags = dict[int, Fraction]

MAX_TAG_STEPS = 200  # a tag's size, in the system's smallest step

_EXAMPLE = '"A:-1 2-6:1 7-9:0 T:-1"'
_TAG_HEADING = re.compile(r"(?i)(count )?(tags?|values?)|count")
_OTHER_NAMES = {"highlow": "hilo", "hilow": "hilo", "knockout": "ko", "omega": "omega2"}


class _Written(NamedTuple):
    line: Line
    cards: str
    tag: str


def load_system(system: SystemLike) -> System:
    """The system that `parse_system` reads, or whose tags are in a file, dict, list or frame."""
    if isinstance(system, System):
        return system
    is_file = isinstance(system, str | Path)
    if is_file and (system_name(str(system)) in SYSTEMS or not names_a_file(str(system))):
        return parse_system(str(system))
    name = name_of(system, "Your count")
    sheets = wanted_sheets(read_sheets(system, name), _holds_tags)
    return _system(_tags([_upright(sheet) for sheet in sheets]), name, may_omit_zeros=is_file)


def parse_system(text: str) -> System:
    """Reads `hilo`, `A:-1 2-6:1 7-9:0 T:-1`, or ten tags from ace to ten. No file is opened."""
    if (name := system_name(text)) in SYSTEMS:
        return SYSTEMS[name]
    if not re.search(r"[:=]|^\W*\d", text):
        raise BadInput(
            f"There is no counting system {quoted(text)}. {way_out(name, SYSTEMS)} "
            f"Your own tags go like this: {_EXAMPLE}."
        )
    return _system(_tags([typed_sheet(text.strip("[]() "), "Your count").lines]), quoted(text))


def system_name(text: str) -> str:
    """The built-in name for a title, such as `hiopt2+aces` for `Hi-Opt II with aces`."""
    name = re.sub(r"^the |[\s_./-]|wong('s)?|count(ing)?|system", "", tidy(text).lower())
    name, with_aces = re.subn(r"(\+|with|and)(an)?aces?(side)?$", "", name.replace("seven", "7"))
    name = re.sub("i$", "1", re.sub("ii$", "2", name))
    return _OTHER_NAMES.get(name, name) + ("+aces" if with_aces else "")


def _tags(pages: list[list[Line]]) -> _Tags:
    lines = [line for page in pages for line in page if not line.is_comment]
    bare = [cell for line in lines for cell in line.filled if _is_tag(cell)]
    if bare and (all(len(line.filled) == 1 for line in lines) or _is_one_row(lines, bare)):
        return _tags_in_order(bare)
    tables = [table for page in pages for table in side_by_side(page, _is_row, _is_header)]
    written = [each for table in tables for each in _written_tags(table)]
    tags: _Tags = {}
    names = with_court_cards(each.cards for each in written)
    for (line, _, text), cards in zip(written, names, strict=True):
        with line.blamed():
            for value in parse_cards_named(cards) if text else ():
                tag = parse_number(without_remark(text), "a tag")
                if tags.setdefault(value, tag) != tag:
                    raise BadInput(f"{card_of(value)} already has another tag. Keep one.")
    return tags


def _is_one_row(lines: list[Line], numbers: list[str]) -> bool:
    return len(numbers) == len(VALUES) and any(len(line.filled) >= len(VALUES) for line in lines)


def _tags_in_order(texts: list[str]) -> _Tags:
    if len(texts) != len(VALUES):
        raise BadInput(
            f"Ten tags are needed, from ace to ten, not {len(texts)}. "
            f"Or name the cards: {_EXAMPLE}."
        )
    numbers = [parse_number(without_remark(text), "a tag") for text in texts]
    tags = dict(zip(VALUES, numbers, strict=True))
    # Many books start from the two and end with the ace, which puts the ten's tag ninth.
    as_typed = System("", "", tuple(numbers))
    balances_from_two = not as_typed.sum_over((*FULL_DECK[1:], FULL_DECK[0]))
    looks_shifted = tags[1] > 0 > tags[9] or tags[9] < tags[10] <= 0
    if looks_shifted or (balances_from_two and not as_typed.is_balanced):
        raise BadInput(f"These tags seem to start from the two. Name the cards: {_EXAMPLE}.")
    return tags


def _system(tags: _Tags, name: str, may_omit_zeros: bool = False) -> System:
    """A file that writes no 0 may leave those cards out, if the rest balance or are well known."""
    if not tags:
        raise BadInput(f"{name} has no tags. Write a card and its tag on each line, like 5,1")
    system = System("own", "Your own count", tuple(tags.get(n, Fraction(0)) for n in VALUES))
    built_in = system_with(system.tags)
    missing = [card_of(value) for value in VALUES if value not in tags]
    if missing and not (may_omit_zeros and all(tags.values()) and (system.is_balanced or built_in)):
        raise BadInput(f"{name} has no tag for {one_of(missing)}. Write 0 if it is not counted.")
    if not any(system.tags):
        raise BadInput(f"Every tag in {name} is 0, so there is nothing to count. Change one.")
    if max(map(abs, system.tags)) * system.scale > MAX_TAG_STEPS:
        raise BadInput(
            f"The tags in {name} are too large or too fine: the limit is {MAX_TAG_STEPS} in "
            f"whole numbers, {MAX_TAG_STEPS // 2} in halves, {MAX_TAG_STEPS // 10} in tenths. "
            "Round them."
        )
    return built_in or system


def _upright(sheet: Sheet) -> list[Line]:
    """The sheet's lines with a card on each, though they were typed as `2:1` or ran across."""
    lines = split_at_colons(sheet.lines, lambda *cells: _is_pair(cells) or _is_pair(cells[::-1]))
    lines = [line for line in lines if not (line.is_comment or line.is_sum)]
    top = max(lines, key=lambda line: len(_values(line.cells)), default=None)
    if not top or len(_values(top.cells)) <= max(4, len(_cards_column(lines)[1])):
        return lines
    below = lines[lines.index(top) + 1 :]
    rows = [line for line in below if sum(map(_is_tag, line.cells)) > 2]
    if not rows or (top.is_entry and card_values(top.cells[0])):
        return lines
    others = [line for line in lines if line != top and line not in rows]
    if card_values(top.cells[0]) and not _is_tag(rows[0].cells[0] or "0"):
        top = top.with_cells(["", *top.cells])  # the header has no corner
    columns = turned([top, *rows])
    if len(_values(top.cells)) == len(VALUES):  # any further columns are ratings, such as BC
        while not re.search(r"\d", columns[-1].cell(0)) and not card_values(columns[-1].cell(0)):
            columns.pop()
    return [*(line for line in others if _is_row(line)), *columns]


def _written_tags(lines: list[Line]) -> list[_Written]:
    if all(line.is_entry for line in lines):  # a key may be several cards
        found = [_Written(line, " ".join(line.cells[:-1]), line.cells[-1]) for line in lines]
        found = [each for each in found if each.cards]
    else:
        cards, _ = _cards_column(lines)
        rows = [line for line in lines if card_values(line.cell(cards))]
        tags = _tags_column(lines, rows, cards)
        found = [
            _Written(line, line.cell(cards), line.cell(tags))
            for line in (lines[lines.index(rows[0]) :] if rows else ())
            if tags is not None
            and (line in rows or (line.cell(cards) and _is_tag(line.cell(tags))))
        ]
    account_for(lines, (each.line for each in found), _is_row, "5:1, with the card and its tag")
    return found


def _cards_column(lines: list[Line]) -> tuple[int, set[int]]:
    """The column that names the most cards, and their values."""
    width = max((len(line.cells) for line in lines), default=1)
    columns = [(at, _values([line.cell(at) for line in lines])) for at in range(width)]
    return max(columns, key=lambda column: len(column[1]))


def _tags_column(lines: list[Line], rows: list[Line], cards: int) -> int | None:
    """The column of numbers beside the cards. A file of several systems is refused."""
    columns = {}
    for at in range(max((len(row.cells) for row in rows), default=0)):
        cells = [row.cell(at) for row in rows]
        is_own_value = all(
            card_values(row.cell(at)) == card_values(row.cell(cards)) for row in rows
        )
        is_numbering = any(cells == [str(n + start) for n in range(len(rows))] for start in (0, 1))
        if 2 * sum(map(_is_tag, cells)) >= len(cells) and not (is_own_value or is_numbering):
            columns[at] = tuple(cells)
    if not columns:
        return None
    top = lines[max(0, lines.index(rows[0]) - 1)]
    if len(headed := [at for at in columns if _TAG_HEADING.fullmatch(top.cell(at))]) == 1:
        return headed[0]
    if len(set(columns.values())) > 1:
        names = one_of(quoted(top.cell(at)) for at in list(columns)[:8])
        raise top.refusal(f"There is more than one set of tags. Keep only {names}.")
    return min(columns)


def _holds_tags(sheet: Sheet) -> bool:
    """Whether the sheet lists most cards just once, as no ramp, chart or index table does."""
    lines = _upright(sheet)
    cards, values = _cards_column(lines)
    rows = [line for line in lines if card_values(line.cell(cards))]
    is_listed_once = len({row.cell(cards) for row in rows}) == len(rows)
    has_negative = any(cell.startswith("-") for row in rows for cell in row.cells)
    return len(values) > 4 and is_listed_once and has_negative


def _values(cells: list[str] | tuple[str, ...]) -> set[int]:
    return {value for cell in cells for value in card_values(cell)}


def _is_tag(text: str) -> bool:
    return number_in(without_remark(text)) is not None


def _is_pair(cells: list[str] | tuple[str, ...]) -> bool:
    return len(cells) > 1 and bool(card_values(cells[0])) and _is_tag(cells[1])


def _is_row(line: Line) -> bool:
    return _is_pair(line.filled) or _is_pair(line.filled[::-1])


def _is_header(line: Line) -> bool:
    return len(line.filled) > 1 and any(map(_TAG_HEADING.fullmatch, line.cells))
