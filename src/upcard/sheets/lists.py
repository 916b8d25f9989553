"""Finding a sheet's lists, which have a record on each line: a ramp's steps, tags, or plays.

Each kind of list describes itself in a `ListKind`, and `records` does the rest.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise, takewhile, zip_longest
from typing import NamedTuple

from upcard.engine import BadInput
from upcard.engine.errors import one_of, quoted
from upcard.sheets.cells import NO_VALUE, refusal
from upcard.sheets.hands import section_of
from upcard.sheets.lines import Line, Sheet, account_for, cut, turned
from upcard.sheets.moves import code_in
from upcard.sheets.numbers import bound_in
from upcard.sheets.prose import MATCHUP, gives_advice

Headings = tuple[tuple[str, str], ...]  # each role, and the pattern of its headings
ColumnTest = Callable[[list[str]], object]

HAND_ROLES = ("qualifier", "kind", "hand")
UNREAD_ROLES = ("note", "remark")
_SAMPLE = 400  # lines, which are enough to tell a column's role by
_TOP = 30  # lines, among which a list that stands beside another starts
_EXTRA_CELL = 'Give its column one, or put a cell that holds a comma in quotes, like "10,10".'
_COLON = re.compile(r" ?(?::|-?->|=>|→|(?<![<>])=(?!<)) ?")  # or an arrow, or = but not <=
_PAIRS = re.compile(r"[^\s:]+:[^\s:]+( [^\s:]+:[^\s:]+)+")  # as in `1:2 2:4 3:8`


class ListKind(NamedTuple):
    """How to know one kind of list. A role is what a column is for, such as "count"."""

    headings: Headings
    contents: dict[str, ColumnTest]  # roles that cells can show, in their usual order
    is_row: Callable[[Line], object]  # it is a whole record, wherever it stands
    matters: Callable[[Line], object]  # it starts like a record, so it is not to be passed over
    example: str

    def is_header(self, line: Line) -> bool:
        """Whether the line has two known headings, and nothing that belongs in a row."""
        if len({role_of(cell, self.headings) for cell in line.filled} - {""}) < 2:
            return False
        return not (any(map(bound_in, line.cells)) or self.matters(line) or gives_advice(line.text))


class Field(NamedTuple):
    role: str
    heading: str
    text: str


class Record(NamedTuple):
    line: Line
    title: str  # the last one above it, or else the sheet's name
    cells: list[Field]

    def cell(self, *roles: str) -> Field:
        """The cell of the first of these roles that the list has, or else a blank one."""
        for role in roles:
            found = [cell for cell in self.cells if cell.role == role]
            if len({cell.text for cell in found}) > 1:
                names = one_of(quoted(cell.heading or cell.text) for cell in found[:8])
                raise BadInput(f"Two columns could be the {role}. Keep only {names}, or head them.")
            if found:
                return found[0]
        return Field("", "", "")

    def hand_cells(self) -> list[tuple[str, str]]:
        """The headings and cells that describe the hand."""
        return [(cell.heading, cell.text) for cell in self.cells if cell.role in HAND_ROLES]


@lru_cache(2**15)
def role_of(heading: str, headings: Headings) -> str:
    """The first role whose pattern is found in the heading, or nothing."""
    plain = heading.lower().replace("_", " ")
    return next((role for role, pattern in headings if re.search(pattern, plain)), "")


def mostly(test: Callable[[str], object]) -> ColumnTest:
    """The test that a column passes if half of its filled cells do."""
    return lambda cells: 2 * sum(bool(test(cell)) for cell in cells) >= len(cells)


def records(sheet: Sheet, kind: ListKind) -> list[Record]:
    """Every record of the sheet's lists. A line that matters and is in none is refused."""
    found = []
    for lines in _side_by_side(sheet.lines, kind):
        headers = set(filter(kind.is_header, lines))
        unread = dict.fromkeys(line for line in lines if line not in headers)  # in their order
        for top, rows in _lists(Sheet(sheet.name, lines), headers, kind):
            roles = _roles(top, list(rows), kind)
            read = {at for at, role in roles.items() if role not in UNREAD_ROLES}
            if top in headers:  # a column whose role was guessed may be one of notes
                read = {at for at in read if role_of(top.cell(at), kind.headings)}
            for row, title in rows.items():
                cells = [Field(roles[at], top.cell(at), row.cell(at)) for at in sorted(roles)]
                found.append(Record(row.with_notes(top, read), title, cells))
                del unread[row]
        account_for(unread, kind.matters, kind.example)
    return found


def pair_records(lines: list[Line], key: str, value: str) -> list[Record]:
    """The records of a dict or a typed list, whose keys and values have these roles; else none."""
    found = []
    for line in (line for line in lines if line.is_entry):
        *keys, last = line.cells if len(line.cells) > 1 else (line.cells[0], "")
        found.append(Record(line, "", [Field(key, "", " ".join(keys)), Field(value, "", last)]))
    return found


def record_a_line(
    lines: list[Line], kind: ListKind, runs_across: Callable[[Line], object]
) -> list[Line]:
    """The lines with a record on each, though they were typed as `1:2` or ran across the page."""
    lines = [line for line in lines if not (line.is_comment or line.is_sum)]
    lines = [part for line in lines for part in _split_at_colons(line, kind)]
    wide = [line for line in lines if len(line.filled) > 2 and re.search(r"\d.* .*\d", line.text)]
    is_across = 2 <= len(wide) <= _SAMPLE and any(map(runs_across, wide))
    if not is_across or any(map(kind.is_header, lines)):
        return lines
    return sorted({*lines} - {*wide}) + turned(wide)


def _split_at_colons(line: Line, kind: ListKind) -> list[Line]:
    """Makes two cells of a line such as `TC 2: 4` or `3 -> 8`, and several lines of `1:2 2:4`."""
    entries = line.text.split() if _PAIRS.fullmatch(line.text) else [line.text]
    parts = [line.with_cells(_COLON.split(entry)) for entry in entries]
    are_rows = all(len(part.filled) == 2 and kind.is_row(part) for part in parts)
    return parts if are_rows and not any(map(NO_VALUE.fullmatch, line.cells)) else [line]


def _lists(sheet: Sheet, headers: set[Line], kind: ListKind) -> list[tuple[Line, dict[Line, str]]]:
    """Each header, which may be blank, and the rows under it with their titles.

    Once a list has started, any line that has a number is a row, even if it is a faulty one.
    """
    lists: list[tuple[Line, dict[Line, str]]] = [(Line("", 0, "", ()), {})]
    title, has_header = sheet.name, False
    for line in sheet.lines:
        words, rows, is_header = line.filled, lists[-1][1], line in headers
        is_wide = len(words) > 1 and not (line.is_comment or line.is_sum)
        runs_on = (rows or has_header) and (any(map(bound_in, words)) or kind.matters(line))
        if is_wide and not is_header and (runs_on or kind.is_row(line)):
            rows[line] = title
            continue
        if len(words) == 1 or section_of(words[0]):
            title = words[0]
        if is_header or (is_wide and not has_header and not rows):
            lists.append((line, {}))
            has_header = is_header
    return [(top, rows) for top, rows in lists if rows]


def _roles(top: Line, rows: list[Line], kind: ListKind) -> dict[int, str]:
    """Each column's role: its heading's if its cells agree, or else the first that they fit."""
    width = max(len(row.cells) for row in rows)
    headed = [role_of(top.cell(at), kind.headings) for at in range(width)]
    roles: dict[int, str] = {}
    unsure, has_header = {}, kind.is_header(top)
    for at, role in enumerate(headed):
        cells = [row.cell(at) for row in rows if row.cell(at)][:_SAMPLE]
        fits = [fit for fit, test in kind.contents.items() if cells and test(cells)]
        if role and (role in fits or role not in kind.contents):
            roles[at] = role
        elif not has_header or top.cell(at) or (at and headed[at - 1] not in ("", "note")):
            unsure[at] = fits  # farther from the headings it may be a key, or row numbers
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
            if bound_in(text := row.cell(at)) or code_in(text) or NO_VALUE.fullmatch(text):
                raise row.refusal(refusal(text, "under a heading", _EXTRA_CELL))
    return roles


def _side_by_side(lines: list[Line], kind: ListKind) -> list[list[Line]]:
    """Cuts apart lists that share lines, after a blank column or where a heading comes again."""

    def headings(part: list[Line]) -> set[str]:
        tops = takewhile(lambda line: not kind.is_row(line), part)
        return {role_of(cell, kind.headings) or cell for top in tops for cell in top.filled}

    wide = [line for line in lines if len(line.filled) > 1 and not line.is_comment]
    columns = {at for line in wide for at, cell in enumerate(line.cells) if cell}
    starts = {right for left, right in pairwise(sorted(columns)) if right > left + 1}
    for top in filter(kind.is_header, wide):
        starts |= {at for at, cell in enumerate(top.cells) if cell == top.filled[0]}
    edges = [0]
    for start in sorted(starts - {0}):
        left = cut(wide[:_TOP], edges[-1], start)
        right = cut([line for line in wide if len(line.cells) > start][:_TOP], start)
        row = next(filter(kind.is_row, right), None)
        # Under other headings they may be more columns of the same list.
        is_alike = not headings(right) or headings(right) & headings(left)
        if row and any(map(kind.is_row, left)) and (is_alike or MATCHUP.search(row.text)):
            edges.append(start)
    return [cut(lines, start, stop) for start, stop in zip_longest(edges, edges[1:])]
