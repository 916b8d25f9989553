"""A line to type on, and a list to choose from."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from rich.cells import cell_len
from textual.geometry import Region

from upcard.terminal.draw.canvas import Canvas
from upcard.terminal.draw.palette import BUTTON, GOLD, INK, MUTED, TEXT, Colour
from upcard.terminal.keys import Key

MAX_TYPED = 1000
NUMBER = "0123456789.+-−"  # what one can begin with


class Field:
    """Given `openers`, only those can begin it: a late H or S does not spoil a number."""

    def __init__(self, typed: str = "", openers: str = "") -> None:
        self.typed, self._openers = typed, openers

    def edit(self, key: str) -> None:
        if key == "backspace":
            self.typed = self.typed[:-1]
        elif key in ("ctrl+u", "delete"):
            self.typed = ""
        elif len(key) == 1 and (self.typed or not self._openers or key in self._openers):
            self.add(key)

    def add(self, text: str) -> None:
        self.typed = (self.typed + text)[:MAX_TYPED]

    def draw(self, canvas: Canvas, area: Region, otherwise: str = "") -> None:
        canvas.fill(area, BUTTON)
        shown = (self.typed or otherwise)[-area.width :]
        while cell_len(shown) > area.width - 3:
            shown = "…" + shown[2:]
        if not canvas.has_colour:
            canvas.text(area.x, area.y, f"[{' ' * (area.width - 2)}]")
        end = canvas.text(area.x + 1, area.y, shown, TEXT, bold=True)
        canvas.text(end, area.y, "▏", GOLD)


class Menu:
    """Which of `count` rows is chosen, and which are in sight."""

    def __init__(
        self, count: int, choose: Callable[[], object], show: Callable[[], object] = lambda: None
    ) -> None:
        self.count, self._choose, self._show = count, choose, show
        self.index = self._top = 0

    def keys(self, label: str) -> list[Key]:
        steps = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}
        steps |= {"home": -self.count, "end": self.count}
        moves = [Key(name, "", partial(self.step, rows)) for name, rows in steps.items()]
        return [Key("enter", label, self._choose), *moves]

    def step(self, rows: int) -> None:
        self.index = max(min(self.index + rows, self.count - 1), 0)
        self._show()

    def pick(self, index: int) -> None:
        self.step(index - self.index)
        self._choose()

    def rows(
        self, canvas: Canvas, area: Region, groups: Sequence[str] = (), pitch: int = 1
    ) -> Iterator[tuple[int, int, Colour, Colour]]:
        """Each row in sight, made ready to write on: its index, its y and two inks.

        With a group for each row, a heading stands over each run of them. A row is `pitch`
        lines tall.
        """
        lines: list[int | str] = []
        for index in range(self.count):
            if groups and (not index or groups[index] != groups[index - 1]):
                lines += ["", groups[index]] if index else [groups[index]]
            lines += [index] + [""] * (pitch - 1)
        chosen = lines.index(self.index) if self.count else 0
        last_top = len(lines) - area.height
        self._top = max(min(self._top, chosen - 1, last_top), chosen + pitch - area.height, 0)
        for y, line in zip(area.line_range, lines[self._top :], strict=False):
            row = Region(area.x, y, area.width, pitch).intersection(area)
            if isinstance(line, str):
                canvas.text(area.x + 1, y, line.upper(), MUTED)
                continue
            canvas.clickable(row, partial(self._click, line))
            if line == self.index:
                canvas.fill(row, GOLD)
                yield line, y, INK, INK
            else:
                yield line, y, TEXT, MUTED
        if self._top:
            canvas.text(area.right, area.y, "▲", MUTED)
        if self._top < last_top:
            canvas.text(area.right, area.bottom - 1, "▼", MUTED)

    def _click(self, index: int) -> None:
        """The first click shows a row, and the second chooses it."""
        if index == self.index:
            self._choose()
        else:
            self.step(index - self.index)
