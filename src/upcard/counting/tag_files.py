"""Finding the cards and their tags in a file, down the page or across it."""

import re
from collections.abc import Iterator

from upcard.engine import VALUES, BadInput
from upcard.engine.errors import one_of, quoted
from upcard.sheets.numbers import number_in
from upcard.sheets.sheet import Line, Sheet
from upcard.strategy.card_names import card_values, numbered_ranks

TagCell = tuple[Line, str, str]  # the cards, empty where the file names none, and their tag

_TAG_HEADING = re.compile(r"(count )?(tags?|values?)|count")


def tags_in(sheets: list[Sheet], source: str) -> list[TagCell]:
    pages = [[line for line in sheet.lines if not line.is_comment] for sheet in sheets]
    for layout in (_across, _typed, _down, _bare):
        found = [list(layout(lines)) for lines in pages]
        covered = [len(_covered([cards for _, cards, _ in cells])) for cells in found]
        if any(found):  # other sheets may hold other things
            best = [cells for cells, n in zip(found, covered, strict=True) if n == max(covered)]
            return [cell for cells in best for cell in cells]
    raise BadInput(f"{source} has no tags. Write a card and its tag on each line, like 5,1")


def _across(lines: list[Line]) -> Iterator[TagCell]:
    for place, top in enumerate(lines):
        ranks = numbered_ranks(top.cells)
        cards = {at: c for at, c in enumerate(top.cells) if card_values(c) or c in ranks}
        if len(cards) < 3 or len(_covered(list(cards.values()))) < len(VALUES) - 1:
            continue
        rows = [row for row in lines[place + 1 :] if _has_tags(row, list(cards))]
        rows = [row for row in rows if not row.is_sum]
        if len({tuple(map(row.cell, cards)) for row in rows}) > 1:
            _refuse_several(rows[1], [row.cell(0) for row in rows])
        for row in rows[:1]:
            shift = min(cards) == 0 and number_in(row.cells[0]) is None  # a header with no corner
            yield from ((row, cell, row.cell(at + shift)) for at, cell in cards.items())
            return


def _typed(lines: list[Line]) -> Iterator[TagCell]:
    """As on the command line: `A:-1 2-6:1 7-9:0 T:-1`."""
    for line in lines:
        entries = re.findall(r"([^\s:]+): ?([^\s:]+)", " ".join(line.cells))
        if len(entries) > 1 and all(card_values(cards) for cards, _ in entries):
            yield from ((line, cards, tag) for cards, tag in entries)


def _down(lines: list[Line]) -> Iterator[TagCell]:
    lines = [_at_colon(line) for line in lines]
    places = range(max((len(line.cells) for line in lines), default=0))
    covered = [len(_covered([line.cell(at) for line in lines])) for at in places]
    if len(places) < 2 or max(covered) < 2:
        return
    cards = covered.index(max(covered))
    rows = [line for line in lines if card_values(line.cell(cards))]
    first = lines.index(rows[0])
    top = lines[first - 1] if first else rows[0]._replace(cells=())
    tags = [
        at
        for at in places
        if at != cards
        and 2 * sum(_numbers(row, [at]) for row in rows) >= len(rows)
        and not _is_no_tag([row.cell(at) for row in rows], [row.cell(cards) for row in rows])
    ]
    if len(headed := [at for at in tags if _TAG_HEADING.fullmatch(top.cell(at).lower())]) == 1:
        tags = headed
    if len({tuple(row.cell(at) for row in rows) for at in tags}) > 1:
        _refuse_several(top, [top.cell(at) for at in tags])
    for line in lines[first:] if tags else ():
        if card_values(line.cell(cards)) or (
            line.cell(cards) and _numbers(line, tags[:1]) and not line.is_sum
        ):
            yield line, line.cell(cards), line.cell(tags[0])


def _bare(lines: list[Line]) -> Iterator[TagCell]:
    """Ten numbers and no cards."""
    numbers = [
        (line, "", cell) for line in lines for cell in line.cells if number_in(cell) is not None
    ]
    yield from numbers if len(numbers) == len(VALUES) else ()


def _at_colon(line: Line) -> Line:
    """`2: 1` is two cells."""
    text = " ".join(line.cells)
    is_entry = re.fullmatch(r"[^:=]+[:=][^:=]+", text)
    return line._replace(cells=tuple(re.split(" ?[:=] ?", text))) if is_entry else line


def _is_no_tag(column: list[str], cards: list[str]) -> bool:
    """The cards' own values, or the lines' numbers."""
    numbers = [number_in(cell) for cell in column]
    own = all(
        card_values(cell) == card_values(card) for cell, card in zip(column, cards, strict=True)
    )
    return own or numbers in ([*range(len(column))], [*range(1, len(column) + 1)])


def _covered(cells: list[str]) -> set[int]:
    return {value for cell in cells for value in card_values(cell)}


def _has_tags(line: Line, places: list[int]) -> bool:
    filled = sum(bool(line.cell(at)) for at in places)
    return 2 * _numbers(line, places) >= max(filled, 3)


def _numbers(line: Line, places: list[int]) -> int:
    return sum(number_in(line.cell(at)) is not None for at in places)


def _refuse_several(line: Line, names: list[str]) -> None:
    with line.blamed():
        raise BadInput(
            f"There is more than one set of tags. Keep only {one_of(map(quoted, names[:8]))}."
        )
