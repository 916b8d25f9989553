"""The edge and the chart of the table being built, and how they differ from where it began."""

from collections.abc import Iterator
from typing import NamedTuple

from textual.geometry import Region

from upcard.engine import Move, UpcardError
from upcard.game.builder.preview import preview
from upcard.reports.chart.layout import Layout, lay_out
from upcard.reports.chart.squares import COLOURS
from upcard.strategy.chart import code_of
from upcard.strategy.rows import column_label
from upcard.tables import Table
from upcard.terminal.draw.chart import BLOCK_WIDTH, PaintedBlock, PaintedCell, draw_block, narrowed
from upcard.terminal.toolkit.canvas import Canvas
from upcard.terminal.toolkit.palette import GOLD, INK, MUTED, TEXT, Colour

_OF_SIXTEEN = {
    Move.HIT: "bright_white",
    Move.STAND: "bright_yellow",
    Move.DOUBLE: "bright_green",
    Move.SPLIT: "bright_cyan",
    Move.SURRENDER: "bright_red",
}
_NOTE_ROWS = 3
_ROOMY = 20  # rows, above which there is a gap between blocks


class Panel(NamedTuple):
    """What is drawn beside the form."""

    headline: str
    note: str = ""
    blocks: tuple[PaintedBlock, ...] = ()


def solved_panel(table: Table, base: Table) -> Panel:
    """The builder's preview, laid out for the terminal. It runs in the solver's process."""
    try:
        edge, change, chart, changed_cells = preview(table, base)
    except UpcardError as error:
        return Panel("No exact edge", str(error))
    notes = [change or "With this chart, from a full shoe."]
    if changed_cells:
        plays = (
            f"{row} v {column_label(column)} {code_of(chart.cell(row, column))}"
            for row, column in changed_cells
        )
        notes.append(f"New: {', '.join(plays)}.")
    layout = lay_out(table, chart)
    if any(square.hits_for for square, _ in layout.legend):
        notes.append("Hit for a bonus: † in any suits, ‡ in one suit, ♠ in spades.")
    return Panel(f"{edge.label} {edge.figure}", " ".join(notes), tuple(_blocks(layout)))


def draw_panel(canvas: Canvas, area: Region, panel: Panel, page: int, is_old: bool) -> None:
    """As many of the chart's blocks as fit make a page. The pages turn in a circle."""
    pages = list(_pages(panel.blocks, area.shrink((_NOTE_ROWS + 1, 0, 0, 0))))
    canvas.text(area.x, area.y, panel.headline, MUTED if is_old else GOLD, bold=True)
    notes = area._replace(height=_NOTE_ROWS + 1) if pages else area
    canvas.paragraph(notes, area.y + 1, panel.note, MUTED if is_old else TEXT)
    if len(pages) > 1:
        canvas.right(area.right, area.y, f"chart {page % len(pages) + 1} of {len(pages)}", MUTED)
        canvas.clickable(area, "tab")
    if pages:
        for x, y, block in pages[page % len(pages)]:
            draw_block(canvas, x, y, block)


def _pages(
    blocks: tuple[PaintedBlock, ...], area: Region
) -> Iterator[list[tuple[int, int, PaintedBlock]]]:
    """Each page's blocks with their places. They fill a column, and then the next."""
    page: list[tuple[int, int, PaintedBlock]] = []
    x, y = area.offset
    most, gap = area.height - 2, 1 if area.height > _ROOMY else 0
    for whole in blocks:
        for first in range(0, len(whole.rows), most):
            block = whole._replace(rows=whole.rows[first : first + most])
            if y + block.height > area.bottom:
                x, y = x + BLOCK_WIDTH + 2, area.y
            if x + BLOCK_WIDTH > area.right:
                yield page
                page, x = [], area.x
            page.append((x, y, block))
            y += block.height + gap
    if page:
        yield page


def _blocks(layout: Layout) -> Iterator[PaintedBlock]:
    for part in layout.parts:
        for block in part.blocks:
            rows = [
                (line.label, [_cell(square.code, square.cell[0]) for square in line.squares])
                for line in block.lines
            ]
            title = ", ".join(filter(None, (block.title, part.title.lower())))
            title = title.replace("against the dealer's", "v")
            yield from narrowed(PaintedBlock(title, block.headings, rows))


def _cell(code: str, move: Move) -> PaintedCell:
    return PaintedCell(code, INK, Colour(COLOURS[move], _OF_SIXTEEN[move]))
