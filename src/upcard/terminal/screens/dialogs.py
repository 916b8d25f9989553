"""Small questions, in a box over the screen that asks them."""

from collections.abc import Callable

from textual.geometry import Region

from upcard.terminal.controls import Field
from upcard.terminal.draw.canvas import Canvas, centred, wrap
from upcard.terminal.draw.palette import GOLD, PANEL
from upcard.terminal.keys import Key, draw_buttons, draw_key_bar
from upcard.terminal.page import Page

_WIDTH = 66


class Dialog(Page):
    """By itself, a notice."""

    rows_under_text = 0

    def __init__(self, heading: str, text: str) -> None:
        super().__init__()
        self.heading, self.text = heading, text

    def keys(self) -> list[Key]:
        return [Key("enter", "OK", self.back), Key("escape", "", self.back)]

    def paint(self, canvas: Canvas) -> None:
        pages = self.upcard.pages
        if self in pages[1:]:
            pages[pages.index(self) - 1].paint(canvas)
            canvas.zones.clear()
        draw_key_bar(canvas, [])
        lines = len(wrap(self.text, _WIDTH - 6, 8))
        box = centred(canvas.area, _WIDTH, lines + self.rows_under_text + 6)
        canvas.box(box, GOLD, PANEL)
        canvas.centre(box, box.y, f" {self.heading} ", GOLD, bold=True)
        inside = box.shrink((2, 3, 4, 3))
        self.paint_under(canvas, inside._replace(y=canvas.paragraph(inside, inside.y, self.text)))
        buttons = [(key.name, key.label) for key in self.keys() if key.label]
        draw_buttons(canvas, box, box.bottom - 3, buttons)

    def paint_under(self, canvas: Canvas, area: Region) -> None:
        """What goes between the text and the buttons."""


class Forfeit(Dialog):
    def __init__(self, verb: str, leave: Callable[[], object]) -> None:
        super().__init__(
            f"{verb} in the middle of a round?",
            "At this table, leaving now loses your bet and counts as a lost game.",
        )
        self._verb, self._leave = verb, leave

    def keys(self) -> list[Key]:
        return [
            Key("y", f"{self._verb} and lose it", self._agree),
            Key("n", "Play on", self.back),
            Key("escape", "", self.back),
        ]

    def _agree(self) -> None:
        self.back()
        self.upcard.pages[-1].attempt(self._leave)


class Ask(Dialog):
    """A line to type. It stays open for as long as `use` refuses what was typed."""

    rows_under_text = 2

    def __init__(
        self, heading: str, text: str, use: Callable[[str], object], old: str = ""
    ) -> None:
        super().__init__(heading, text)
        self._use, self._field = use, Field(old)

    def keys(self) -> list[Key]:
        return [
            Key("enter", "OK", self._submit),
            Key("ctrl+u", "Clear", lambda: self._field.edit("ctrl+u")),
            Key("escape", "Cancel", self.back),
        ]

    def other_key(self, key: str) -> None:
        self._field.edit(key)

    def paste(self, text: str) -> None:
        self._field.add(text)

    def paint_under(self, canvas: Canvas, area: Region) -> None:
        self._field.draw(canvas, Region(area.x, area.y + 1, area.width, 1))

    def _submit(self) -> None:
        then = self._use(self._field.typed)
        if isinstance(then, Page):
            self.become(then)
        else:
            self.back()
