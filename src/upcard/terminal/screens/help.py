"""Pages to read: how blackjack is played, a table's rules, and its keys."""

from collections.abc import Iterator, Sequence

from upcard.game.view.guide import HOW_TO_PLAY
from upcard.terminal.draw.canvas import Canvas, centred, wrap
from upcard.terminal.draw.palette import GOLD
from upcard.terminal.keys import Key
from upcard.terminal.screens.scrolling import ScrollingPage

Section = tuple[str, str | Sequence[tuple[str, str]]]  # a paragraph, or keys with what they do

_KEY_COLUMNS = 14


class HelpPage(ScrollingPage):
    """Ends with how blackjack is played."""

    def __init__(self, title: str, sections: Sequence[Section] = ()) -> None:
        super().__init__()
        self._heading, self._sections = title, [*sections, *HOW_TO_PLAY]

    def keys(self) -> list[Key]:
        return [*super().keys(), Key("?", "", self.back)]

    def paint(self, canvas: Canvas) -> None:
        area = centred(self.frame(canvas, self._heading), 90, canvas.height)
        lines = list(self._lines(area.width - 1))[:-1]
        sheet = Canvas(area.width, len(lines), canvas.depth)
        for y, (lead, text) in enumerate(lines):
            sheet.text(sheet.text(0, y, lead, GOLD, bold=True), y, text)
        self.show(canvas, area, sheet)

    def _lines(self, width: int) -> Iterator[tuple[str, str]]:
        for heading, body in self._sections:
            yield heading, ""
            if isinstance(body, str):
                yield from (("", line) for line in wrap(body, width))
            else:
                for keys, meaning in body:
                    for row, line in enumerate(wrap(meaning, width - _KEY_COLUMNS)):
                        yield f"  {'' if row else keys}".ljust(_KEY_COLUMNS), line
            yield "", ""
