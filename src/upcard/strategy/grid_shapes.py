"""Bringing a sheet's grids into one shape: upright, and one under another."""

from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise, takewhile, zip_longest

from upcard.engine import VALUES
from upcard.sheets.sheet import Line, Sheet
from upcard.strategy.card_names import card_value, upcards_in
from upcard.strategy.hand_names import hands_in


def upright(sheets: Iterable[Sheet]) -> list[Sheet]:
    """With no margin, and with the dealer's cards along the top.

    Pairs named by one card look the same both ways, so they turn if any other grid does.
    """
    plain = [sheet._replace(lines=_without_margin(sheet.lines)) for sheet in sheets]
    turned = [_turned(sheet.lines) for sheet in plain]
    if not any(names_hands for _, names_hands in turned):
        return plain
    return [sheet._replace(lines=lines) for sheet, (lines, _) in zip(plain, turned, strict=True)]


def _without_margin(lines: list[Line]) -> list[Line]:
    blanks = (len([*takewhile(lambda cell: not cell, line.cells)]) for line in lines)
    margin = min(blanks, default=0)
    return [_cut(line, margin, None) for line in lines]


def _turned(lines: list[Line]) -> tuple[list[Line], bool]:
    """Turns each grid with all the cards down its side. True if the hands were along its top."""
    turned: list[Line] = []
    names_hands = False
    for _, group in groupby(lines, lambda line: bool(upcards_in(line.cells[0]))):
        run = list(group)
        if turned and _are_all_upcards([line.cells[0] for line in run]):
            top = turned.pop()
            hands = [cell for cell in top.cells[1:] if hands_in(cell) and not card_value(cell)]
            names_hands |= len(hands) > 2 or not all(map(upcards_in, hands))  # not just `10-K`
            columns = zip_longest(*(line.cells for line in (top, *run)), fillvalue="")
            turned += [top._replace(cells=cells) for cells in columns if any(cells)]
        elif any(hands_in(line.cells[0]) and len(line.cells) > len(VALUES) for line in run):
            return lines, False
        else:
            turned += run
    return turned, names_hands


def strips_of(lines: list[Line]) -> list[list[Line]]:
    """Cuts apart the grids that share lines, though they need not start on the same one."""
    ends = [0]
    for start, end in sorted({span for line in lines for span in _headers(line)}):
        if start >= ends[-1]:
            ends.append(end)
    if len(ends) <= 2:
        return [lines] if lines else []
    strips = [[_cut(line, *span) for line in lines] for span in pairwise(ends)]
    return [[line for line in strip if line.cells] for strip in strips]


def _headers(line: Line) -> Iterator[tuple[int, int]]:
    """Where each run of all the dealer's cards starts and ends."""
    for _, group in groupby(enumerate(line.cells), lambda cell: bool(upcards_in(cell[1]))):
        run = dict(group)
        if _are_all_upcards(list(run.values())):
            yield min(run), max(run) + 1


def _are_all_upcards(cells: list[str]) -> bool:
    """Not in one cell: `A-10` is a hand."""
    values = {value for cell in cells for value in upcards_in(cell)}
    return len(cells) > 2 and len(values) == len(VALUES)


def _cut(line: Line, start: int, stop: int | None) -> Line:
    cells = list(line.cells[start:stop])
    while cells and not cells[-1]:
        cells.pop()
    return line._replace(cells=tuple(cells))
