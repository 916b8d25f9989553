"""Something to read that may be longer than the window."""

from functools import partial

from rich.console import RenderableType
from textual.containers import VerticalScroll
from textual.widgets import Static

from upcard.terminal.toolkit.keys import Shortcut

_LABELS = {"down": "Down", "up": "Up", " ": "Next page"}


class Reader(VerticalScroll):
    def __init__(self, text: RenderableType = "") -> None:
        self.sheet = Static(text, markup=False)
        super().__init__(self.sheet)

    def keys(self) -> list[Shortcut]:
        page = self.size.height - 1
        moves = {"down": 1, "up": -1, " ": page, "pagedown": page, "pageup": -page}
        moves |= {"home": -self.max_scroll_y, "end": self.max_scroll_y}
        return [
            Shortcut(
                key,
                _LABELS.get(key, ""),
                partial(self.scroll_relative, y=rows, animate=False, immediate=True),
            )
            for key, rows in moves.items()
        ]
