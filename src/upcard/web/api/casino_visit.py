"""Going to a casino: the tables that can be met there."""

from upcard.analysis.short_chart import has_short_chart
from upcard.engine.money import DOLLAR
from upcard.game.records.edges import known_edge
from upcard.tables import Table, list_tables
from upcard.tables.describe import summary
from upcard.web.api.visitor import Visitor

_COMMONEST = ("strip", "shoe")


def tables(_: Visitor) -> object:
    """The commonest first. An edge that is not known yet is null."""
    found = [table for table in list_tables()[0] if table.screen == "casino" and table.house.money]
    by_name = {table.name: table for table in found}
    return [_described(by_name[name]) for name in dict.fromkeys([*_COMMONEST, *by_name])]


def _described(table: Table) -> dict[str, object]:
    return {
        "name": table.name,
        "title": table.title,
        "blurb": table.house.blurb,
        "summary": summary(table),
        "is_common": table.name in _COMMONEST,
        "edge": known_edge(table.rules),
        "min_bet": table.house.min_bet / DOLLAR,
        "side_bets": [(side_bet.name, side_bet.title) for side_bet in table.side_bets],
        "has_short_chart": has_short_chart(table.rules),
    }
