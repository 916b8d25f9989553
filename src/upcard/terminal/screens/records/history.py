"""Past rounds, newest first. Older ones are fetched as the list nears them."""

from collections.abc import Sequence

from textual.content import Content
from textual.geometry import Region

from upcard.game.records import HistoryLine, history_page
from upcard.tables import Table
from upcard.terminal.screens.records.export import ask_to_export
from upcard.terminal.screens.records.tabs import RecordsPage
from upcard.terminal.screens.session import TerminalSession
from upcard.terminal.toolkit.canvas import Canvas, clip, wrap
from upcard.terminal.toolkit.keys import Shortcut
from upcard.terminal.toolkit.menu import Menu
from upcard.terminal.toolkit.palette import MUTED, RULE
from upcard.terminal.toolkit.text import QUIET, column

_FETCHED = 150  # rounds at a time: more than a window holds
_DETAIL_ROWS = 8
_BET, _PLAYER, _DEALER, _NET = 1, 2, 3, 5


class RoundsPage(RecordsPage):
    label = "History"
    widget: Menu

    def __init__(
        self, session: TerminalSession, table: Table, pages: Sequence[type[RecordsPage]]
    ) -> None:
        self.widget = Menu(self._row)
        super().__init__(session, table, pages)

    def load(self) -> None:
        self._lines: list[HistoryLine] = []
        self._older: int | None = None
        self._widest = [len(head) for head in self._heads()]
        self.widget.fill([])
        self._fetch()
        self.widget.index = 0

    def keys(self) -> list[Shortcut]:
        return [
            Shortcut("pagedown", "Older", lambda: self.other_key("pagedown")),
            Shortcut(" ", "", lambda: self.other_key("pagedown")),
            Shortcut("pageup", "Newer", lambda: self.other_key("pageup")),
            self.scope_key(),
            Shortcut("e", "Export", lambda: self.visit(ask_to_export(self.session, self.scope))),
            *super().keys(),
        ]

    def other_key(self, key: str) -> None:
        super().other_key(key)
        self._fetch_ahead()

    def on_mount(self) -> None:
        self.watch(self.widget, "scroll_y", lambda: self.attempt(self._fetch_ahead), init=False)

    def paint(self, canvas: Canvas) -> Region | None:
        area = self.tabs(canvas)
        if not self._lines:
            canvas.text(area.x, area.y, "No rounds have been played here yet.", MUTED)
            return None
        has_scrollbar = len(self._lines) > area.height - 3
        width = area.width - 1 if has_scrollbar else area.width
        canvas.text(area.x, area.y, self._columns(self._heads(), width).plain, MUTED)
        details = wrap(_in_full(self._lines[self.widget.index]), area.width - 2, _DETAIL_ROWS)
        rule = area.bottom - max(len(details), 2)
        canvas.text(area.x, rule, "─" * area.width, RULE)
        for y, line in enumerate(details, rule + 1):
            canvas.text(area.x + 1, y, line, MUTED)
        return Region(area.x, area.y + 1, area.width, rule - area.y - 1)

    def _fetch(self) -> None:
        store, profile = self.session.store, self.session.profile
        page = history_page(store, profile, self.scope, _FETCHED, self._older)
        self._lines += page.lines
        self._older = page.older
        columns = zip(self._widest, *map(self._cells, page.lines), strict=True)
        self._widest = [max([need, *map(len, cells)]) for need, *cells in columns]
        self.widget.extend(len(page.lines))

    def _fetch_ahead(self) -> None:
        reached = max(self.widget.index, self.widget.scroll_offset.y)
        if self._older is not None and reached > len(self._lines) - 2 * _FETCHED // 3:
            self._fetch()

    def _heads(self) -> tuple[str, ...]:
        return "Table" if self.every_table else "Round", "Bet", "You", "Dealer", "Result", "Net"

    def _cells(self, line: HistoryLine) -> tuple[str, ...]:
        number = f"{line.number:,}" if line.kind == "round" else ""
        first = line.table if self.every_table else number
        net = line.net.text if line.net else ""
        return first, line.bet, line.player, line.dealer, line.result, net

    def _row(self, index: int, width: int) -> Content:
        line = self._lines[index]
        row = self._columns(self._cells(line), width)
        if not line.verdict:
            return row.stylize(QUIET)
        return row.stylize(f"$up-{line.verdict}", len(row) - len(self._cells(line)[_NET]) - 2)

    def _columns(self, cells: tuple[str, ...], width: int) -> Content:
        widths = _widths(self._widest, width - 2)
        parts = []
        for place, (text, room) in enumerate(zip(cells, widths, strict=True)):
            is_amount = place in (_BET, _NET)
            parts.append(column(clip(text, room).rjust(room) if is_amount else text, room))
        return Content("  ").join(parts).pad(1, 1)


def _in_full(line: HistoryLine) -> str:
    """The whole round, with what its row had no room for."""
    if line.kind == "buy_in":
        return "A new stake. No statistic counts it as winnings."
    lines = [f"{line.when}  {line.player} against {line.dealer}: {line.moves or 'no moves'}."]
    if "+" in line.bet:
        lines.append(f"Bets {line.bet}: {line.result}.")
    if line.sides:
        lines.append(f"Side bets: {line.sides}.")
    if line.others:
        lines.append(line.others)
    return "\n".join(lines)


def _widths(needs: list[int], room: int) -> list[int]:
    """Each column as wide as it needs, with the widest giving way; the hands take what is spare."""
    widths, room = [min(need, room) for need in needs], room - 2 * (len(needs) - 1)
    while sum(widths) > room:
        widths[widths.index(max(widths))] -= 1
    spare = room - sum(widths)
    widths[_PLAYER] += spare - spare // 2
    widths[_DEALER] += spare // 2
    return widths
