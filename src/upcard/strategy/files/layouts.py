"""The rows of a chart, whichever way it is laid out: a grid, a move a line, or a dict."""

import re
from itertools import product

from upcard.sheets.cards import TWO_TO_ACE, parse_dealers, upcards_in
from upcard.sheets.grids import (
    GRID_EXAMPLE,
    GridLine,
    are_all_upcards,
    grid_lines,
    names_a_hand,
    upright,
)
from upcard.sheets.hands import NamedHand, hands_in
from upcard.sheets.labels import label_of
from upcard.sheets.lines import Line, Sheet, account_for
from upcard.sheets.moves import code_in
from upcard.sheets.tables import role_of, wanted_sheets

_ROLES = {
    "dealer": r"dealer|up ?card|^up$|^vs?\.?$|house",
    "move": r"action|move|play$|decision|strategy|advice|best|optimal|recommend",
    "index": "index|count",
    "hand": "hand|player|total|kind|type|group|category|soft|pair|rank|ace|sum|cards",
}
_EXPECTED_VALUE = re.compile(r"-\d|0,\d|\d\.\d")


def chart_rows(sheets: list[Sheet]) -> list[GridLine]:
    if sheets and any(line.is_entry for line in sheets[0].lines):
        return _from_dict(sheets[0].lines)
    rows = []
    for sheet in wanted_sheets(upright(sheets), lambda sheet: not _is_workings(sheet)):
        found = _listed(sheet) or grid_lines(sheet, code_in) or _headless_grid(sheet)
        if not found:
            listed = [line for line in sheet.lines if len(line.cells) > 2 and _has_play(line)]
            found = _headless_list(listed)
            account_for(sheet.lines, (row.line for row in found), names_a_hand, GRID_EXAMPLE)
        rows += found
    return rows


def _is_workings(sheet: Sheet) -> bool:
    """A workbook may work its chart out on other sheets, whose grids hold values or nothing."""
    cells = [cell for line in sheet.lines for cell in line.cells[1:]]
    moves = sum(bool(code_in(cell)) for cell in cells)
    if values := sum(bool(_EXPECTED_VALUE.match(cell)) for cell in cells):
        return 2 * values >= moves and not any(map(_list_header, sheet.lines[:20]))
    rows = (line.cells[1 : 1 + len(TWO_TO_ACE)] for line in sheet.lines if hands_in(line.cells[0]))
    return not moves and not any(map(any, rows))


def _listed(sheet: Sheet) -> list[GridLine]:
    """A move a line, under headings such as `hand,dealer,action`."""
    top = next(filter(_list_header, sheet.lines), None)
    if not top:
        return []
    roles, rows = _list_header(top), []
    dealer, move = roles.index("dealer"), roles.index("move")
    for line in sheet.lines[sheet.lines.index(top) :]:
        if line.cell(dealer) and line.cells != top.cells and not line.is_comment:
            hand = [
                (top.cell(at), line.cell(at)) for at, role in enumerate(roles) if role == "hand"
            ]
            rows.append(_row(line, hand, line.cell(dealer), line.cell(move)))
    account_for(sheet.lines, (row.line for row in rows), names_a_hand, "16,10,Hit")
    return rows


def _list_header(line: Line) -> list[str]:
    """The role of each column, if the line heads hands, the dealer's cards and moves."""
    roles = [role_of(cell, _ROLES) for cell in line.cells]
    is_whole = roles.count("dealer") == roles.count("move") == 1 and "hand" in roles
    return roles if is_whole and "index" not in roles else []


def _headless_grid(sheet: Sheet) -> list[GridLine]:
    """With no header, a stiff hand shows which end the ace is at: it stands against 2 to 6."""
    stiffs = [(NamedHand("hard", total),) for total in range(13, 17)]
    for line, order in product(sheet.lines, (TWO_TO_ACE, range(1, 11))):
        stands = [code_in(cell) == "S" for cell in line.cells[1:]]
        if hands_in(line.cells[0]) in stiffs and stands == [2 <= up <= 6 for up in order]:
            header = line.with_cells(["", *map(str, order)])
            return grid_lines(Sheet(sheet.name, [header, *sheet.lines]), code_in)
    return []


def _headless_list(lines: list[Line]) -> list[GridLine]:
    """A move a line, with no headings to go by: the dealer's column holds all the upcards."""
    # Columns are counted from the nearer end, as a hand may take one cell or several.
    for dealer, move in product((-2, 0, -3, -1), (-1, 0, -2)):
        upcards, moves = ([line.cells[at] for line in lines] for at in (dealer, move))
        are_moves = 2 * sum(map(bool, map(code_in, moves))) > len(moves)
        if are_moves and all(map(upcards_in, upcards)) and are_all_upcards(upcards):
            return [_headless_row(line, dealer, move) for line in lines]
    return []


def _headless_row(line: Line, dealer: int, move: int) -> GridLine:
    width, hand = len(line.cells), []
    for at, cell in enumerate(line.cells):
        # Gymnasium's keys are a total, an upcard, and whether the hand is soft.
        is_flag = cell.lower() in ("true", "false") or (width, dealer, at) == (4, -3, 2)
        if at not in (dealer % width, move % width):
            hand.append(("soft" if is_flag else "", cell))
    return _row(line, hand, line.cells[dealer], line.cells[move])


def _from_dict(lines: list[Line]) -> list[GridLine]:
    """Each entry is a hand and its ten moves, or a hand, an upcard and one move."""
    rows, singles = [], []
    for line in lines:
        *keys, last = line.cells
        packed = last.replace(",", " ").split() if re.search("[ ,]", last) else list(last)
        if len(packed) == len(TWO_TO_ACE) and not code_in(last):  # as in `HDDDDHHHHH`
            hand, moves = keys, packed
        else:
            hand, moves = list(line.cells[:-10]), list(line.cells[-10:])
        if hand:
            label, section = label_of(("", key) for key in hand)
            rows.append(GridLine(line, section, label, list(zip(TWO_TO_ACE, moves, strict=True))))
        elif len(keys) < 2 or code_in(keys[-1]) not in (None, "Y", "N"):
            raise line.refusal('Give a hand ten moves, against 2 to A, or write {(16, 10): "hit"}.')
        else:
            singles.append(line)
    return rows + (_headless_list(singles) or [_headless_row(line, -2, -1) for line in singles])


def _row(line: Line, hand: list[tuple[str, str]], dealer: str, move: str) -> GridLine:
    with line.blamed():
        label, section = label_of(hand)
        return GridLine(line, section, label, [(each, move) for each in parse_dealers(dealer)])


def _has_play(line: Line) -> bool:
    return not line.is_comment and any(map(hands_in, line.cells)) and any(map(code_in, line.cells))
