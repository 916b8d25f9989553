"""A page that is longer than the window."""

from functools import partial

from textual.geometry import Region

from upcard.terminal.draw.canvas import Canvas
from upcard.terminal.draw.palette import MUTED, RULE
from upcard.terminal.keys import Key, draw_key_bar
from upcard.terminal.page import Page


class ScrollingPage(Page):
    def __init__(self) -> None:
        super().__init__()
        self._top = self._last_top = self._rows = 0

    def keys(self) -> list[Key]:
        page = self._rows - 1
        steps = {"pageup": -page, "pagedown": page, "home": -self._top, "end": self._last_top}
        more = bool(self._last_top)
        return [
            Key("down", "Down" * more, partial(self._scroll, 1)),
            Key("up", "Up" * more, partial(self._scroll, -1)),
            Key(" ", "Next page" * more, partial(self._scroll, page)),
            *(Key(name, "", partial(self._scroll, rows)) for name, rows in steps.items()),
            *super().keys(),
        ]

    def show(self, canvas: Canvas, area: Region, sheet: Canvas) -> None:
        """The part of the sheet that has been scrolled to."""
        self._rows, self._last_top = area.height, max(sheet.height - area.height, 0)
        self._scroll(0)
        for y, row in zip(area.line_range, sheet.rows[self._top :], strict=False):
            canvas.rows[y][area.x : area.x + sheet.width] = row
        if self._last_top:
            thumb = area.y + self._top * (area.height - 1) // self._last_top
            for y in area.line_range:
                canvas.text(area.right, y, *(("█", MUTED) if y == thumb else ("│", RULE)))
        draw_key_bar(canvas, self.keys())  # only now is it known whether there is more

    def _scroll(self, rows: int) -> None:
        self._top = min(max(self._top + rows, 0), self._last_top)
