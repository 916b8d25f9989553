"""Something to read that may be longer than the window."""

from rich.console import RenderableType
from textual.containers import VerticalScroll
from textual.widgets import Static

from upcard.terminal.toolkit.keys import Shortcut


class Reader(VerticalScroll):
    def __init__(self, text: RenderableType = "") -> None:
        self.sheet = Static(text, markup=False)
        super().__init__(self.sheet)

    def keys(self) -> list[Shortcut]:
        return [
            Shortcut("down", "Down", lambda: self.scroll_down(immediate=True)),
            Shortcut("up", "Up", lambda: self.scroll_up(immediate=True)),
            Shortcut(" ", "Next page", self.scroll_page_down),
        ]
