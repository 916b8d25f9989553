"""A table's past, on three tabs."""

from upcard.tables import Table
from upcard.terminal.screens.records.history import RoundsPage
from upcard.terminal.screens.records.review import ReviewPage
from upcard.terminal.screens.records.statistics import StatisticsPage
from upcard.terminal.screens.records.tabs import RecordsPage
from upcard.terminal.screens.session import TerminalSession


def records_page(session: TerminalSession, table: Table) -> RecordsPage:
    return StatisticsPage(session, table, (StatisticsPage, RoundsPage, ReviewPage))
