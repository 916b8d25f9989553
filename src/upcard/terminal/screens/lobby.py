"""The lobby: every table with its rules and your cash there.

The other screens are imported when they are opened, which keeps the first frame quick.
"""

from functools import partial

from textual.content import Content
from textual.geometry import Region

from upcard.engine import BadInput
from upcard.game import records
from upcard.game.records import Listing, Statistics
from upcard.game.scores import is_newcomer
from upcard.game.seat import Seat
from upcard.tables import Table, load_table
from upcard.tables.describe import describe
from upcard.terminal.draw.lobby import draw_about, draw_masthead, draw_unusable
from upcard.terminal.screens.session import SessionPage, TerminalSession
from upcard.terminal.toolkit.canvas import Canvas, clip
from upcard.terminal.toolkit.keys import Shortcut
from upcard.terminal.toolkit.menu import Menu
from upcard.terminal.toolkit.palette import RULE
from upcard.terminal.toolkit.text import BOLD, QUIET, column, styled

_OWN_TABLES = "Your tables"
_FIRST_CHOICE = "vegas"
_NUMBERED = 9


class LobbyPage(SessionPage):
    called = "Lobby"
    widget: Menu

    def __init__(self, session: TerminalSession, at: str = "") -> None:
        """It opens on the table named `at`, if that is listed."""
        super().__init__(session)
        self.widget = Menu(self._row)
        self._bankroll: Statistics | None = None
        self._lines, self._is_spaced = 1, False
        self._list(at or _FIRST_CHOICE)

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
            Shortcut("s", "Stats", self._records),
            Shortcut("tab", "", self._records),
            Shortcut("p", "Profile", self._profiles),
            Shortcut("o", "Settings", self._settings),
            Shortcut("ctrl+o", "", self._settings),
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
        tables, about = area.split_vertical(33 if width < 100 else 50)
        for y in area.line_range:
            canvas.text(about.x + 1, y, "│", RULE)
        about, entry = about.shrink((0, 0, 0, 3)), self._entries[self.widget.index]
        if isinstance(entry, str):
            draw_unusable(canvas, about, entry)
        else:
            draw_about(canvas, about, entry, self._bankroll)
        self._fit_list(tables.height)
        return tables

    def _list(self, at: str = "") -> None:
        store, profile = self.session.store, self.session.profile
        lobby = records.lobby(store, profile)
        has_played = any(it.played for it in lobby.listings)
        self._is_newcomer = not has_played and is_newcomer(store, profile)
        # A table's file that cannot be used is listed by what is wrong with it.
        self._entries: list[Listing | str] = [*lobby.listings, *lobby.problems]
        self._groups = [it.group for it in lobby.listings] + [_OWN_TABLES] * len(lobby.problems)
        self.widget.fill(self._groups, lines=self._lines, spaced=self._is_spaced)
        names = [listing.name for listing in lobby.listings]
        if at in names:
            self.widget.index = names.index(at)
        self._plotted: Listing | str = ""
        self._look_up_bankroll()

    def _fit_list(self, height: int) -> None:
        """Summaries, and gaps between the groups, come when there is room for them."""
        count, headings = len(self._groups), 2 * len(set(self._groups)) - 1
        look = 2 if 2 * count + headings <= height else 1, count + headings <= height
        if look != (self._lines, self._is_spaced):
            self._lines, self._is_spaced = look
            self.widget.fill(self._groups, lines=self._lines, spaced=self._is_spaced)

    def _row(self, index: int, width: int) -> Content:
        entry, number = self._entries[index], f" {index + 1}" * (index < _NUMBERED)
        row = column(number, 3, QUIET)
        if isinstance(entry, str):
            return row + styled("A file with a problem")
        cash = " •" * entry.in_round + (f" {clip(entry.cash.text, 11)} " if entry.cash else " ")
        row += column(entry.title, width - 3 - len(cash), BOLD) + styled(cash)
        return row + "\n   " + column(entry.summary, width - 4, QUIET) if self._lines > 1 else row

    def _table(self) -> Table:
        entry = self._entries[self.widget.index]
        if isinstance(entry, str):
            self._list()
            raise BadInput(entry)
        return load_table(entry.name)

    def _look_up_bankroll(self) -> None:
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
        self._help("Rules", (table.title, "\n".join(describe(table))))

    def _profiles(self) -> None:
        from upcard.terminal.screens.profiles import ProfilesPage

        self.visit(ProfilesPage(self.session))

    def _settings(self) -> None:
        from upcard.terminal.screens.settings import SettingsPage

        self.visit(SettingsPage(self.session))

    def _records(self) -> None:
        from upcard.terminal.screens.records import records_page

        self.visit(records_page(self.session, self._table()))

    def _train(self) -> None:
        from upcard.terminal.screens.training.menu import TrainerPage

        self.visit(TrainerPage(self.session, self._table()))

    def _build(self) -> None:
        from upcard.terminal.screens.builder.page import BuilderPage

        self.visit(BuilderPage(self.session, self._table()))

    def _take_lesson(self) -> None:
        from upcard.terminal.screens.training.drill import lesson_page

        self.visit(lesson_page(self.session))
