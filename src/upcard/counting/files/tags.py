"""A counting system from its name, or from tags in a line of text, a file, or data."""

import re
from collections.abc import Iterable
from fractions import Fraction

from upcard.counting.systems import FULL_DECK, SYSTEMS, System, own_system, system_name, system_with
from upcard.engine import VALUES, BadInput, card_of
from upcard.engine.errors import one_of, quoted, way_out
from upcard.sheets.cards import card_values, parse_card_values
from upcard.sheets.cells import without_remark
from upcard.sheets.lines import Line, Sheet
from upcard.sheets.lists import ListKind, mostly, pair_records, record_a_line, records
from upcard.sheets.numbers import number_in, parse_number
from upcard.sheets.reading import Source, name_of, names_a_file, read_sheets_of, typed_sheet

SystemLike = System | Source
_Tags = dict[int, Fraction]

_EXAMPLE = '"A:-1 2-6:1 7-9:0 T:-1"'


def load_system(system: SystemLike) -> System:
    """The system that `parse_system` reads, or whose tags are in a file, dict, list or frame."""
    if isinstance(system, System):
        return system
    if isinstance(system, str) and (system_name(system) in SYSTEMS or not names_a_file(system)):
        return parse_system(system)
    name = name_of(system, "Your count")
    lines = [line for sheet in read_sheets_of("tags", system, name) for line in sheet.lines]
    return _system(_tags(record_a_line(lines, _TAGS, _has_cards_across)), name)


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


def _system(tags: _Tags, name: str) -> System:
    if not tags:
        raise BadInput(f"{name} has no tags. Write a card and its tag on each line, like 5,1")
    if missing := [card_of(value) for value in VALUES if value not in tags]:
        raise BadInput(f"{name} has no tag for {one_of(missing)}. Write 0 if it is not counted.")
    return own_system(tuple(tags[value] for value in VALUES), name)


def _tags(lines: list[Line]) -> _Tags:
    cells = [cell for line in lines for cell in line.filled]
    if cells and (len(cells) == len(lines) or (len(lines), len(cells)) == (1, len(VALUES))):
        return _tags_in_order(cells, lines[0])
    entries = pair_records(lines, "card", "tag")
    tags: _Tags = {}
    for record in entries or records(Sheet("", lines), _TAGS):
        with record.line.blamed():
            cards, text = record.cell("card").text, record.cell("tag").text
            if re.search(r"(?i)\b(red|black)\b", f"{cards} {text}"):
                raise BadInput("Your own tags cannot go by a card's colour. red7 is built in.")
            record.line.check_notes(f"{cards} {text}")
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


def _has_cards_across(line: Line) -> bool:
    is_tagged = _are_tags(line.filled) or (line.is_entry and card_values(line.cells[0]))
    return len(_values(line.cells)) > len(VALUES) // 2 and not is_tagged


def _values(cells: Iterable[str]) -> set[int]:
    return {value for cell in cells for value in card_values(cell)}


def _is_tag(text: str) -> bool:
    return number_in(without_remark(text)) is not None


def _are_tags(cells: list[str]) -> bool:
    """Whether the cells are tags: numbers of which one is negative or 0, unlike cards' values."""
    return bool(mostly(_is_tag)(cells)) and any(cell[0] == "-" or cell == "0" for cell in cells)


def _is_row(line: Line) -> bool:
    cells = [cell for cell in line.filled if card_values(cell) or _is_tag(cell)]
    return len(cells) > 1 and any(map(card_values, cells)) and any(map(_is_tag, cells))


_TAGS = ListKind(
    headings=(("tag", "^((count )?(tag|value)s?|count)$"), ("card", "^(card|rank)s?$")),
    contents={"tag": _are_tags, "card": lambda cells: len(_values(cells)) > 1},
    is_row=_is_row,
    matters=lambda line: len(line.filled) > 1 and card_values(line.filled[0]),
    example="5,1 with the card and then its tag",
)
