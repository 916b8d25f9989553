"""`upcard chart`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from upcard.cli.options import SetOption, TableArgument, console
from upcard.reports.pictures import picture_format, save_figure
from upcard.system.files import check_writable, write_user_file
from upcard.tables import load_table


def chart(
    table: TableArgument,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="Write it as .csv, .pdf, .png, .svg and so on."
        ),
    ] = None,
    overrides: SetOption = None,
    csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
) -> None:
    """Basic strategy, derived for the table."""
    chosen = load_table(table, overrides or ())
    as_picture = output and output.suffix.lower() != ".csv" and picture_format(output, "csv")
    if output:
        check_writable(output)

    from upcard.reports.chart.layout import lay_out
    from upcard.solver.answers import answers_for
    from upcard.strategy.files.writing import chart_csv

    basic = answers_for(chosen.rules).chart
    if output and as_picture:
        from upcard.reports.chart.picture import card_figure

        save_figure(card_figure(chosen, basic), output)
    elif output:
        write_user_file(output, chart_csv(basic).encode("utf-8-sig"))  # Excel needs the mark
    if output:
        print(f"Wrote {output}", file=sys.stderr)
    if csv:
        print(chart_csv(basic), end="")
    elif not output:
        from upcard.reports.chart.text import chart_lines

        screen = console()
        screen.print(*chart_lines(lay_out(chosen, basic), screen.width), sep="\n")
