"""The table builder: its form, the edge and chart as they change, and saving."""

from upcard.engine import BadInput
from upcard.game.builder.form import draft, rule_in_words
from upcard.game.builder.preview import LEAST_SHOWN, change_in_words
from upcard.game.builder.saving import TableExists, is_own, save_table
from upcard.tables import Table
from upcard.tables.describe import printed_on_felt, summary
from upcard.web.api.study.answering import AddressAsked, needs_solver, signed
from upcard.web.api.study.chart import chart_data, edge_in_words
from upcard.web.api.visitor import Visitor


class Saving(AddressAsked):
    title: str = ""
    over: str = ""  # the user's table that they have agreed to replace


def form(visitor: Visitor, asked: AddressAsked) -> object:
    """It never waits for the solver."""
    base = visitor.table
    if not visitor.open_seats.study.is_live:
        raise needs_solver("The table builder")
    made = draft(base, asked.by_key)
    return {
        "sections": made.sections,
        "changes": made.changes,
        "printed": made.table and printed_on_felt(made.table),
        "summary": made.table and summary(made.table),
        "title": base.title,
        "is_own": is_own(base),
    }


def preview(visitor: Visitor, asked: AddressAsked) -> object:
    return visitor.open_seats.study.ask(_solved, _built(visitor, asked), visitor.table)


def worths(visitor: Visitor, asked: AddressAsked) -> object:
    return visitor.open_seats.study.ask(_worths, _built(visitor, asked), can_wait=True)


def save(visitor: Visitor, asked: Saving) -> object:
    try:
        table = save_table(_built(visitor, asked), asked.title, asked.over)
    except TableExists as error:
        return {"exists": error.name, "message": str(error)}
    return {"name": table.name, "title": table.title}


def _built(visitor: Visitor, asked: AddressAsked) -> Table:
    if not visitor.open_seats.study.is_live:
        raise needs_solver("The table builder")
    made = draft(visitor.table, asked.by_key)
    if not made.table:
        wrong = next(
            field for section in made.sections for field in section.fields if field.problem
        )
        is_named = wrong.label in wrong.problem
        raise BadInput(wrong.problem if is_named else f"{wrong.label}: {wrong.problem}")
    return made.table


def _solved(table: Table, base: Table) -> dict[str, object]:
    """Not from kept answers, which take longer and would keep a file for every tick."""
    from upcard.solver.study import basic_chart, edge

    ev = edge(table.rules, "basic")
    shown = chart_data(table, basic_chart(table.rules))
    return {"edge": edge_in_words(ev), "change": change_in_words(table, ev, base), "chart": shown}


def _worths(table: Table) -> list[dict[str, object]]:
    from upcard.solver.study import rule_values

    return [
        {"rule": rule_in_words(key, value), "worth": signed(f"{worth:+.2%}"), "is_gain": worth > 0}
        for key, value, worth in rule_values(table.rules)
        if abs(worth) >= LEAST_SHOWN
    ]
