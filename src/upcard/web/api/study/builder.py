"""The table builder: its form, the edge and chart as they change, saving and deleting."""

from upcard.game.builder import preview as previews
from upcard.game.builder.form import draft
from upcard.game.builder.saving import TableExists, delete_table, is_own, save_table
from upcard.tables import Table
from upcard.tables.shorthand import shorthand
from upcard.web.api.study.answering import AddressAsked
from upcard.web.api.study.chart import chart_data
from upcard.web.api.visitor import Visitor


class Saving(AddressAsked):
    title: str = ""
    over: str = ""  # the user's table that they have agreed to replace


def form(visitor: Visitor, asked: AddressAsked) -> object:
    """The form with what is typed. It never waits for the solver."""
    base = visitor.table
    made = draft(base, asked.by_key)
    return {
        "sections": made.sections,
        "shorthand": shorthand(made.table) if made.table else "",
        "title": base.title,
        "is_own": is_own(base),
    }


def preview(visitor: Visitor, asked: AddressAsked) -> object:
    return visitor.study.ask(_preview, _table_on_the_form(visitor, asked), visitor.table)


def worths(visitor: Visitor, asked: AddressAsked) -> object:
    table = _table_on_the_form(visitor, asked)
    return visitor.study.ask(previews.rule_worths, table, can_wait=True)


def save(visitor: Visitor, asked: Saving) -> object:
    try:
        table = save_table(_table_on_the_form(visitor, asked), asked.title, asked.over)
    except TableExists as error:
        return {"exists": error.name, "message": str(error)}
    return {"name": table.name, "title": table.title}


def delete(visitor: Visitor) -> object:
    delete_table(visitor.table)
    return {}


def _table_on_the_form(visitor: Visitor, asked: AddressAsked) -> Table:
    return draft(visitor.table, asked.by_key).finished()


def _preview(table: Table, base: Table) -> dict[str, object]:
    edge, change, chart, changed_cells = previews.preview(table, base)
    return {"edge": edge, "change": change, "chart": chart_data(table, chart, changed_cells)}
