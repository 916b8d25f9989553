"""Progress: the chart itself, coloured by what the player knows."""

from collections.abc import Iterable

from rich.console import Console, ConsoleOptions, RenderResult
from rich.segment import Segment
from textual.geometry import Region

from upcard.game.training import Progress, Trainer
from upcard.game.training.progress import ChartPart
from upcard.terminal.draw.chart import (
    BLOCK_WIDTH,
    PaintedBlock,
    PaintedCell,
    draw_block,
    draw_cell,
    narrowed,
)
from upcard.terminal.screens.session import SessionPage, TerminalSession
from upcard.terminal.toolkit.canvas import Canvas, centred, clip
from upcard.terminal.toolkit.keys import Shortcut
from upcard.terminal.toolkit.palette import (
    GOLD,
    INK,
    MUTED,
    PANEL,
    TEXT,
    Colour,
    ColourDepth,
    depth_of,
)
from upcard.terminal.toolkit.widgets import Reader

# The ink, the ground, and a sign for where there are no colours.
_LOOKS = {
    "known": (INK, Colour("#58c472", "green", lit=True), " "),
    "learning": (INK, Colour("#e6c24f", "yellow"), "~"),
    "missed": (TEXT, Colour("#c0392f", "red"), "!"),
    "new": (MUTED, PANEL, " "),
}
_PITCH = BLOCK_WIDTH + 3


class ProgressPage(SessionPage):
    widget: Reader

    def __init__(self, session: TerminalSession, trainer: Trainer) -> None:
        super().__init__(session)
        self._table, self.widget = trainer.table, Reader()
        self.progress: Progress | None = None
        self.when_done(trainer.progress(), self._show_progress)

    def keys(self) -> list[Shortcut]:
        return [*self.widget.keys(), *super().keys(), Shortcut("tab", "", self.back)]

    def paint(self, canvas: Canvas) -> Region | None:
        area, progress = self.draw_frame(canvas, f"Progress: {self._table.title}"), self.progress
        if not progress:
            canvas.paragraph(area, area.y, self.waiting_note, MUTED)
            return None
        area = area.grow((0, 1, 0, 1))
        area = centred(area, min((area.width + 1) // _PITCH, 3) * _PITCH - 1, area.height)
        y, x = canvas.paragraph(area, area.y, progress.summary), area.x
        for knowledge, cells in progress.tally.items():
            x = draw_cell(canvas, x, y, _cell("", knowledge, canvas.depth))
            x = canvas.text(x + 1, y, f"{cells} {progress.labels[knowledge]}", MUTED) + 3
        return area.shrink((y + 2 - area.y, 0, 0, 0))

    def _show_progress(self, progress: Progress) -> None:
        self.progress = progress
        self.widget.sheet.update(_ChartSheet(progress, depth_of(self.app)))


class _ChartSheet:
    """The chart's parts and the drills' scores, each under the column that is shortest so far."""

    def __init__(self, progress: Progress, depth: ColourDepth) -> None:
        self._progress, self._depth = progress, depth
        self._blocks = [block for part in progress.parts for block in _blocks(part, depth)]

    def __rich_console__(self, _: Console, options: ConsoleOptions) -> RenderResult:
        sheet = self._painted(options.max_width)
        for y in range(sheet.height):
            yield from sheet.strip(y)
            yield Segment.line()

    def _painted(self, width: int) -> Canvas:
        scores = self._progress.drills
        ends, places = [0] * max((width + 3) // _PITCH, 1), []
        for height in [*(block.height for block in self._blocks), len(scores) + 1]:
            column = ends.index(min(ends))
            places.append((column * _PITCH, ends[column]))
            ends[column] += height + 1
        sheet = Canvas(width, max(ends) + 2, self._depth)
        for block, (x, y) in zip(self._blocks, places, strict=False):
            draw_block(sheet, x, y, block)
        x, y = places[-1]
        if scores:
            sheet.text(x, y, "Drills", GOLD, bold=True)
        for row, (title, score) in enumerate(scores, y + 1):
            end = sheet.text(x, row, title)
            sheet.right(x + BLOCK_WIDTH, row, clip(score, x + BLOCK_WIDTH - end - 1), MUTED)
        sheet.paragraph(sheet.area, max(ends), self._progress.codes, MUTED)
        return sheet


def _blocks(part: ChartPart, depth: ColourDepth) -> Iterable[PaintedBlock]:
    rows = [
        (row.label, [_cell(cell.code, cell.knowledge, depth) for cell in row.cells])
        for row in part.rows
    ]
    return narrowed(PaintedBlock(part.title, part.columns, rows))


def _cell(code: str, knowledge: str, depth: ColourDepth) -> PaintedCell:
    ink, ground, sign = _LOOKS[knowledge]
    return PaintedCell(code, ink, ground, sign if depth == "none" else " ")
