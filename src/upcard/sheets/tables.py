"""Finding the tables that have a record on each line: a ramp's steps, tags, or plays.

Each kind of table describes itself in a `Layout`, and `records` does the rest.
"""

import re
from collections.abc import Callable
from itertools import pairwise, takewhile, zip_longest
from typing import NamedTuple

from upcard.engine import BadInput
from upcard.engine.errors import one_of, quoted
from upcard.sheets.cells import NO_VALUE, refusal
from upcard.sheets.hands import MATCHUP, section_of
from upcard.sheets.lines import Line, Sheet, account_for, cut
from upcard.sheets.moves import code_in
from upcard.sheets.numbers import is_bound

ColumnTest = Callable[[list[str]], object]

HAND_ROLES = ("qualifier", "kind", "hand")


class Layout(NamedTuple):
    """How to know one kind of table. A role is what a column is for, such as "count"."""

    headings: dict[str, str]  # each role's pattern; the first that is found is taken
    contents: dict[str, ColumnTest]  # roles that cells can show, in their usual order
    is_row: Callable[[Line], object]  # it is a whole record, wherever it stands
    matters: Callable[[Line], object]  # it names a hand, a card or a count
    example: str

    def role_of(self, heading: str) -> str:
        plain = heading.lower().replace("_", " ")
        return next((role for role, words in self.headings.items() if re.search(words, plain)), "")

    def is_header(self, line: Line) -> bool:
        """Whether the line has two known headings, and nothing that belongs in a row."""
        if any(map(is_bound, line.filled)) or len(line.filled) < 2 or self.matters(line):
            return False
        return len({*map(self.role_of, line.filled)} - {""}) > 1


class Cell(NamedTuple):
    role: str
    heading: str
    text: str


class Record(NamedTuple):
    line: Line
    title: str  # the last one above it, or else the sheet's name
    cells: list[Cell]

    def cell(self, *roles: str) -> Cell:
        """The cell of the first of these roles that the table has, or else a blank one."""
        for role in roles:
            found = [cell for cell in self.cells if cell.role == role]
            if len({cell.text for cell in found}) > 1:
                names = one_of(quoted(cell.heading or cell.text) for cell in found[:8])
                raise BadInput(f"Two columns could be the {role}. Keep only {names}, or head them.")
            if found:
                return found[0]
        return Cell("", "", "")

    def hand_cells(self) -> list[tuple[str, str]]:
        """The headings and cells that describe the hand."""
        return [(cell.heading, cell.text) for cell in self.cells if cell.role in HAND_ROLES]


def mostly(test: Callable[[str], object]) -> ColumnTest:
    """The test that a column passes if half of its filled cells do."""
    return lambda cells: 2 * sum(bool(test(cell)) for cell in cells) >= len(cells)


def records(sheet: Sheet, layout: Layout) -> list[Record]:
    """Every record of the sheet's tables. A line that matters and is in none is refused."""
    found = []
    for lines in _side_by_side(sheet.lines, layout):
        used = list(filter(layout.is_header, lines))
        for top, rows in _tables(Sheet(sheet.name, lines), layout):
            roles = sorted(_roles(top, list(rows), layout).items())
            for row, title in rows.items():
                cells = [Cell(role, top.cell(at), row.cell(at)) for at, role in roles]
                found.append(Record(row, title, cells))
            used += rows
        account_for(lines, used, layout.matters, layout.example)
    return found


def pair_records(lines: list[Line], key: str, value: str) -> list[Record]:
    """The records of a dict or a typed list, whose keys and values have these roles; else none."""
    found = []
    for line in lines:
        if line.is_entry:
            *keys, last = line.cells if len(line.cells) > 1 else (line.cells[0], "")
            found.append(Record(line, "", [Cell(key, "", " ".join(keys)), Cell(value, "", last)]))
    return found


def split_at_colons(lines: list[Line], is_row: Callable[[Line], object]) -> list[Line]:
    """Makes two cells of a line such as `TC 2: 4`, and several lines of `1:2 2:4 3:8`."""
    split = []
    for line in lines:
        pairs = re.findall(r"(?<!\S)([^\s:]+): ?([^\s:]+)", line.text)
        if len(pairs) < 2 or len(re.sub(r"(?<=\S): ", ":", line.text).split()) > len(pairs):
            *before, after = re.split(r" ?(?::|-?->|=>|→|(?<![<>])=(?!<)) ?", line.text)
            pairs = [(" ".join(before), after)]
        parts = [line.with_cells(pair) for pair in pairs]
        are_rows = all(len(part.filled) == 2 and is_row(part) for part in parts)
        has_formula = any(map(NO_VALUE.fullmatch, line.cells))
        split += parts if are_rows and not (line.is_comment or has_formula) else [line]
    return split


def _tables(sheet: Sheet, layout: Layout) -> list[tuple[Line, dict[Line, str]]]:
    """Each header, which may be blank, and the rows under it with their titles.

    Once a table has started, any line that has a number is a row, even if it is a faulty one.
    """
    tables: list[tuple[Line, dict[Line, str]]] = [(Line("", 0, "", ()), {})]
    title, has_header = sheet.name, False
    for line in sheet.lines:
        words, rows, is_header = line.filled, tables[-1][1], layout.is_header(line)
        is_wide = len(words) > 1 and not (line.is_comment or line.is_sum)
        runs_on = (rows or has_header) and (any(map(is_bound, words)) or layout.matters(line))
        if is_wide and not is_header and (runs_on or layout.is_row(line)):
            rows[line] = title
            continue
        if len(words) == 1 or section_of(words[0]):
            title = words[0]
        if is_header or (is_wide and not has_header and not rows):
            tables.append((line, {}))
            has_header = is_header
    return [(top, rows) for top, rows in tables if rows]


def _roles(top: Line, rows: list[Line], layout: Layout) -> dict[int, str]:
    """Each column's role: its heading's if its cells agree, or else the first that they fit."""
    headed = [layout.role_of(top.cell(at)) for at in range(max(len(row.cells) for row in rows))]
    roles: dict[int, str] = {}
    unsure = {}
    is_margin = layout.is_header(top)  # what is outside the headings may be a key, or row numbers
    for at, role in enumerate(headed):
        cells = [row.cell(at) for row in rows if row.cell(at)]
        fits = [fit for fit, test in layout.contents.items() if cells and test(cells)]
        if role != "note" and (top.cell(at) or not cells):
            is_margin = layout.is_header(top) and not top.cell(at)
        if role and (role in fits or role not in layout.contents):
            roles[at] = role
        elif not is_margin:
            unsure[at] = fits
    for at, fits in unsure.items():
        free = [fit for fit in fits if fit not in roles.values()]
        guessed = [role for other, role in roles.items() if not headed[other]]
        rivals = [role for role in guessed if role in fits and role not in HAND_ROLES]
        if free or rivals:
            roles[at] = free[0] if free else rivals[-1]  # `Record.cell` refuses rivals that differ
    for at in sorted(unsure.keys() - roles.keys()):
        if headed[at] and headed[at] not in roles.values():
            roles[at] = headed[at]  # so that its faulty cells are refused
        for row in () if top.cell(at) else rows:
            if is_bound(text := row.cell(at)) or code_in(text) or NO_VALUE.fullmatch(text):
                raise row.refusal(refusal(text, "under a heading", "Give its column one."))
    return roles


def _side_by_side(lines: list[Line], layout: Layout) -> list[list[Line]]:
    """Cuts apart tables that share lines, after a blank column or where a heading comes again."""

    def headings(part: list[Line]) -> set[str]:
        tops = takewhile(lambda line: not layout.is_row(line), part)
        return {layout.role_of(cell) or cell for top in tops for cell in top.filled}

    wide = [line for line in lines if len(line.filled) > 1 and not line.is_comment]
    columns = {at for line in wide for at, cell in enumerate(line.cells) if cell}
    starts = {right for left, right in pairwise(sorted(columns)) if right > left + 1}
    for top in filter(layout.is_header, wide):
        starts |= {at for at, cell in enumerate(top.cells) if cell == top.filled[0]}
    edges = [0]
    for start in sorted(starts):
        left, right = cut(wide, edges[-1], start), cut(wide, start)
        row = next(filter(layout.is_row, right), None)
        # Under other headings they may be more columns of the same table.
        is_alike = not headings(right) or headings(right) & headings(left)
        if row and any(map(layout.is_row, left)) and (is_alike or MATCHUP.search(row.text)):
            edges.append(start)
    return [cut(lines, start, stop) for start, stop in zip_longest(edges, edges[1:])]
