"""The chart in ten rules, for the page and for the card that it prints."""

from upcard.engine import Move
from upcard.game.coach.lookup import Lookup, ask
from upcard.reports.chart.layout import made_for
from upcard.reports.chart.squares import COLOURS
from upcard.tables import Table
from upcard.web.api.visitor import Visitor


def rules(visitor: Visitor) -> object:
    return ask(visitor.open_seats.solver, _rules_page, visitor.table)


def _rules_page(lookup: Lookup, table: Table) -> dict[str, object]:
    found = lookup.short_chart(table)
    *rules, otherwise = (
        {"colour": COLOURS[Move(move)], "text": text, "reason": reason}
        for move, text, reason in found.lines
    )
    return {
        "title": table.title,
        "heading": found.heading,
        "made_for": made_for(table),
        "rules": rules,
        "otherwise": otherwise,
        "notes": found.notes,
        "cost": found.cost,
    }
