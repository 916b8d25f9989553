"""A strategy chart as blocks of coloured cells, for the progress page and the table builder."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from upcard.terminal.toolkit.canvas import Canvas, clip
from upcard.terminal.toolkit.palette import GOLD, Colour

_LABEL, _CELL, _MOST_COLUMNS = 6, 3, 10
BLOCK_WIDTH = _LABEL + _CELL * _MOST_COLUMNS


class PaintedCell(NamedTuple):
    code: str
    ink: Colour
    ground: Colour
    sign: str = " "  # before the code, to say without colour what the colour says


class PaintedBlock(NamedTuple):
    title: str
    columns: Sequence[str]
    rows: Sequence[tuple[str, Sequence[PaintedCell]]]

    @property
    def height(self) -> int:
        """Its rows with their heading. A short title shares the row of the columns' names."""
        return len(self.rows) + (1 if len(self.title) < _LABEL else 2)


def narrowed(block: PaintedBlock) -> Iterator[PaintedBlock]:
    """The block, cut into several if it has more columns than there are upcards."""
    for first in range(0, len(block.columns), _MOST_COLUMNS):
        part = slice(first, first + _MOST_COLUMNS)
        rows = [(label, cells[part]) for label, cells in block.rows]
        yield PaintedBlock(block.title, block.columns[part], rows)


def draw_block(canvas: Canvas, x: int, y: int, block: PaintedBlock) -> None:
    canvas.text(x, y, clip(block.title, BLOCK_WIDTH), GOLD, bold=True)
    y += block.height - len(block.rows) - 1
    for place, column in enumerate(block.columns):
        canvas.text(x + _LABEL + _CELL * place, y, _padded(column), bold=True)
    for line, (label, cells) in enumerate(block.rows, y + 1):
        canvas.right(x + _LABEL - 1, line, label, bold=True)
        for place, cell in enumerate(cells):
            draw_cell(canvas, x + _LABEL + _CELL * place, line, cell)


def draw_cell(canvas: Canvas, x: int, y: int, cell: PaintedCell) -> int:
    return canvas.text(x, y, _padded(cell.code, cell.sign), cell.ink, cell.ground)


def _padded(text: str, lead: str = " ") -> str:
    return (lead + text).ljust(_CELL) if len(text) < _CELL else text
