"""`upcard chart`."""

import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer

from upcard.analysis.short_chart import DEFAULT_RULES, short_chart_for
from upcard.cli.grouped_help import GroupedCommand
from upcard.cli.options import JsonOption, SetOption, TableArgument, console, print_json
from upcard.engine import BadInput
from upcard.reports.pictures import picture_format, save_figure
from upcard.solver.answers import answers_for
from upcard.strategy.chart import Chart, code_of
from upcard.system.files import check_writable, write_user_file
from upcard.tables import Table, load_table

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from rich.text import Text


class Command(GroupedCommand):
    """Typer has no option whose value may be left out, so a bare `--short` is given one."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        filled = [
            f"--short={DEFAULT_RULES}" if arg == "--short" and not _is_number(following) else arg
            for arg, following in zip(args, [*args[1:], ""], strict=False)
        ]
        return super().parse_args(ctx, filled)


class _Report(NamedTuple):
    """What was asked for, in each of its forms."""

    chart: Chart
    data: dict[str, object]
    lines: "Callable[[int], Iterator[Text]]"  # for a terminal of this width
    card: "Callable[[], Figure]"


def chart(
    table: TableArgument,
    short: Annotated[
        int | None,
        typer.Option(metavar="[N]", help=f"The chart in N rules, {DEFAULT_RULES} by default."),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="Write it as .csv, .pdf, .png, .svg and so on."
        ),
    ] = None,
    overrides: SetOption = None,
    csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
    json: JsonOption = False,
) -> None:
    """Basic strategy, derived for the table."""
    chosen = load_table(table, overrides or ())
    if csv and json:
        raise BadInput("Choose --csv or --json, not both.")
    as_picture = output and output.suffix.lower() != ".csv" and picture_format(output, "csv")
    if output:
        check_writable(output)

    report = _whole_chart(chosen) if short is None else _short_chart(chosen, short)
    if output and as_picture:
        save_figure(report.card(), output)
    elif output:
        write_user_file(output, report.chart.to_csv().encode("utf-8-sig"))  # Excel needs the mark
    if output:
        print(f"Wrote {output}", file=sys.stderr)
    if json:
        print_json(report.data)
    elif csv:
        print(report.chart.to_csv(), end="")
    elif not output:
        screen = console()
        screen.print(*report.lines(screen.width), sep="\n")


def _whole_chart(table: Table) -> _Report:
    from upcard.reports.chart.layout import lay_out
    from upcard.reports.chart.text import chart_lines

    answers = answers_for(table.rules)
    basic = answers.chart

    def card() -> "Figure":
        from upcard.reports.chart.picture import card_figure

        return card_figure(table, basic)

    rows = [row._asdict() | {"cells": [*map(code_of, cells)]} for row, cells in basic.rows.items()]
    data = {"table": table.name, "columns": basic.columns, "rows": rows, "ev": answers.basic}
    return _Report(basic, data, lambda width: chart_lines(lay_out(table, basic), width), card)


def _short_chart(table: Table, size: int) -> _Report:
    from upcard.reports.chart.short import rule_lines, rules_data

    found = short_chart_for(table, size)

    def card() -> "Figure":
        from upcard.reports.chart.picture import rules_figure

        return rules_figure(found)

    return _Report(
        found.to_chart(), rules_data(found), lambda width: rule_lines(found, width), card
    )


def _is_number(arg: str) -> bool:
    return bool(re.fullmatch(r"[-+]?[\d.]+", arg))
