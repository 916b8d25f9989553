"""Bringing a sheet's tables into one shape: running down the page, and one at a time."""

import re
from collections.abc import Callable, Mapping
from itertools import pairwise, zip_longest

from upcard.sheets.lines import Line, Sheet

_Test = Callable[[Line], object]
_COLON = re.compile(r" ?(?::|-?->|=>|→|(?<![<>])=(?!<)) ?")
_TYPED_ENTRY = re.compile(r"(?<!\S)([^\s:]+): ?([^\s:]+)(?!\S)")


def role_of(heading: str, roles: Mapping[str, str]) -> str:
    """The first of the roles whose pattern is found in a column's heading, or nothing."""
    plain = heading.lower().replace("_", " ")
    return next((role for role, pattern in roles.items() if re.search(pattern, plain)), "")


def wanted_sheets(sheets: list[Sheet], is_wanted: Callable[[Sheet], object]) -> list[Sheet]:
    """The wanted sheets of a workbook whose others hold other things, or else all of them."""
    return list(filter(is_wanted, sheets)) or sheets


def turned(lines: list[Line]) -> list[Line]:
    """The columns of these lines, each as a line."""
    top = lines[0]._replace(is_entry=False)
    columns = zip_longest(*(line.cells for line in lines), fillvalue="")
    return [
        top._replace(place=f"{top.place}, column {number}").with_cells(cells)
        for number, cells in enumerate(columns, 1)
        if any(cells)
    ]


def cut(lines: list[Line], start: int, stop: int | None = None) -> list[Line]:
    """The lines with only these columns. Those that are left blank are dropped."""
    parts = (line.with_cells(line.cells[start:stop]) for line in lines)
    return [part for part in parts if part.cells]


def side_by_side(lines: list[Line], is_row: _Test, is_header: _Test) -> list[list[Line]]:
    """Cuts apart tables that share lines. `is_row` knows a whole row of one.

    Another table starts after a blank column, or where the first heading comes again. It has
    rows of its own, and no header, a known one, or one that shares a heading with the first.
    """
    wide = [line for line in lines if len(line.filled) > 1 and not line.is_comment]
    columns = {column for line in wide for column, cell in enumerate(line.cells) if cell}
    starts = {right for left, right in pairwise(sorted(columns)) if right > left + 1}
    for line in wide[:5]:
        if not is_row(line):
            starts |= {at for at, cell in enumerate(line.cells) if cell == line.filled[0]}
    edges = [0]
    for start in sorted(starts):
        left, right = cut(wide, edges[-1], start), cut(wide, start)
        if any(map(is_row, left)) and any(map(is_row, right)):
            headings = {cell for line in left[:5] for cell in line.filled}
            tops = [line for line in right[:2] if not is_row(line)]
            if not tops or any(is_header(top) or headings & set(top.filled) for top in tops):
                edges.append(start)
    return [cut(lines, start, stop) for start, stop in zip_longest(edges, edges[1:])]


def split_at_colons(lines: list[Line], is_pair: Callable[[str, str], object]) -> list[Line]:
    """Makes two cells of a line such as `TC 2: 4`, and several lines of `1:2 2:4 3:8`."""
    split: list[Line] = []
    for line in lines:
        pairs = _TYPED_ENTRY.findall(line.text)
        if len(pairs) < 2 or re.search(r"\d", _TYPED_ENTRY.sub("", line.text)):
            *before, after = _COLON.split(line.text)
            pairs = [(" ".join(before), after)]
        if not line.is_comment and all(is_pair(*pair) for pair in pairs):
            split += map(line.with_cells, pairs)
        else:
            split.append(line)
    return split
