"""The terminal game: the three ways to start it. Each loads only the screen that it opens on."""

import sys
from contextlib import closing
from functools import partial

from upcard.game.coach.solver.process import SolverProcess
from upcard.game.seat import Seat
from upcard.store import Profile, Store
from upcard.tables import Table
from upcard.terminal.screens.session import TerminalSession
from upcard.terminal.toolkit.app import PagedApp
from upcard.terminal.toolkit.page import Page


def run_lobby(store: Store, profile: Profile) -> None:
    session = TerminalSession(store, profile, SolverProcess())
    _run(session, _lobby(session))


def run_table(seat: Seat) -> None:
    """Leaving the table goes on to the lobby, or ends the program for a practice seat."""
    from upcard.terminal.screens.table import table_page

    session = TerminalSession(seat.store, seat.profile, SolverProcess())
    page = table_page(session, seat)
    if not seat.is_practice:
        page.lobby = partial(_lobby, session, seat.table.name)
    _run(session, page)


def run_trainer(store: Store, profile: Profile, table: Table) -> None:
    from upcard.terminal.screens.training.menu import TrainerPage

    session = TerminalSession(store, profile, SolverProcess())
    _run(session, TrainerPage(session, table))


def _lobby(session: TerminalSession, at: str = "") -> Page:
    from upcard.terminal.screens.lobby import LobbyPage

    return LobbyPage(session, at)


def _run(session: TerminalSession, page: Page) -> None:
    app = PagedApp(page)
    with closing(session):
        app.run()
    if app.return_code:
        sys.exit(app.return_code)
