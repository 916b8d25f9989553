"""The lines of a chart, whichever way it is laid out: a grid, or a cell a line."""

import re
from collections.abc import Iterable, Iterator
from itertools import permutations

from upcard.engine import BadInput
from upcard.engine.errors import quoted
from upcard.sheets.sheet import Line, Sheet
from upcard.strategy.card_names import exposed_hand, upcards_in
from upcard.strategy.codes import letters_of
from upcard.strategy.grid import GridLine, Section, grid_lines, label_of
from upcard.strategy.grid_shapes import upright
from upcard.strategy.hand_names import hands_in
from upcard.strategy.rows import UPCARDS, Column, Row, column_label

_DEALER = re.compile(r"dealer|up ?card|^up$|^vs?\.?$|house")
_MOVE = re.compile(r"action|move|play$|decision|strategy|advice|best|optimal|recommend")
_HAND = re.compile(r"hand|player|total|kind|type|group|category|soft|pair|rank|ace|sum|cards")
_FLAG = re.compile(r"soft|pair|ace")
_VALUE = re.compile(r"-\d|0,\d|\d\.\d")  # of a move, or a chance
_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def chart_lines(sheets: Iterable[Sheet]) -> list[GridLine]:
    pages = upright(sheets)
    return [
        line
        for sheet in [sheet for sheet in pages if not _is_workings(sheet)] or pages
        for line in [*_cell_a_line(sheet)]
        or [*grid_lines(sheet, letters_of)]
        or _headless(sheet)
        or _headless_cells(sheet)
    ]


def dealer_columns(text: str) -> tuple[Column, ...]:
    hand = exposed_hand(text)
    if columns := upcards_in(text) or (hand and (hand,)):
        return columns
    raise BadInput(f"{quoted(text)} is not a card of the dealer's. Write 2 to 10, or A.")


def hand_cells(headings: Iterable[str], cells: Iterable[str]) -> list[tuple[str, str]]:
    """A yes or no under `soft` or `pair` becomes that word, or nothing."""
    side = []
    for heading, cell in zip(headings, cells, strict=False):
        flag = _FLAG.search(heading.lower())
        if flag and cell.lower() in _TRUTH:
            cell = flag[0].replace("ace", "soft") * _TRUTH[cell.lower()]
        side.append((heading, cell))
    return side


def _is_workings(sheet: Sheet) -> bool:
    """A workbook may work its chart out on other sheets, whose grids hold values or nothing."""
    cells = [cell for line in sheet.lines for cell in line.cells[1:]]
    moves = sum(bool(letters_of(cell)) for cell in cells)
    if values := sum(bool(_VALUE.match(cell)) for cell in cells):
        return 2 * values >= moves and not any(map(_places, sheet.lines[:20]))
    hands = (line.cells for line in sheet.lines if hands_in(line.cells[0]))
    return not moves and not any(any(cells[1 : 1 + len(UPCARDS)]) for cells in hands)


def _cell_a_line(sheet: Sheet) -> Iterator[GridLine]:
    places = None
    for line in sheet.lines:
        if not places:
            top, places = line, _places(line)
        elif not line.is_comment and line.cells != top.cells and line.cell(places[0]):
            dealer, move, *hand = places
            with line.blamed():
                side = hand_cells(map(top.cell, hand), map(line.cell, hand))
                label, section = label_of(side, Section(), strict=True)
                cells = [(column, line.cell(move)) for column in dealer_columns(line.cell(dealer))]
            yield GridLine(line, section, label, cells)


def _places(line: Line) -> list[int] | None:
    """Of the dealer's card, the move and the hand, in a header that has all three."""
    headings = dict(enumerate(cell.lower().replace("_", " ") for cell in line.cells))
    dealer = [at for at, text in headings.items() if _DEALER.search(text)]
    move = [at for at, text in headings.items() if _MOVE.search(text) and at not in dealer]
    hand = [at for at, text in headings.items() if _HAND.search(text) and at not in dealer + move]
    has_index = any(re.search("index|count", text) for text in headings.values())
    return (
        [*dealer, *move, *hand]
        if len(dealer) == len(move) == 1 and hand and not has_index
        else None
    )


def _headless(sheet: Sheet) -> list[GridLine]:
    """With no header, a stiff hand shows which end the ace is at: it stands against 2 to 6."""
    stiffs = [(Row("hard", total),) for total in range(13, 17)]
    for line in (line for line in sheet.lines if hands_in(line.cells[0]) in stiffs):
        for order in (UPCARDS, (1, *UPCARDS[:-1])):
            if [letters_of(cell) == "S" for cell in line.cells[1:]] == [1 < up < 7 for up in order]:
                header = line._replace(cells=("", *map(column_label, order)))
                return list(grid_lines(Sheet(sheet.name, [header, *sheet.lines]), letters_of))
    return []


def _headless_cells(sheet: Sheet) -> list[GridLine]:
    """A cell a line, under headings that say nothing: the dealer's column holds all the cards."""
    lines = [
        line for line in sheet.lines if len(line.cells) == 3 and any(map(hands_in, line.cells))
    ]
    for order in permutations(("hand", "dealer", "move")):
        cards = [upcards_in(line.cells[order.index("dealer")]) for line in lines]
        moves = [letters_of(line.cells[order.index("move")]) for line in lines]
        if all(cards) and len(set(cards)) >= len(UPCARDS) and 2 * moves.count(None) < len(moves):
            return list(_cell_a_line(Sheet(sheet.name, [lines[0]._replace(cells=order), *lines])))
    return []
