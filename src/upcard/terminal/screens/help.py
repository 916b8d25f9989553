"""Pages to read: how blackjack is played, a table's rules, and its keys."""

from collections.abc import Iterator, Sequence

from textual.content import Content
from textual.geometry import Region

from upcard.game.view.guide import HOW_TO_PLAY
from upcard.terminal.screens.session import SessionPage, TerminalSession
from upcard.terminal.toolkit.canvas import Canvas, centred, wrap
from upcard.terminal.toolkit.keys import Shortcut
from upcard.terminal.toolkit.widgets import ACCENT, BOLD, Reader, column, styled

# A heading over a paragraph, or over keys with what they do.
HelpSection = tuple[str, str | Sequence[tuple[str, str]]]

_KEY_COLUMNS, _MEANING_COLUMNS = 14, 60


class HelpPage(SessionPage):
    """Some sections to read, and then how blackjack is played."""

    widget: Reader

    def __init__(
        self, session: TerminalSession, title: str, sections: Sequence[HelpSection] = ()
    ) -> None:
        super().__init__(session)
        self._heading = title
        parts = (Content("\n").join(_lines(*section)) for section in (*sections, *HOW_TO_PLAY))
        self.widget = Reader(Content("\n\n").join(parts))

    def keys(self) -> list[Shortcut]:
        return [*self.widget.keys(), *super().keys(), Shortcut("?", "", self.back)]

    def paint(self, canvas: Canvas) -> Region:
        return centred(self.draw_frame(canvas, self._heading), 90, canvas.height)


def _lines(heading: str, body: str | Sequence[tuple[str, str]]) -> Iterator[Content]:
    yield styled(heading, ACCENT, BOLD)
    if isinstance(body, str):
        yield styled(body)
        return
    for keys, meaning in body:
        for row, line in enumerate(wrap(meaning, _MEANING_COLUMNS)):
            yield column("" if row else f"  {keys}", _KEY_COLUMNS, ACCENT, BOLD) + styled(line)
