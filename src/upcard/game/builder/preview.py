"""What the builder shows of the table being built. All of it needs the solver.

It is not read from kept answers, which take longer and would keep a file for every tick.
"""

from typing import NamedTuple

from msgspec import Struct

from upcard.engine import BadInput
from upcard.game.builder.form import field_in_words
from upcard.game.records.edges import Edge, edge_in_words
from upcard.strategy.chart import Chart
from upcard.strategy.rows import Column, Row
from upcard.tables import Table

_LEAST_SHOWN = 5e-5  # less would be written as 0.00%


class Preview(NamedTuple):
    edge: Edge
    change: str  # how the edge compares with that of the table it began as
    chart: Chart
    changed_cells: list[tuple[Row, Column]]  # where the chart differs from that table's


class RuleWorth(Struct, frozen=True):
    rule: str
    worth: str
    is_gain: bool


def preview(table: Table, base: Table) -> Preview:
    """The edge and chart of `table`, beside those of the `base` that it began as."""
    from upcard.solver.study import basic_chart, edge

    ev, chart = edge(table.rules, "basic"), basic_chart(table.rules)
    unchanged = Preview(edge_in_words(ev), "", chart, [])
    if table.rules == base.rules:
        return unchanged
    try:
        gain, base_chart = ev - edge(base.rules, "basic"), basic_chart(base.rules)
    except BadInput:  # it began as a mix of rules that cannot be solved
        return unchanged
    change = f"{abs(gain):.2%} {'better' if gain > 0 else 'worse'} for you than {base.title}."
    if abs(gain) < _LEAST_SHOWN:
        change = f"Much the same as {base.title}."
    return Preview(unchanged.edge, change, chart, _changed_cells(base_chart, chart))


def rule_worths(table: Table) -> list[RuleWorth]:
    """What each rule that differs from the defaults is worth, leaving out the slightest."""
    from upcard.solver.study import rule_values

    return [
        RuleWorth(field_in_words(key, value), f"{worth:+.2%}".replace("-", "−"), worth > 0)
        for key, value, worth in rule_values(table.rules)
        if abs(worth) >= _LEAST_SHOWN
    ]


def _changed_cells(old: Chart, new: Chart) -> list[tuple[Row, Column]]:
    """The cells of both charts that start with another move."""
    return [
        (row, column)
        for row in new.rows
        for column in new.columns
        if row in old.rows
        and column in old.columns
        and new.cell(row, column)[0] != old.cell(row, column)[0]
    ]
