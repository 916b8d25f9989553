"""The rows of a chart, whichever way it is laid out: a grid, a move a line, or a dict."""

import re
from itertools import pairwise, product

from upcard.sheets.cards import TWO_TO_ACE, card_value, parse_dealers, upcards_in
from upcard.sheets.grids import GRID_EXAMPLE, GridLine, grid_lines, label_of, names_a_hand, upright
from upcard.sheets.hands import Kind, NamedHand, hands_in, is_qualifier, kind_of
from upcard.sheets.lines import Sheet
from upcard.sheets.lists import ListKind, mostly, records
from upcard.sheets.moves import code_in

_MOVE_LIST = ListKind(
    headings=(
        ("dealer", r"dealer|up ?card|^up$|^vs?\.?$|house"),
        ("move", r"action|move|play$|decision|strategy|advice|best|optimal|recommend"),
        ("kind", "kind|type|group|category|soft|pair|ace|cards"),
        ("hand", "hand|player|total|rank|sum"),
    ),
    contents={
        "dealer": lambda cells: all(map(upcards_in, cells)),
        "move": mostly(code_in),
        "qualifier": mostly(is_qualifier),
        "hand": mostly(hands_in),
    },
    is_row=lambda line: any(map(upcards_in, line.cells)) and any(map(code_in, line.cells[2:])),
    matters=names_a_hand,
    example=GRID_EXAMPLE,
)


def chart_rows(sheets: list[Sheet]) -> list[GridLine]:
    """Every row, with a label and a section that name its hand without the help of the others."""
    rows = []
    for sheet in upright(sheets):
        grid = grid_lines(sheet, code_in) or grid_lines(_with_header(sheet), code_in)
        rows += grid or _listed(sheet)
    # A row that stands on 22 is a bust, and no pair of twos.
    played = [row for row in rows if row.label not in ("22", "22+") or {*row.codes} != {"S"}]
    return _name_pairs_by_card(_add_missing_sections(played))


def is_workings(sheet: Sheet) -> bool:
    """Whether the sheet only works a chart out, in grids of values such as -0.54."""
    cells = [cell for line in sheet.lines for cell in line.cells[1:]]
    values = sum(bool(re.match(r"-\d|0,\d|\d\.\d", cell)) for cell in cells)
    return 2 * values > sum(bool(code_in(cell)) for cell in cells)


def _with_header(sheet: Sheet) -> Sheet:
    """The sheet with a header of upcards, if their order can be told without one.

    A dict's moves run from 2 to A. Elsewhere a stiff hand shows which end the ace is at.
    """
    stiffs = [(NamedHand("hard", total),) for total in range(13, 17)]
    for line, order in product(sheet.lines, (TWO_TO_ACE, range(1, 11))):
        stands = [code_in(cell) == "S" for cell in line.cells[1:]]
        shows_order = hands_in(line.cells[0]) in stiffs and stands == [2 <= up <= 6 for up in order]
        if (corner := len(line.cells) - len(order)) > 0 and (line.is_entry or shows_order):
            header = line.with_cells([*[""] * corner, *map(str, order)])
            return Sheet(sheet.name, [header, *sheet.lines])
    return sheet


def _listed(sheet: Sheet) -> list[GridLine]:
    """The rows of a list with one move on each line, such as `hand,dealer,action`."""
    rows = []
    for record in records(sheet, _MOVE_LIST):
        with record.line.blamed():
            dealer, move = record.cell("dealer").text, record.cell("move").text
            label, section = label_of(record.hand_cells())
            cells = [(each, move) for each in parse_dealers(dealer)]
        rows.append(GridLine(record.line, section, label, cells))
    return rows


def _add_missing_sections(rows: list[GridLine]) -> list[GridLine]:
    """Heads the blocks that have no heading: pairs if they split, soft if 13 to 18 come again."""
    blocks = _blocks(rows)
    has_soft = _numbers(rows, "soft") or any(kind_of(row.section) == "soft" for row in rows)
    has_hard = any(_numbers(block, "hard") >= {11, 13} for block in blocks)
    headed = []
    for block in blocks:
        totals, section = _numbers(block, "hard"), ""
        splits = any(code in ("P", "Y") for row in block for code in row.codes)
        if splits and all(card_value(row.label) for row in block):
            section = "pairs"
        elif has_hard and not has_soft and totals >= {*range(13, 19)} and min(totals) >= 12:
            section = "soft"
        headed += [row._replace(section=row.section or section) for row in block]
    return headed


def _name_pairs_by_card(rows: list[GridLine]) -> list[GridLine]:
    """Renames pairs that go by their totals, as a pair 16 shows. Aces are then 2 or 22."""

    def pairs_total(row: GridLine) -> int:
        found = re.fullmatch(r"(pairs? ?)?(\d{1,2})", row.label.lower())
        return int(found[2]) if found and (found[1] or kind_of(row.section) == "pair") else 0

    totals = list(map(pairs_total, rows))
    if 16 not in totals or any(total % 2 for total in totals):
        return rows
    return [
        row._replace(label=f"pair {total // 2}") if total else row
        for row, total in zip(rows, totals, strict=True)
    ]


def _blocks(rows: list[GridLine]) -> list[list[GridLine]]:
    """The runs of rows that have no heading or blank line between them."""
    starts = [0]
    for at, (above, line) in enumerate(pairwise(row.line for row in rows), 1):
        if above.source != line.source or abs(line.number - above.number) > 1:
            starts.append(at)
    return [rows[start:stop] for start, stop in pairwise([*starts, len(rows)])]


def _numbers(rows: list[GridLine], kind: Kind) -> set[int]:
    """The hands of this kind that the labels name, without regard to their sections."""
    return {hand.number for row in rows for hand in hands_in(row.label) or () if hand.kind == kind}
