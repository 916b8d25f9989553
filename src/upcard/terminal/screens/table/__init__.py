"""Sitting at a table: the casino's felt, or a vintage machine."""

from typing import Any

from upcard.game.seat import Seat
from upcard.terminal.screens.session import TerminalSession
from upcard.terminal.screens.table.base import TablePage
from upcard.terminal.screens.table.casino import CasinoPage


def table_page(session: TerminalSession, seat: Seat) -> TablePage[Any]:
    if seat.screen == "casino":
        return CasinoPage(session, seat)
    from upcard.terminal.screens.table.vintage import VintagePage

    return VintagePage(session, seat)
