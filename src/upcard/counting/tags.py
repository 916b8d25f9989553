"""A counting system from its name, from tags typed in a line, or from a file of them."""

import os
import re
from fractions import Fraction
from pathlib import Path

from upcard.counting.numbers import entries_in, parse_number
from upcard.counting.systems import SYSTEMS, System
from upcard.engine import VALUES, BadInput, card_of
from upcard.engine.cards import parse_card
from upcard.engine.errors import one_of, quoted, way_out
from upcard.tables.sheet import read_sheet

MAX_TAG_STEPS = 200  # a tag's size, in the system's smallest step

_EXAMPLE = '"A:-1 2-6:1 7-9:0 T:-1"'


def load_system(system: str | Path | System) -> System:
    """What `parse_system` reads, or the path of a CSV file of `card,tag`."""
    if isinstance(system, System):
        return system
    text = str(system)
    is_file = os.path.isfile(text) or re.search(r"\.[a-zA-Z]+$", text)  # noqa: PTH113 - long names
    if is_file and system_name(text) not in SYSTEMS:
        return _own(_from_file(Path(text)), text)
    return parse_system(text)


def parse_system(text: str) -> System:
    """`hilo`, `A:-1 2-6:1 7-9:0 T:-1`, or ten tags from ace to ten. Opens no file."""
    if (name := system_name(text)) in SYSTEMS:
        return SYSTEMS[name]
    if re.search("[:=]", text):
        return _own(_named(entries_in(text)), quoted(text))
    if re.match(r"\W*\d", text):
        return _own(_in_order(entries_in(text)), quoted(text))
    raise BadInput(
        f"There is no counting system {quoted(text)}. {way_out(name, SYSTEMS)} "
        f"Your own tags go like this: {_EXAMPLE}."
    )


def system_name(text: str) -> str:
    """`Hi-Opt II` is `hiopt2`."""
    name = re.sub(r"[\s_-]|wong", "", text.lower())
    return re.sub("i$", "1", re.sub("ii$", "2", name))


def _from_file(path: Path) -> dict[int, Fraction]:
    tags: dict[int, Fraction] = {}
    for line in read_sheet(path, ("card", "tag"), lambda heading: heading.removesuffix("s")):
        with line.blamed():
            _add(tags, line.cells["card"], line.cells["tag"])
    return tags


def _named(entries: list[str]) -> dict[int, Fraction]:
    tags: dict[int, Fraction] = {}
    for number, entry in enumerate(entries, 1):
        cards, colon, tag = entry.partition(":")
        try:
            if not colon:
                raise BadInput(f"Write card:tag, like {_EXAMPLE}.")
            _add(tags, cards, tag)
        except BadInput as error:
            raise BadInput(f"Entry {number} of the tags, {quoted(entry)}: {error}") from None
    return tags


def _in_order(entries: list[str]) -> dict[int, Fraction]:
    if len(entries) != len(VALUES):
        raise BadInput(
            f"Ten tags are needed, from ace to ten, not {len(entries)}. "
            f"Or name the cards: {_EXAMPLE}."
        )
    tags = _named([f"{card_of(value)}:{tag}" for value, tag in zip(VALUES, entries, strict=True)])
    # Many books start from the two and end with the ace, which puts the ten's tag ninth.
    if tags[1] > 0 > tags[9] or tags[9] < tags[10] <= 0:
        raise BadInput(f"These tags seem to start from the two. Name the cards: {_EXAMPLE}.")
    return tags


def _add(tags: dict[int, Fraction], cards: str, text: str) -> None:
    first, _, last = cards.replace("–", "-").replace(" ", "").partition("-")
    low, high = _value(first), _value(last or first)
    if low > high:
        raise BadInput(f"The range {quoted(cards)} runs backwards. Cards go from A up to T.")
    tag = parse_number(text, "a tag")
    for value in range(low, high + 1):
        if tags.setdefault(value, tag) != tag:
            raise BadInput(f"{card_of(value)} already has another tag. Keep one.")


def _value(card: str) -> int:
    return parse_card({"ace": "A", "ten": "T"}.get(card.lower(), card)).value


def _own(tags: dict[int, Fraction], source: str) -> System:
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
    return next((known for known in SYSTEMS.values() if known.tags == system.tags), system)
