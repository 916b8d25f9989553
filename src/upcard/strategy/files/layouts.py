"""The rows of a chart, whichever way it is laid out: a grid, a move a line, or a dict."""

import re
from itertools import product

from upcard.engine import BadInput
from upcard.sheets.cards import TWO_TO_ACE, parse_dealers, upcards_in
from upcard.sheets.grids import GRID_EXAMPLE, GridLine, grid_lines, label_of, names_a_hand, upright
from upcard.sheets.hands import NamedHand, hands_in, is_qualifier
from upcard.sheets.lines import Line, Sheet, wanted_sheets
from upcard.sheets.moves import code_in
from upcard.sheets.tables import Layout, mostly, records

_LAYOUT = Layout(
    headings={
        "dealer": r"dealer|up ?card|^up$|^vs?\.?$|house",
        "move": r"action|move|play$|decision|strategy|advice|best|optimal|recommend",
        "kind": "kind|type|group|category|soft|pair|ace|cards",
        "hand": "hand|player|total|rank|sum",
    },
    contents={
        "dealer": lambda cells: all(map(upcards_in, cells)),
        "move": mostly(code_in),
        "qualifier": mostly(is_qualifier),
        "hand": mostly(hands_in),
    },
    is_row=lambda line: any(map(code_in, line.cells)) and _has_hand_and_upcard(line),
    matters=names_a_hand,
    example=GRID_EXAMPLE,
)


def chart_rows(sheets: list[Sheet]) -> list[GridLine]:
    if sheets and any(line.is_entry for line in sheets[0].lines):
        return _from_dict(sheets[0].lines)
    return [
        row
        for sheet in wanted_sheets(upright(sheets), lambda sheet: not _is_workings(sheet))
        for row in grid_lines(sheet, code_in) or _headless_grid(sheet) or _listed(sheet)
    ]


def _is_workings(sheet: Sheet) -> bool:
    """A workbook may work its chart out on other sheets, whose grids hold values or nothing."""
    cells = [cell for line in sheet.lines for cell in line.cells[1:]]
    moves = sum(bool(code_in(cell)) for cell in cells)
    if values := sum(bool(re.match(r"-\d|0,\d|\d\.\d", cell)) for cell in cells):
        return 2 * values >= moves and sum(map(bool, map(_LAYOUT.is_row, sheet.lines))) < 100
    rows = (line.cells[1 : 1 + len(TWO_TO_ACE)] for line in sheet.lines if hands_in(line.cells[0]))
    return not moves and not any(map(any, rows))


def _headless_grid(sheet: Sheet) -> list[GridLine]:
    """With no header, a stiff hand shows which end the ace is at: it stands against 2 to 6."""
    stiffs = [(NamedHand("hard", total),) for total in range(13, 17)]
    for line, order in product(sheet.lines, (TWO_TO_ACE, range(1, 11))):
        stands = [code_in(cell) == "S" for cell in line.cells[1:]]
        if hands_in(line.cells[0]) in stiffs and stands == [2 <= up <= 6 for up in order]:
            header = line.with_cells(["", *map(str, order)])
            return grid_lines(Sheet(sheet.name, [header, *sheet.lines]), code_in)
    return []


def _listed(sheet: Sheet) -> list[GridLine]:
    """The rows of a table with one move on each line, such as `hand,dealer,action`."""
    rows = []
    for record in records(sheet, _LAYOUT):
        with record.line.blamed():
            dealer, move = record.cell("dealer").text, record.cell("move").text
            rows.append(_row(record.line, record.hand_cells(), dealer, move))
    return rows


def _from_dict(lines: list[Line]) -> list[GridLine]:
    """Each entry is a hand and its ten moves, or a hand, an upcard and one move."""
    rows = []
    upcard_is_first = all(upcards_in(line.cells[0]) for line in lines)
    has_flags = {line.cells[2:-1] for line in lines} == {("0",), ("1",)}  # Gymnasium's usable ace
    for line in lines:
        *keys, move = line.cells
        packed = re.split("[ ,]+", move) if re.search("[ ,]", move) else list(move)
        if len(packed) == len(TWO_TO_ACE) and not code_in(move):  # as in `HDDDDHHHHH`
            keys, move = keys + packed[:-1], packed[-1]
        flag = keys.pop() if has_flags or keys[-1:] in (["True"], ["False"]) else ""
        with line.blamed():
            if len(keys) >= len(TWO_TO_ACE):
                label, section = label_of(("", key) for key in keys[:-9])
                moves = zip(TWO_TO_ACE, [*keys[-9:], move], strict=True)
                rows.append(GridLine(line, section, label, list(moves)))
            elif len(keys) < 2 or code_in(keys[-1]):
                raise BadInput('Give a hand ten moves, against 2 to A, or write {(16, 10): "hit"}.')
            else:
                dealer = keys.pop(0 if upcard_is_first else -1)
                hand = [("soft" if key in ("True", "False") else "", key) for key in keys]
                rows.append(_row(line, [("soft", flag), *hand], dealer, move))
    return rows


def _row(line: Line, hand: list[tuple[str, str]], dealer: str, move: str) -> GridLine:
    label, section = label_of(hand)
    return GridLine(line, section, label, [(each, move) for each in parse_dealers(dealer)])


def _has_hand_and_upcard(line: Line) -> bool:
    return sum(bool(hands_in(cell) or upcards_in(cell)) for cell in line.cells) > 1
