"""Progress: the chart itself, coloured by what the player knows."""

from upcard.game.training import Progress, Trainer
from upcard.game.training.progress import ChartPart
from upcard.terminal.draw.canvas import Canvas, centred
from upcard.terminal.draw.palette import GOLD, INK, MUTED, PANEL, TEXT, Colour
from upcard.terminal.keys import Key
from upcard.terminal.page import WORKING
from upcard.terminal.screens.scrolling import ScrollingPage

# The ink, the ground, and a sign for where there are no colours.
_LOOKS = {
    "known": (INK, Colour("#58c472", "green", lit=True), " "),
    "learning": (INK, Colour("#e6c24f", "yellow"), "~"),
    "missed": (TEXT, Colour("#c0392f", "red"), "!"),
    "new": (MUTED, PANEL, " "),
}
_LABEL, _CELL, _GAP = 6, 3, 3


class ProgressPage(ScrollingPage):
    def __init__(self, trainer: Trainer) -> None:
        super().__init__()
        self._table = trainer.table
        self.progress: Progress | None = None
        self.when_done(trainer.progress(), self._hear)

    def keys(self) -> list[Key]:
        return [*super().keys(), Key("tab", "", self.back)]

    def _hear(self, progress: Progress) -> None:
        self.progress = progress

    def paint(self, canvas: Canvas) -> None:
        area, progress = self.frame(canvas, f"Progress: {self._table.title}"), self.progress
        if not progress:
            canvas.text(area.x, area.y, WORKING, MUTED)
            return
        pitch = _LABEL + _CELL * len(progress.upcards) + _GAP
        columns = min((area.width + _GAP) // pitch, 3)
        area = centred(area, columns * pitch - _GAP + 1, area.height)
        y, x = canvas.paragraph(area, area.y, progress.summary), area.x
        for knowledge, cells in progress.tally.items():
            x = _cell(canvas, x, y, "", knowledge)
            x = canvas.text(x + 1, y, f"{cells} {progress.labels[knowledge]}", MUTED) + 3
        sheet = _sheet(canvas, area.width, progress, columns, pitch)
        self.show(canvas, area.shrink((y + 2 - area.y, 0, 0, 0)), sheet)


def _sheet(canvas: Canvas, width: int, progress: Progress, columns: int, pitch: int) -> Canvas:
    """Each part goes under the column that is shortest so far."""
    ends, places = [0] * columns, []
    heights = [len(part.rows) + 3 for part in progress.parts]
    for height in [*heights, len(progress.drills) + 2]:
        column = ends.index(min(ends))
        places.append((column * pitch, ends[column]))
        ends[column] += height
    sheet = Canvas(width, max(ends) + 2, canvas.depth)
    for part, (x, y) in zip(progress.parts, places, strict=False):
        _part(sheet, x, y, part, progress.upcards)
    x, y = places[-1]
    sheet.text(x, y, "Drills" * bool(progress.drills), GOLD, bold=True)
    for row, (title, score) in enumerate(progress.drills, y + 1):
        sheet.text(x, row, title)
        sheet.right(x + pitch - _GAP, row, score, MUTED)
    sheet.paragraph(sheet.area, max(ends), progress.codes, MUTED)
    return sheet


def _part(sheet: Canvas, x: int, y: int, part: ChartPart, upcards: list[str]) -> None:
    sheet.text(x, y, part.title, GOLD, bold=True)
    sheet.text(x + _LABEL, y + 1, "".join(upcard.center(_CELL) for upcard in upcards), bold=True)
    for line, row in enumerate(part.rows, y + 2):
        sheet.right(x + _LABEL - 1, line, row.label, bold=True)
        for place, cell in enumerate(row.cells):
            _cell(sheet, x + _LABEL + _CELL * place, line, cell.code, cell.knowledge)


def _cell(canvas: Canvas, x: int, y: int, code: str, knowledge: str) -> int:
    ink, ground, sign = _LOOKS[knowledge]
    lead = "" if len(code) == _CELL else " " if canvas.has_colour else sign
    return canvas.text(x, y, (lead + code).ljust(_CELL), ink, ground)
