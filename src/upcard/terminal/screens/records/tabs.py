"""What statistics, history and the review share: three tabs on one table's past."""

from collections.abc import Sequence
from functools import partial

from textual.geometry import Region

from upcard.tables import Table
from upcard.terminal.screens.session import SessionPage, TerminalSession
from upcard.terminal.toolkit.canvas import Canvas
from upcard.terminal.toolkit.keys import Shortcut
from upcard.terminal.toolkit.palette import GOLD, INK, MUTED, RULE


class RecordsPage(SessionPage):
    label: str  # on its tab

    def __init__(
        self, session: TerminalSession, table: Table, pages: Sequence[type["RecordsPage"]]
    ) -> None:
        super().__init__(session)
        self.table, self._pages = table, pages
        self.every_table = False
        self.load()

    @property
    def scope(self) -> Table | None:
        return None if self.every_table else self.table

    def load(self) -> None:
        raise NotImplementedError

    def keys(self) -> list[Shortcut]:
        tab = self._pages.index(type(self))
        following, previous = self._pages[(tab + 1) % len(self._pages)], self._pages[tab - 1]
        return [
            Shortcut("tab", following.label, lambda: self._open(following)),
            Shortcut("right", "", lambda: self._open(following)),
            Shortcut("shift+tab", "", lambda: self._open(previous)),
            Shortcut("left", "", lambda: self._open(previous)),
            *super().keys(),
        ]

    def scope_key(self) -> Shortcut:
        return Shortcut("a", "This table" if self.every_table else "All tables", self._switch_scope)

    def tabs(self, canvas: Canvas) -> Region:
        """Draw the title and the tabs. Gives the room under them."""
        title = "All tables" if self.every_table else self.table.title
        area = self.frame(canvas, title)
        canvas.text(area.x, area.y, "─" * area.width, RULE)
        x = area.x + 1
        for page in self._pages:
            look = (INK, GOLD, True) if page is type(self) else (MUTED, None, False)
            end = canvas.text(x, area.y, f" {page.label} ", *look)
            canvas.clickable(Region(x, area.y, end - x, 1), partial(self._open, page))
            x = end + 2
        return area.shrink((2, 0, 0, 0))

    def may_repeat(self, key: str) -> bool:
        return key not in ("left", "right") and super().may_repeat(key)

    def _switch_scope(self) -> None:
        self.every_table = not self.every_table
        self.load()

    def _open(self, page: type["RecordsPage"]) -> None:
        self.become(page(self.session, self.table, self._pages))
