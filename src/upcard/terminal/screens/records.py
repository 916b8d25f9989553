"""What statistics, history and the review share: three tabs on one table's past."""

from functools import partial

from textual.geometry import Region

from upcard.tables import Table
from upcard.terminal.draw.canvas import Canvas
from upcard.terminal.draw.palette import GOLD, INK, MUTED, RULE
from upcard.terminal.keys import Key
from upcard.terminal.page import Page
from upcard.terminal.player import Player

TABS = ("Statistics", "History", "Luck or skill")


class RecordsPage(Page):
    tab: int

    def __init__(self, player: Player, table: Table) -> None:
        super().__init__()
        self.player, self.table = player, table
        self.every_table = False
        self.load()

    @property
    def scope(self) -> Table | None:
        return None if self.every_table else self.table

    def load(self) -> None:
        raise NotImplementedError

    def keys(self) -> list[Key]:
        following, previous = (self.tab + 1) % len(TABS), (self.tab - 1) % len(TABS)
        return [
            Key("tab", TABS[following], lambda: self._open(following)),
            Key("right", "", lambda: self._open(following)),
            Key("shift+tab", "", lambda: self._open(previous)),
            Key("left", "", lambda: self._open(previous)),
            *super().keys(),
        ]

    def scope_key(self) -> Key:
        return Key("a", "This table" if self.every_table else "All tables", self._switch_scope)

    def tabs(self, canvas: Canvas) -> Region:
        """Draw the title and the tabs. Gives the room under them."""
        title = "All tables" if self.every_table else self.table.title
        area = self.frame(canvas, title, self.player.profile.name)
        canvas.text(area.x, area.y, "─" * area.width, RULE)
        x = area.x + 1
        for tab, label in enumerate(TABS):
            look = (INK, GOLD, True) if tab == self.tab else (MUTED, None, False)
            end = canvas.text(x, area.y, f" {label} ", *look)
            canvas.clickable(Region(x, area.y, end - x, 1), partial(self._open, tab))
            x = end + 2
        return area.shrink((2, 0, 0, 0))

    def _switch_scope(self) -> None:
        self.every_table = not self.every_table
        self.load()

    def _open(self, tab: int) -> None:
        from upcard.terminal.screens.history import HistoryPage
        from upcard.terminal.screens.review import ReviewPage
        from upcard.terminal.screens.statistics import StatisticsPage

        self.become((StatisticsPage, HistoryPage, ReviewPage)[tab](self.player, self.table))
