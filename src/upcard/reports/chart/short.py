"""The chart in a few rules, on the terminal and as data."""

from collections.abc import Iterator
from textwrap import wrap

from rich.text import Text

from upcard.analysis.short_chart import FoundRules
from upcard.reports.chart.layout import made_for

_INDENT = " " * 4
_MAX_WIDTH = 88


def rule_lines(found: FoundRules, width: int) -> Iterator[Text]:
    width = min(width, _MAX_WIDTH)
    yield Text(f"{found.heading}: {found.table.title}", "bold")
    yield from map(Text, wrap(made_for(found.table), width))
    yield Text()
    for number, (_, text, reason) in enumerate(found.lines, 1):
        label = f"{number:2}. " if number <= len(found.rules) else _INDENT
        yield Text.assemble(label, (text, "bold"))
        yield from map(Text, wrap(reason, width, initial_indent=_INDENT, subsequent_indent=_INDENT))
    for paragraph in (" ".join(found.notes), found.cost):
        yield Text()
        yield from map(Text, wrap(paragraph, width))


def rules_data(found: FoundRules) -> dict[str, object]:
    return {
        "table": found.table.name,
        "rules": found.rules,
        "ev": found.ev,
        "chart_ev": found.chart_ev,
    }
