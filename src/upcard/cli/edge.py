"""`upcard edge`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from upcard.cli.options import JsonOption, SetOption, TableArgument, print_json
from upcard.engine import BadInput, Rules
from upcard.tables import load_table
from upcard.tables.describe import summary
from upcard.tables.values import written

_WIDTH = 40


class Strategy(StrEnum):
    OPTIMAL = "optimal"
    BASIC = "basic"


def edge(
    table: TableArgument,
    strategy: Annotated[
        Strategy | None,
        typer.Option(case_sensitive=False, help="Only this figure: perfect play, or the chart."),
    ] = None,
    chart: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Only the figure for your own chart, as CSV."),
    ] = None,
    seen: Annotated[str, typer.Option(metavar="CARDS", help="Cards gone from the shoe.")] = "",
    overrides: SetOption = None,
    json: JsonOption = False,
) -> None:
    """The exact return of a table, and what each of its rules is worth."""
    chosen = load_table(table, overrides or ())
    if strategy and chart:
        raise BadInput("--chart is a strategy of its own. Leave out --strategy.")

    from upcard.solver import study
    from upcard.strategy.chart_csv import read_chart

    if chart or strategy:
        own = read_chart(chart, chosen.rules) if chart else None
        ev = study.edge(chosen, own or ("basic" if strategy is Strategy.BASIC else "optimal"), seen)
        if json:
            print_json({"ev": ev})
        else:
            print(_percent(ev).strip())
        return
    ev, basic = study.edge(chosen, "optimal", seen), study.edge(chosen, "basic", seen)
    defaults, rules = study.edge(Rules()), study.rule_values(chosen)
    full_shoe = study.edge(chosen)
    if json:
        worths = [rule._asdict() for rule in rules]
        print_json({"ev": ev, "basic": basic, "defaults": defaults, "rules": worths})
        return
    print(f"{chosen.title}: {summary(chosen)}\n")
    print(f"Your return a round, {'with those cards gone' if seen else 'from a full shoe'}:")
    _line("with perfect play", ev)
    _line("with the basic chart", basic)
    if not rules:
        print("\nEvery rule here is the default.")
        return
    print("\nWhat each rule is worth with perfect play, taken in turn:")
    _line("the default rules", defaults)
    for key, value, worth in rules:
        _line(f"{key} = {written(key, value)}", worth)
    if seen:
        _line("the cards gone", ev - full_shoe)
    _line("this table", ev)


def _percent(ev: float) -> str:
    return f"{ev:+10.4%}" if abs(ev) > 1e-12 else f"{'0':>4}"


def _line(label: str, ev: float) -> None:
    print(f"  {label:{_WIDTH}}{_percent(ev)}")
