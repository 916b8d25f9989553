"""The terminal game: the three ways to start it."""

import sys
from contextlib import closing

from upcard.game.coach.solver_process import SolverProcess
from upcard.game.seat import Seat
from upcard.store import Profile, Store
from upcard.tables import Table
from upcard.terminal.screens.lobby import LobbyPage
from upcard.terminal.screens.session import TerminalSession
from upcard.terminal.screens.table import table_page
from upcard.terminal.screens.table.base import ForfeitWarning, TablePage
from upcard.terminal.toolkit.app import PagedApp
from upcard.terminal.toolkit.page import Page


class Upcard(PagedApp):
    def interrupted(self) -> None:
        """Where leaving loses a bet, the first Ctrl-C warns and the second quits."""
        tables = (page for page in self.pages if isinstance(page, TablePage))
        is_warned = isinstance(self.screen, ForfeitWarning)
        if is_warned or not any(table.leaving_forfeits() for table in tables):
            self.exit()
        else:
            self.push_screen(ForfeitWarning("Quit", self.exit))


def run_lobby(store: Store, profile: Profile) -> None:
    session = TerminalSession(store, profile, SolverProcess())
    _run(session, LobbyPage(session))


def run_table(seat: Seat) -> None:
    """Leaving the table goes on to the lobby, or ends the program for a practice seat."""
    session = TerminalSession(seat.store, seat.profile, SolverProcess())
    lobby = [] if seat.is_practice else [LobbyPage(session, seat.table.name)]
    _run(session, *lobby, table_page(session, seat))


def run_trainer(store: Store, profile: Profile, table: Table) -> None:
    from upcard.terminal.screens.training.menu import TrainerPage

    session = TerminalSession(store, profile, SolverProcess())
    _run(session, TrainerPage(session, table))


def _run(session: TerminalSession, *pages: Page) -> None:
    app = Upcard(*pages)
    with closing(session):
        app.run()
    if app.return_code:
        sys.exit(app.return_code)
