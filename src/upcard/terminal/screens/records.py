"""A table's past, on three tabs: its statistics, its history, and luck or skill."""

from functools import partial
from math import ceil

from textual.content import Content
from textual.geometry import Region

from upcard.game.coach.review import Review, start_review
from upcard.game.records import HistoryLine, history_page, statistics
from upcard.game.view import words
from upcard.tables import Table
from upcard.terminal.draw.plot import draw_bankroll
from upcard.terminal.screens.export import ask_to_export
from upcard.terminal.screens.session import WORKING, SessionPage, TerminalSession
from upcard.terminal.toolkit.canvas import Canvas, centred, clip, wrap
from upcard.terminal.toolkit.keys import Shortcut
from upcard.terminal.toolkit.palette import GOLD, INK, MUTED, RULE, TEXT, VERDICTS
from upcard.terminal.toolkit.widgets import QUIET, Menu, column

_IN_A_COLUMN = 4  # statistics, at the least
_FETCHED = 150  # rounds at a time: more than a window holds
_DETAIL_ROWS = 8
_BET, _PLAYER, _DEALER, _NET = 1, 2, 3, 5  # the history's columns


class RecordsPage(SessionPage):
    """One of the three tabs. A subclass gives `label`, `load` and `paint`."""

    label: str

    def __init__(self, session: TerminalSession, table: Table) -> None:
        super().__init__(session)
        self.table, self.every_table = table, False
        self.load()

    @property
    def scope(self) -> Table | None:
        """The table whose rounds are shown, or None for all of them."""
        return None if self.every_table else self.table

    def load(self) -> None:
        raise NotImplementedError

    def keys(self) -> list[Shortcut]:
        tab = _TABS.index(type(self))
        following, previous = _TABS[(tab + 1) % len(_TABS)], _TABS[tab - 1]
        return [
            Shortcut("tab", following.label, partial(self._open, following), also=("right",)),
            Shortcut("shift+tab", "", partial(self._open, previous), also=("left",)),
            *super().keys(),
        ]

    def scope_key(self) -> Shortcut:
        return Shortcut("a", "This table" if self.every_table else "All tables", self._switch_scope)

    def draw_tabs(self, canvas: Canvas) -> Region:
        """Draw the title and the tabs. Gives the room under them."""
        title = "All tables" if self.every_table else self.table.title
        area = self.draw_frame(canvas, title)
        canvas.text(area.x, area.y, "─" * area.width, RULE)
        x = area.x + 1
        for page in _TABS:
            if page is type(self):
                end = canvas.text(x, area.y, f" {page.label} ", INK, GOLD, bold=True)
            else:
                end = canvas.text(x, area.y, f" {page.label} ", MUTED)
            canvas.clickable(Region(x, area.y, end - x, 1), partial(self._open, page))
            x = end + 2
        return area.shrink((2, 0, 0, 0))

    def may_repeat(self, key: str) -> bool:
        return key not in ("left", "right") and super().may_repeat(key)

    def _switch_scope(self) -> None:
        self.every_table = not self.every_table
        self.load()

    def _open(self, page: type["RecordsPage"]) -> None:
        self.become(page(self.session, self.table))


class StatisticsPage(RecordsPage):
    label = "Statistics"

    def load(self) -> None:
        self._statistics = statistics(self.session.store, self.session.profile, self.table)

    def paint(self, canvas: Canvas) -> None:
        area, figures = self.draw_tabs(canvas), self._statistics.figures
        widest = max(len(label + value) for label, value in figures) + 1
        columns = 3 if 3 * widest + 6 <= area.width else 2
        rows = max(ceil(len(figures) / columns), _IN_A_COLUMN)
        width = min((area.width - 3 * (columns - 1)) // columns, 38)
        for place, (label, value) in enumerate(figures):
            column, row = divmod(place, rows)
            x, y = area.x + column * (area.width - width) // (columns - 1), area.y + row
            canvas.text(x, y, label, MUTED)
            canvas.right(x + width, y, value, TEXT, bold=True)
        plot = Region(area.x, area.y + rows + 1, area.width, min(area.height - rows, 30))
        draw_bankroll(canvas, plot, self._statistics, has_money=self.table.house.money)


class HistoryPage(RecordsPage):
    """Past rounds, newest first. Older ones are fetched as the list nears them."""

    label = "History"
    widget: Menu

    def __init__(self, session: TerminalSession, table: Table) -> None:
        self.widget = Menu(self._row)
        super().__init__(session, table)

    def load(self) -> None:
        self._lines: list[HistoryLine] = []
        self._older: int | None = None
        self._widest = [len(head) for head in self._headings()]
        self.widget.fill([])
        self._fetch()
        self.widget.index = 0

    def keys(self) -> list[Shortcut]:
        return [
            Shortcut("pagedown", "Older", lambda: self.other_key("pagedown"), also=(" ",)),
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
        area = self.draw_tabs(canvas)
        if not self._lines:
            canvas.text(area.x, area.y, "No rounds have been played here yet.", MUTED)
            return None
        has_scrollbar = len(self._lines) > area.height - 3
        width = area.width - 1 if has_scrollbar else area.width
        canvas.text(area.x, area.y, self._columns(self._headings(), width).plain, MUTED)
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

    def _headings(self) -> tuple[str, ...]:
        return "Table" if self.every_table else "Round", "Bet", "You", "Dealer", "Result", "Net"

    def _cells(self, line: HistoryLine) -> tuple[str, ...]:
        number = f"{line.number:,}" if line.kind == "round" else ""
        first = line.table if self.every_table else number
        net = line.net.text if line.net else ""
        return first, line.bet, line.player, str(line.dealer), line.result, net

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
    moves = "; ".join(line.moves) or "no moves"
    lines = [f"{line.when}  {line.player} against {line.dealer}: {moves}."]
    if line.bet and len(line.own) > 1:
        lines.append(f"Bets {line.bet}: {line.result}.")
    if line.sides:
        lines.append(f"Side bets: {'; '.join(line.sides)}.")
    if line.others:
        lines.append("; ".join(f"{held.who}: {held}" for held in line.others))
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


class ReviewPage(RecordsPage):
    label = "Luck or skill"

    def load(self) -> None:
        session, self.waiting_note = self.session, WORKING
        self._review: Review | None = None
        self._asked = start_review(session.store, session.profile, self.scope, session.solver)
        self.when_done(self._asked, partial(self._show_review, self._asked))

    def keys(self) -> list[Shortcut]:
        return [self.scope_key(), *super().keys()]

    def _show_review(self, asked: object, review: Review) -> None:
        if asked is self._asked:  # and not from before the scope was switched
            self._review = review

    def paint(self, canvas: Canvas) -> None:
        area, review = self.draw_tabs(canvas), self._review
        if not review or not review.rounds:
            canvas.paragraph(area, area.y, review.verdict if review else self.waiting_note, MUTED)
            return
        area = centred(area.grow((0, 0, 1, 0)), 100, area.height + 1)
        y = canvas.paragraph(area, _draw_sum(canvas, area, review) + 1, review.verdict) + 1
        if not review.habits:
            canvas.text(area.x, y, "No costly habits were found.", GOLD, bold=True)
            return
        rows = [("Costliest habits", "You chose", "Right play", "Times", "Cost")]
        for habit in review.habits:
            rows.append((habit.spot, habit.made, habit.right, f"{habit.times:,}", habit.cost.text))
        for place, (spot, made, right, times, cost) in enumerate(rows[: area.bottom - y]):
            figures = f"{made:<11}{right:<11}{times:>7}{clip(cost, 12):>14}"
            ink, room = TEXT if place else GOLD, area.width - len(figures) - 1
            canvas.text(area.x, y + place, clip(spot, room), ink, bold=not place)
            canvas.right(area.right, y + place, figures, ink, bold=not place)


def _draw_sum(canvas: Canvas, area: Region, review: Review) -> int:
    """Draw the parts and the result that they add up to, and give the row after them."""
    rule = area.y + len(review.parts)
    rows = [*enumerate(review.parts, area.y), (rule + 1, review.result)]
    end = area.x + max(len(part.label) + len(part.amount.text) for _, part in rows) + 3
    for y, part in rows:
        ink = VERDICTS[words.verdict(part.amount.cents)]
        canvas.text(area.x, y, part.label, TEXT, bold=part is review.result)
        canvas.right(end, y, part.amount.text, ink, bold=True)
        canvas.text(end + 3, y, clip(part.note, area.right - end - 3), MUTED)
    canvas.text(area.x, rule, "─" * (end - area.x), RULE)
    return rule + 2


_TABS: tuple[type[RecordsPage], ...] = (StatisticsPage, HistoryPage, ReviewPage)
