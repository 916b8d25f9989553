"""The lobby: every table with its rules and your cash there.

The other screens are imported when they are opened, which keeps the first frame quick.
"""

from concurrent.futures import Future
from functools import partial

from textual.content import Content
from textual.geometry import Region

from upcard.engine import BadInput, Rules
from upcard.engine.money import format_money
from upcard.game import records
from upcard.game.coach.solver.jobs import BRIEFLY
from upcard.game.records import Listing, Statistics
from upcard.game.records.edges import Edge, known_edge, solve_edge
from upcard.game.scores import is_newcomer
from upcard.game.seat import Seat
from upcard.tables import Table, load_table
from upcard.tables.describe import describe
from upcard.tables.loading import YOURS
from upcard.tables.shorthand import shorthand
from upcard.terminal.draw.lobby import draw_about, draw_masthead, draw_unusable
from upcard.terminal.screens.session import SessionPage, TerminalSession
from upcard.terminal.toolkit.canvas import Canvas
from upcard.terminal.toolkit.keys import Shortcut
from upcard.terminal.toolkit.palette import MUTED, RULE
from upcard.terminal.toolkit.widgets import BOLD, QUIET, Menu, column, styled

_FIRST_CHOICE = "vegas"
_NUMBERED = 9  # tables that have a key
_KEPT_WIDTH, _CASH_WIDTH = 7, 8


class LobbyPage(SessionPage):
    short_name = "Lobby"
    widget: Menu

    def __init__(self, session: TerminalSession, at: str = "") -> None:
        """It opens on the table named `at`, if that is listed."""
        super().__init__(session)
        self.widget = Menu(self._row)
        self._bankroll: Statistics | None = None
        self._edges: dict[Rules, Edge | None] = {}
        self._jobs: list[Future[Edge | None]] = []
        self._list(at or _FIRST_CHOICE)

    def on_screen_resume(self) -> None:
        self.call_after_refresh(self.attempt, self._find_edges)

    def on_screen_suspend(self) -> None:
        """A game's questions must not wait behind the lobby's."""
        while self._jobs:
            self._jobs.pop().cancel()

    def returned(self) -> None:
        built, self.session.last_built = self.session.last_built, ""
        self._list(built)

    def keys(self) -> list[Shortcut]:
        numbers = range(min(len(self._entries), _NUMBERED))
        return [
            Shortcut("enter", "Play", self._sit),
            *(Shortcut(str(index + 1), "", partial(self._sit, index)) for index in numbers),
            Shortcut("?", "Help", partial(self._help, "How blackjack is played")),
            Shortcut("r", "", self._show_rules),
            Shortcut("l", "", self._take_lesson),
            Shortcut("t", "Train", self._train),
            Shortcut("b", "Build", self._build),
            Shortcut("s", "Stats", self._records, also=("tab",)),
            Shortcut("p", "Profile", self._profiles),
            Shortcut("o", "Settings", self._settings, also=("ctrl+o",)),
            Shortcut("q", "Quit", self.app.exit),
        ]

    def other_key(self, key: str) -> None:
        super().other_key(key)
        self._look_up_bankroll()

    def on_option_list_option_highlighted(self) -> None:
        self.attempt(self._look_up_bankroll)

    def paint(self, canvas: Canvas) -> Region:
        is_tall = canvas.height >= 32
        width = min(canvas.width - 2, 116)
        x, top = (canvas.width - width) // 2, 9 if is_tall else 5
        name = self.session.profile.name
        draw_masthead(canvas, Region(x, 0, width, top), name, offers_lesson=self._is_newcomer)
        area = Region(x, top + 1, width, canvas.height - top - 2)
        tables, about = area.split_vertical(38 if width < 100 else 54)
        canvas.right(tables.right - _CASH_WIDTH - 1, top, "house keeps, per $100 bet", MUTED)
        canvas.right(tables.right - 1, top, "cash", MUTED)
        for y in area.line_range:
            canvas.text(about.x + 1, y, "│", RULE)
        about, entry = about.shrink((0, 0, 0, 3)), self._entries[self.widget.index]
        if isinstance(entry, str):
            draw_unusable(canvas, about, entry)
        else:
            draw_about(canvas, about, entry, self._bankroll)
        self.widget.fit(tables.height, tallest_row=2)
        return tables

    def _list(self, at: str = "") -> None:
        store, profile = self.session.store, self.session.profile
        lobby = records.lobby(store, profile)
        self._tables = lobby.tables
        has_played = any(it.played for it in lobby.listings)
        self._is_newcomer = not has_played and is_newcomer(store, profile)
        # A table's file that cannot be used is listed by what is wrong with it.
        self._entries: list[Listing | str] = [*lobby.listings, *lobby.problems]
        self._groups = [it.group for it in lobby.listings] + [YOURS] * len(lobby.problems)
        self.widget.fill(self._groups)
        names = [listing.name for listing in lobby.listings]
        if at in names:
            self.widget.index = names.index(at)
        self._plotted: Listing | str = ""
        self._look_up_bankroll()

    def _find_edges(self) -> None:
        """Show the edges that are known, and ask the solver for the rest."""
        for rules in dict.fromkeys(table.rules for table in self._tables.values()):
            self._edges[rules] = self._edges.get(rules) or known_edge(rules)
            if not self._edges[rules] and self.is_current:
                self._jobs.append(self.session.solver.submit(solve_edge, rules, linger=BRIEFLY))
                self.when_done(self._jobs[-1], partial(self._show_edge, rules))
        self.widget.fill(self._groups)

    def _show_edge(self, rules: Rules, edge: Edge | None) -> None:
        self._edges[rules] = edge
        self.widget.fill(self._groups)

    def _row(self, index: int, width: int) -> Content:
        entry = self._entries[index]
        row = column(f" {index + 1}" if index < _NUMBERED else "", 3, QUIET)
        if isinstance(entry, str):
            return row + styled("A file with a problem")
        edge = self._edges.get(self._tables[entry.name].rules)
        cash = format_money(entry.cash.cents, width=_CASH_WIDTH - 1) if entry.cash else ""
        kept = edge.kept if edge else ""
        if edge and not entry.cash:  # a table without money keeps no dollars
            kept = f"-{edge.figure}" if edge.is_gain else edge.figure
        figures = f"{kept:>{_KEPT_WIDTH}}{cash:>{_CASH_WIDTH}}"
        figures += "•" if entry.in_round else " "
        row += column(entry.title, width - 3 - len(figures), BOLD) + styled(figures)
        if self.widget.row_height > 1:
            row += styled("\n   ") + column(entry.summary, width - 4, QUIET)
        return row

    def _table(self) -> Table:
        """The table that is marked, read afresh in case its file has been edited."""
        entry = self._entries[self.widget.index]
        if isinstance(entry, str):
            self._list()
            raise BadInput(entry)
        return load_table(entry.name)

    def _look_up_bankroll(self) -> None:
        """Fetch the plot for the table that is marked, as painting may not read the store."""
        entry, session = self._entries[self.widget.index], self.session
        if entry is not self._plotted:
            self._plotted, self._bankroll = entry, None
            if not isinstance(entry, str) and entry.played:
                self._bankroll = records.statistics(session.store, session.profile, self._table())

    def _sit(self, index: int | None = None) -> None:
        from upcard.terminal.screens.table import table_page

        if index is not None:
            self.widget.index = index
        seat = Seat(self.session.store, self.session.profile, self._table())
        self.visit(table_page(self.session, seat))

    def _help(self, title: str, *sections: tuple[str, str]) -> None:
        from upcard.terminal.screens.help import HelpPage

        self.visit(HelpPage(self.session, title, sections))

    def _show_rules(self) -> None:
        table = self._table()
        self._help("Rules", (table.title, "\n".join([*describe(table), shorthand(table)]).strip()))

    def _profiles(self) -> None:
        from upcard.terminal.screens.profiles import ProfilesPage

        self.visit(ProfilesPage(self.session))

    def _settings(self) -> None:
        from upcard.terminal.screens.form import SettingsPage

        self.visit(SettingsPage(self.session))

    def _records(self) -> None:
        from upcard.terminal.screens.records import StatisticsPage

        self.visit(StatisticsPage(self.session, self._table()))

    def _train(self) -> None:
        from upcard.terminal.screens.training.menu import TrainerPage

        self.visit(TrainerPage(self.session, self._table()))

    def _build(self) -> None:
        from upcard.terminal.screens.builder.page import BuilderPage

        self.visit(BuilderPage(self.session, self._table()))

    def _take_lesson(self) -> None:
        from upcard.terminal.screens.training.drill import lesson_page

        self.visit(lesson_page(self.session))
