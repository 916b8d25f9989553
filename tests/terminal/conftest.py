from contextlib import ExitStack

import pytest

from tests.terminal.driving import Clock, WaitingSolver, Window
from upcard.engine import parse_cards
from upcard.game.seat import Seat
from upcard.game.settings import change_setting
from upcard.store import Store
from upcard.tables import load_table
from upcard.terminal.screens.lobby import LobbyPage
from upcard.terminal.screens.session import TerminalSession
from upcard.terminal.screens.table import table_page
from upcard.terminal.toolkit.app import PagedApp
from upcard.terminal.toolkit.page import Page


@pytest.fixture
def solver():
    return WaitingSolver()


@pytest.fixture
def window(monkeypatch, solver, solved_once):
    """Opens pages in a window. It has no colours unless asked, so that its text shows it all."""
    clock, opened = Clock(), []
    monkeypatch.setattr("upcard.terminal.toolkit.gate.monotonic", clock)
    for owner in (Page, PagedApp):
        monkeypatch.setattr(owner, "set_timer", lambda it, _, action: clock.set_timer(it, action))
    monkeypatch.setattr("textual.screen.UPDATE_PERIOD", 0.001)
    monkeypatch.setenv("COLORTERM", "truecolor")

    def open_pages(*pages, size=(80, 24), colour=False):
        if colour:
            monkeypatch.delenv("NO_COLOR", raising=False)
        else:
            monkeypatch.setenv("NO_COLOR", "1")
        opened.append(Window(pages, size, clock, solver))
        return opened[-1]

    yield open_pages
    for each in reversed(opened):
        each.close()


@pytest.fixture
def session(home, solver):
    with Store.open() as store:
        change_setting(store, store.profile(), "speed", "instant")
        session = TerminalSession(store, store.profile(), solver)
        yield session
        session.get_up()


@pytest.fixture
def lobby(session, window):
    return lambda **looks: window(LobbyPage(session), **looks)


@pytest.fixture
def stores():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def practice(stores, window, solver):
    """Sits down to known cards: `practice("vegas", "A 9 K 7", speed="slow")`."""

    def sit(table, cards="", rules=(), size=(80, 24), colour=False, company=(), **settings):
        seat = Seat.practice(load_table(table, rules), 1, parse_cards(cards))
        if company:
            seat.set_company(*company)
        stores.enter_context(seat.store)
        for name, value in ({"speed": "instant"} | settings).items():
            change_setting(seat.store, seat.profile, name, value)
        page = table_page(TerminalSession(seat.store, seat.profile, solver), seat)
        return window(page, size=size, colour=colour)

    return sit
