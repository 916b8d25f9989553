"""A counting system from its name, or from tags in a line of text, a file, or data."""

import re
from collections.abc import Iterable
from fractions import Fraction
from itertools import dropwhile
from pathlib import Path

from upcard.counting.systems import FULL_DECK, SYSTEMS, System, system_with
from upcard.engine import VALUES, BadInput, card_of
from upcard.engine.errors import one_of, quoted, way_out
from upcard.sheets.cards import card_values, parse_card_values, with_court_cards
from upcard.sheets.cells import tidy, without_remark
from upcard.sheets.lines import Line, Sheet, turned, wanted_sheets
from upcard.sheets.numbers import number_in, parse_number
from upcard.sheets.reading import Source, name_of, names_a_file, read_sheets, typed_sheet
from upcard.sheets.tables import Layout, mostly, pair_records, records, split_at_colons

SystemLike = System | Source
_Tags = dict[int, Fraction]

MAX_TAG_STEPS = 200  # a tag's size, in the system's smallest step

_EXAMPLE = '"A:-1 2-6:1 7-9:0 T:-1"'
_OTHER_NAMES = {"highlow": "hilo", "hilow": "hilo", "knockout": "ko", "omega": "omega2"}


def load_system(system: SystemLike) -> System:
    """The system that `parse_system` reads, or whose tags are in a file, dict, list or frame."""
    if isinstance(system, System):
        return system
    is_file = isinstance(system, str | Path)
    if is_file and (system_name(str(system)) in SYSTEMS or not names_a_file(str(system))):
        return parse_system(str(system))
    name = name_of(system, "Your count")
    sheets = wanted_sheets(read_sheets(system, name), _holds_tags)
    return _system(_tags([line for sheet in sheets for line in _upright(sheet)]), name)


def parse_system(text: str) -> System:
    """Reads `hilo`, `A:-1 2-6:1 7-9:0 T:-1`, or ten tags from ace to ten. No file is opened."""
    if (name := system_name(text)) in SYSTEMS:
        return SYSTEMS[name]
    if not re.search(r"[:=]|^\W*\d", text):
        raise BadInput(
            f"There is no counting system {quoted(text)}. {way_out(name, SYSTEMS)} "
            f"Your own tags go like this: {_EXAMPLE}."
        )
    return _system(_tags(typed_sheet(text.strip("[]() "), "Your count").lines), quoted(text))


def system_name(text: str) -> str:
    """The built-in name for a title, such as `hiopt2+aces` for `Hi-Opt II with aces`."""
    name = re.sub(r"^the |[\s_./-]|wong('s)?|count(ing)?|system", "", tidy(text).lower())
    name, with_aces = re.subn(r"(\+|with|and)(an)?aces?(side)?$", "", name.replace("seven", "7"))
    name = re.sub("i$", "1", re.sub("ii$", "2", name))
    return _OTHER_NAMES.get(name, name) + ("+aces" if with_aces else "")


def _system(tags: _Tags, name: str) -> System:
    if not tags:
        raise BadInput(f"{name} has no tags. Write a card and its tag on each line, like 5,1")
    if missing := [card_of(value) for value in VALUES if value not in tags]:
        raise BadInput(f"{name} has no tag for {one_of(missing)}. Write 0 if it is not counted.")
    system = System("own", "Your own count", tuple(tags[value] for value in VALUES))
    if not any(system.tags):
        raise BadInput(f"Every tag in {name} is 0, so there is nothing to count. Change one.")
    if max(map(abs, system.tags)) * system.scale > MAX_TAG_STEPS:
        raise BadInput(
            f"The tags in {name} are too large or too fine: the limit is {MAX_TAG_STEPS} in "
            f"whole numbers, {MAX_TAG_STEPS // 2} in halves, {MAX_TAG_STEPS // 10} in tenths. "
            "Round them."
        )
    return system_with(system.tags) or system


def _tags(lines: list[Line]) -> _Tags:
    cells = [cell for line in lines for cell in line.filled]
    bare = list(dropwhile(lambda cell: not _is_tag(cell), cells))  # after any title
    widths = {len(line.filled) for line in lines}
    if bare and (widths == {1} or (len(bare) == len(VALUES) <= max(widths))):
        return _tags_in_order(bare, lines[0])
    entries = pair_records(lines, "card", "tag")
    written = []
    for record in entries or records(Sheet("", lines), _LAYOUT):
        with record.line.blamed():
            written.append((record.line, record.cell("card").text, record.cell("tag").text))
    tags: _Tags = {}
    names = with_court_cards(cards for _, cards, _ in written)
    for (line, _, text), cards in zip(written, names, strict=True):
        with line.blamed():
            for value in parse_card_values(cards) if text else ():
                tag = parse_number(without_remark(text), "a tag")
                if tags.setdefault(value, tag) != tag:
                    raise BadInput(f"{card_of(value)} already has another tag. Keep one.")
    # A table that writes no 0 may leave those cards out, if the rest balance or are well known.
    filled = dict.fromkeys(VALUES, Fraction(0)) | tags
    system = System("", "", tuple(filled.values()))
    is_sure = tags and all(tags.values()) and (system.is_balanced or system_with(system.tags))
    return filled if is_sure and not entries else tags


def _tags_in_order(texts: list[str], line: Line) -> _Tags:
    advice = f"Name the cards, like {_EXAMPLE}."
    if len(texts) != len(VALUES):
        raise BadInput(f"{line.source}: Ten tags are needed, from ace to ten. {advice}")
    tags = {n: parse_number(without_remark(texts[n - 1]), "a tag") for n in VALUES}
    # Many books start from the two and end with the ace, which puts the ten's tag ninth.
    as_typed = System("", "", tuple(tags.values()))
    balances_from_two = not as_typed.sum_over((*FULL_DECK[1:], FULL_DECK[0]))
    looks_shifted = tags[1] > 0 > tags[9] or tags[9] < tags[10] <= 0
    if looks_shifted or (balances_from_two and not as_typed.is_balanced):
        raise BadInput(f"{line.source}: These tags seem to start from the two. {advice}")
    return tags


def _upright(sheet: Sheet) -> list[Line]:
    """The sheet's lines with a card on each, though they were typed as `2:1` or ran across."""
    lines = split_at_colons(sheet.lines, _is_row)
    lines = [line for line in lines if not (line.is_comment or line.is_sum)]
    if not lines or (lines[0].is_entry and card_values(lines[0].cells[0])):
        return lines
    top = max([*turned(lines), *lines], key=lambda line: len(_values(line.cells)))
    if top not in lines:  # the cards run down the page
        return lines
    rows = [line for line in lines[lines.index(top) + 1 :] if sum(map(_is_tag, line.cells)) > 2]
    if not rows:
        return lines
    others = [line for line in lines if line != top and line not in rows and _is_row(line)]
    if card_values(top.cells[0]) and not _is_tag(rows[0].cells[0] or "0"):
        top = top.with_cells(["", *top.cells])  # the header has no corner
    columns = turned([top, *rows])
    while len(_values(top.cells)) == len(VALUES) and not _may_be_card(columns[-1].cell(0)):
        columns.pop()  # a rating of the system, such as BC
    return [*columns, *others]


def _holds_tags(sheet: Sheet) -> bool:
    """Whether the sheet lists most cards just once, as no ramp, chart or index table does."""
    rows = list(filter(_is_row, _upright(sheet)))
    columns = [column.filled for column in turned(rows)] if 0 < len(rows) <= 14 else []
    has_cards = any(len(_values(cells)) > 4 and len(set(cells)) == len(cells) for cells in columns)
    return has_cards and any(_are_tags(cells) and len(set(cells)) < len(cells) for cells in columns)


def _values(cells: Iterable[str]) -> set[int]:
    return {value for cell in cells for value in card_values(cell)}


def _may_be_card(text: str) -> bool:
    return bool(card_values(text) or re.search(r"\d", text))


def _is_tag(text: str) -> bool:
    return number_in(without_remark(text)) is not None


def _are_tags(cells: list[str]) -> bool:
    """Some tag is negative or 0, so the cards' own values are not taken for tags."""
    return bool(mostly(_is_tag)(cells)) and any(cell[0] == "-" or cell == "0" for cell in cells)


def _is_row(line: Line) -> bool:
    cells = [cell for cell in line.filled if card_values(cell) or _is_tag(cell)]
    return len(cells) > 1 and any(map(card_values, cells)) and any(map(_is_tag, cells))


_LAYOUT = Layout(
    headings={"tag": "^((count )?(tag|value)s?|count)$", "card": "^(card|rank)s?$"},
    contents={"tag": _are_tags, "card": lambda cells: len(_values(cells)) > 1},
    is_row=_is_row,
    matters=lambda line: len(line.filled) > 1 and card_values(line.filled[0]),
    example="5,1 with the card and then its tag",
)
