"""A line to type on that is painted on the felt, where a widget cannot lie."""

from rich.cells import cell_len
from textual.geometry import Region

from upcard.terminal.toolkit.canvas import Canvas
from upcard.terminal.toolkit.palette import BUTTON, GOLD, MUTED, PANEL, TEXT

MAX_TYPED = 1000
NUMBER = "0123456789.+-−"  # what a number can begin with


class TypedLine:
    """A line that only its `openers` can begin, so a late H or S does not spoil a number."""

    def __init__(self, openers: str) -> None:
        self.typed, self._openers = "", openers
        self._is_suggested = False

    @property
    def is_typing(self) -> bool:
        return bool(self.typed) and not self._is_suggested

    def suggest(self, text: str) -> None:
        """Show text that Backspace can edit, and that a new number replaces."""
        self.typed, self._is_suggested = text, True

    def edit(self, key: str) -> None:
        if key in ("backspace", "ctrl+u", "delete"):
            self.typed = self.typed[:-1] if key == "backspace" else ""
            self._is_suggested = False
        elif len(key) == 1 and (key in self._openers or self.is_typing):
            self.add(key)

    def add(self, text: str) -> None:
        kept = "" if self._is_suggested else self.typed
        self.typed = (kept + text)[:MAX_TYPED]
        self._is_suggested = False

    def draw(self, canvas: Canvas, area: Region, otherwise: str = "", active: bool = True) -> None:
        """Draw the end of what is typed, or `otherwise` while nothing is."""
        canvas.fill(area, BUTTON if active else PANEL)
        shown = (self.typed or otherwise)[-area.width :]
        room = area.width - 2 if canvas.has_colour else area.width - 3
        while cell_len(shown) > room:
            shown = "…" + shown[2:]
        if not canvas.has_colour:
            canvas.text(area.x, area.y, f"[{' ' * (area.width - 2)}]")
        end = canvas.text(area.x + 1, area.y, shown, TEXT if active else MUTED, bold=active)
        if active:
            canvas.text(end, area.y, "▏", GOLD)
