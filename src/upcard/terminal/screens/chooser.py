"""Picking one from a list: a profile, or the table to train for."""

from collections.abc import Callable, Sequence

from rich.cells import cell_len
from textual.content import Content
from textual.geometry import Region

from upcard.terminal.screens.session import SessionPage, TerminalSession
from upcard.terminal.toolkit.canvas import Canvas, centred
from upcard.terminal.toolkit.keys import Shortcut
from upcard.terminal.toolkit.palette import MUTED
from upcard.terminal.toolkit.widgets import BOLD, QUIET, Menu, column


class Chooser(SessionPage):
    widget: Menu

    def __init__(
        self, session: TerminalSession, title: str, about: str, use: Callable[[int], object]
    ) -> None:
        super().__init__(session)
        self._heading, self._about, self._use = title, about, use
        self._rows: Sequence[tuple[str, str]] = ()
        self.widget = Menu(self._row)

    def show_rows(self, rows: Sequence[tuple[str, str]], current: int) -> None:
        """List these rows, each a name and a note."""
        self._rows = rows
        self.widget.fill([""] * len(rows))
        self.widget.index = current

    def keys(self) -> list[Shortcut]:
        return [Shortcut("enter", "Choose", self._choose), *super().keys()]

    def paint(self, canvas: Canvas) -> Region:
        area = centred(self.draw_frame(canvas, self._heading), 96, max(len(self._rows) + 2, 12))
        canvas.text(area.x + 1, area.y, self._about, MUTED)
        return area.shrink((2, 0, 0, 0))

    def _row(self, index: int, width: int) -> Content:
        name, note = self._rows[index]
        widest = min(max(cell_len(name) for name, _ in self._rows), 40) + 4
        return column(f" {name}", widest, BOLD) + column(note, width - widest, QUIET)

    def _choose(self) -> None:
        self._use(self.widget.index)
        self.back()
