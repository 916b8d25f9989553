"""`upcard chart`."""

import re
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from upcard.analysis.short_chart import DEFAULT_RULES, FoundRules, short_chart_for
from upcard.cli.grouped_help import GroupedCommand
from upcard.cli.options import JsonOption, SetOption, TableArgument, console, print_json
from upcard.engine import BadInput
from upcard.reports.pictures import picture_format, save_figure
from upcard.solver.answers import answers_for
from upcard.strategy.chart import code_of
from upcard.system.files import check_writable, write_user_file
from upcard.tables import Table, load_table


class Command(GroupedCommand):
    """Typer has no option whose value may be left out, so a bare `--short` is given one."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        filled = [
            f"--short={DEFAULT_RULES}" if arg == "--short" and not _is_number(following) else arg
            for arg, following in zip(args, [*args[1:], ""], strict=False)
        ]
        return super().parse_args(ctx, filled)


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

    found = None if short is None else short_chart_for(chosen, short)
    cells = found.to_chart() if found else answers_for(chosen.rules).chart
    if output and as_picture:
        from upcard.reports.chart.picture import card_figure, rules_figure

        save_figure(rules_figure(found) if found else card_figure(chosen, cells), output)
    elif output:
        write_user_file(output, cells.to_csv().encode("utf-8-sig"))  # Excel needs the mark
    if output:
        print(f"Wrote {output}", file=sys.stderr)
    if json:
        print_json({"table": chosen.name} | (_rules_data(found) if found else _chart_data(chosen)))
    elif csv:
        print(cells.to_csv(), end="")
    elif not output:
        from upcard.reports.chart.layout import lay_out
        from upcard.reports.chart.text import chart_lines, rule_lines

        screen = console()
        if found:
            screen.print(*rule_lines(found, screen.width), sep="\n")
        else:
            screen.print(*chart_lines(lay_out(chosen, cells), screen.width), sep="\n")


def _chart_data(table: Table) -> dict[str, object]:
    answers = answers_for(table.rules)
    basic = answers.chart
    rows = [row._asdict() | {"cells": [*map(code_of, cells)]} for row, cells in basic.rows.items()]
    return {"columns": basic.columns, "rows": rows, "ev": answers.basic}


def _rules_data(found: FoundRules) -> dict[str, object]:
    return {"rules": found.rules, "ev": found.ev, "chart_ev": found.chart_ev}


def _is_number(arg: str) -> bool:
    return bool(re.fullmatch(r"[-+]?[\d.]+", arg))
