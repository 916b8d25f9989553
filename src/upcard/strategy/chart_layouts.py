"""The lines of a chart, whichever way it is laid out: a grid, a cell a line, or a dict."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from upcard.engine import BadInput
from upcard.engine.errors import quoted
from upcard.strategy.card_names import exposed_hand, upcards_in
from upcard.strategy.codes import letters_of
from upcard.strategy.grid import GridLine, Section, grid_lines, label_of
from upcard.strategy.hand_names import hands_in, is_qualifier
from upcard.strategy.rows import UPCARDS, Column, Row, column_label
from upcard.tables.sheet import Line, Sheet, sheet_of, tidy

_DEALER = re.compile(r"dealer|up ?card|^up$|^vs?\.?$|house")
_MOVE = re.compile(r"action|move|play$|decision|strategy|advice|best|optimal|recommend")
_HAND = re.compile(r"hand|player|total|kind|type|group|category|soft|pair|rank|ace|sum|cards")
_FLAG = re.compile(r"soft|pair|ace")
_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def chart_lines(sheets: Iterable[Sheet]) -> list[GridLine]:
    found: list[GridLine] = []
    for sheet in sheets:
        found += [*_cell_a_line(sheet)] or [*grid_lines(sheet, letters_of)] or _headless(sheet)
    if any(re.fullmatch(r"a1[2-9]", each.label.lower()) for each in found):
        # Where a12 is soft 12, s8 is split eights.
        found = [
            each._replace(label=re.sub("^[sS](?=(1[01]|.)$)", "p", each.label)) for each in found
        ]
    return found


def data_lines(chart: Mapping[Any, Any] | Iterable[Any]) -> list[GridLine]:
    """From a dict by hand, or by hand and upcard, or from a list of a spreadsheet's rows."""
    if isinstance(chart, Mapping):
        entries = list(_entries(chart, ()))
    else:
        rows = [row if isinstance(row, list | tuple) else [row] for row in chart]
        if found := chart_lines([sheet_of("The chart", rows)]):
            return found
        entries = [(tuple(row[:-1]), row[-1]) for row in rows if row]
    return [_entry(number, keys, move) for number, (keys, move) in enumerate(entries, 1)]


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
    """With no header, hard 14 shows whether the ace is first or last: it stands against 2 to 6."""
    fourteen = (line for line in sheet.lines if hands_in(line.cells[0]) == (Row("hard", 14),))
    for line in fourteen:
        for order in (UPCARDS, (1, *UPCARDS[:-1])):
            if [letters_of(cell) == "S" for cell in line.cells[1:]] == [1 < up < 7 for up in order]:
                header = line._replace(cells=("", *map(column_label, order)))
                return list(grid_lines(Sheet(sheet.name, [header, *sheet.lines]), letters_of))
    return []


def _entries(
    chart: Mapping[Any, Any], keys: tuple[Any, ...]
) -> Iterator[tuple[tuple[Any, ...], Any]]:
    for key, value in chart.items():
        inner = (*keys, *key) if isinstance(key, tuple) else (*keys, key)
        if isinstance(value, str) and len(value.split()) == len(UPCARDS):
            value = value.split()
        if isinstance(value, Mapping):
            yield from _entries(value, inner)
        elif isinstance(value, list | tuple):
            if len(value) != len(UPCARDS):
                raise BadInput(f"The chart needs ten moves for {quoted(key)}, against 2 to A.")
            yield from (((*inner, up), move) for up, move in zip(UPCARDS, value, strict=True))
        else:
            yield inner, value


def _entry(number: int, keys: tuple[Any, ...], move: object) -> GridLine:
    """The keys are a hand and then an upcard. A True or False among them is whether it is soft."""
    line = Line(f"The chart, at {quoted(keys)}", number, ())
    soft = [("", "soft")] * any(key is True for key in keys)
    names = [tidy(key) for key in keys if not isinstance(key, bool)]
    kinds = [("", name) for name in names if is_qualifier(name)]
    *hand, dealer = [name for name in names if not is_qualifier(name)] or [""]
    with line.blamed():
        if not hand:
            raise BadInput('Give a hand and an upcard, like {(16, 10): "hit"}.')
        label, section = label_of([*soft, *kinds, ("", ",".join(hand))], Section(), strict=True)
        return GridLine(line, section, label, [(up, tidy(move)) for up in dealer_columns(dealer)])
