"""A counting system from its name, from tags typed in a line, a dict, a list, or a file."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from pathlib import Path
from typing import Any

from upcard.counting.systems import FULL_DECK, SYSTEMS, System, system_with
from upcard.counting.tag_files import TagCell, tags_in
from upcard.engine import VALUES, BadInput, card_of
from upcard.engine.errors import one_of, quoted, way_out
from upcard.sheets.numbers import entries_in, parse_number
from upcard.sheets.sheet import (
    cells_of,
    headed_rows,
    items_of,
    names_a_file,
    read_sheets,
    sheet_of,
    tidy,
)
from upcard.strategy.card_names import card_values, numbered_ranks

SystemLike = str | Path | System | Mapping[Any, Any] | Iterable[Any]
Tags = dict[int, Fraction]

MAX_TAG_STEPS = 200  # a tag's size, in the system's smallest step

_EXAMPLE = '"A:-1 2-6:1 7-9:0 T:-1"'
_YOURS = "Your count"
_OTHER_NAMES = {"highlow": "hilo", "hilow": "hilo", "knockout": "ko", "omega": "omega2"}


def load_system(system: SystemLike) -> System:
    """What `parse_system` reads, a file's path, a dict by card, or ten tags from ace to ten."""
    if isinstance(system, System):
        return system
    if isinstance(system, str | Path):
        text = str(system)
        if names_a_file(text) and system_name(text) not in SYSTEMS:
            return _own(_from_cells(tags_in(read_sheets(Path(text)), text)), text)
        return parse_system(text)
    if rows := headed_rows(system):
        return _own(_from_cells(tags_in([sheet_of(_YOURS, rows)], _YOURS)), _YOURS)
    listed = items_of(system)
    if listed and all(isinstance(pair, list | tuple) and len(pair) == 2 for pair in listed):
        entries = [f"{card}:{tag}" for cards, tag in listed for card in cells_of(cards)]
        return _own(_named(entries), _YOURS)
    return _own(_in_order(list(map(str, listed))), _YOURS)


def parse_system(text: str) -> System:
    """`hilo`, `A:-1 2-6:1 7-9:0 T:-1`, or ten tags from ace to ten. Opens no file."""
    if (name := system_name(text)) in SYSTEMS:
        return SYSTEMS[name]
    if re.search("[:=]", text):
        return _own(_named(entries_in(text)), quoted(text))
    if re.match(r"\W*\d", text):
        return _own(_in_order(entries_in(text.strip("[]() "))), quoted(text))
    raise BadInput(
        f"There is no counting system {quoted(text)}. {way_out(name, SYSTEMS)} "
        f"Your own tags go like this: {_EXAMPLE}."
    )


def system_name(text: str) -> str:
    """`Hi-Opt II` is `hiopt2`, and `Zen Count` is `zen`."""
    name = re.sub(r"^the |[\s_./-]|wong('s)?|count(ing)?|system", "", tidy(text).lower())
    name = re.sub("i$", "1", re.sub("ii$", "2", name))
    return _OTHER_NAMES.get(name, name)


def _from_cells(found: list[TagCell]) -> Tags:
    tags: Tags = {}
    ranks = numbered_ranks(cards for _, cards, _ in found)
    for line, cards, tag in found:
        with line.blamed():
            if not cards:
                return _in_order([tag for _, _, tag in found])
            if tag:
                _add(tags, ranks.get(cards, cards), tag)
    return _with_zeros(tags)


def _with_zeros(tags: Tags) -> Tags:
    """A file that writes no 0 may leave those cards out, if the rest balances or is well known."""
    filled = {value: tags.get(value, Fraction(0)) for value in VALUES}
    system = System("", "", tuple(filled.values()))
    is_known = any(known.tags == system.tags for known in SYSTEMS.values())
    return filled if all(tags.values()) and (system.is_balanced or is_known) else tags


def _named(entries: list[str]) -> Tags:
    tags: Tags = {}
    for number, entry in enumerate(entries, 1):
        cards, colon, tag = entry.partition(":")
        try:
            if not colon:
                raise BadInput(f"Write card:tag, like {_EXAMPLE}.")
            _add(tags, cards, tag)
        except BadInput as error:
            raise BadInput(f"Entry {number} of the tags, {quoted(entry)}: {error}") from None
    return tags


def _in_order(entries: list[str]) -> Tags:
    if len(entries) != len(VALUES):
        raise BadInput(
            f"Ten tags are needed, from ace to ten, not {len(entries)}. "
            f"Or name the cards: {_EXAMPLE}."
        )
    tags = _named([f"{card_of(value)}:{tag}" for value, tag in zip(VALUES, entries, strict=True)])
    # Many books start from the two and end with the ace, which puts the ten's tag ninth.
    as_typed = System("", "", tuple(tags.values()))
    balances_from_two = not as_typed.sum_over((*FULL_DECK[1:], FULL_DECK[0]))
    looks_shifted = tags[1] > 0 > tags[9] or tags[9] < tags[10] <= 0
    if looks_shifted or (balances_from_two and not as_typed.is_balanced):
        raise BadInput(f"These tags seem to start from the two. Name the cards: {_EXAMPLE}.")
    return tags


def _add(tags: Tags, cards: str, text: str) -> None:
    values = card_values(tidy(cards))
    if not values:
        raise BadInput(f"{quoted(cards)} is not a card. Write A, 2 to 10, or a range such as 2-6.")
    tag = parse_number(text, "a tag")
    for value in values:
        if tags.setdefault(value, tag) != tag:
            raise BadInput(f"{card_of(value)} already has another tag. Keep one.")


def _own(tags: Tags, source: str) -> System:
    if missing := [card_of(value) for value in VALUES if value not in tags]:
        raise BadInput(f"{source} has no tag for {one_of(missing)}. Write 0 if it is not counted.")
    system = System("own", "Your own count", tuple(tags[value] for value in VALUES))
    if not any(system.tags):
        raise BadInput(f"Every tag in {source} is 0, so there is nothing to count. Change one.")
    if max(map(abs, system.tags)) * system.scale > MAX_TAG_STEPS:
        raise BadInput(
            f"The tags in {source} are too large or too fine: the limit is {MAX_TAG_STEPS} in "
            f"whole numbers, {MAX_TAG_STEPS // 2} in halves, {MAX_TAG_STEPS // 10} in tenths. "
            "Round them."
        )
    return system_with(system.tags) or system
