"""`upcard edge`."""

import sys
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from upcard.cli.options import (
    DeckEstimateOption,
    JsonOption,
    RoundingOption,
    SetOption,
    StartCountOption,
    TableArgument,
    print_json,
)
from upcard.engine import BadInput, parse_cards
from upcard.engine.side_bets import odds_in_words
from upcard.sheets.reading import names_a_file
from upcard.tables import Table, load_table
from upcard.tables.describe import summary
from upcard.tables.shorthand import shorthand
from upcard.tables.values import written

if TYPE_CHECKING:
    from upcard.analysis.side_counts import SideBetByCount

_WIDTH = 40
_NAMED_STRATEGIES = ("optimal", "basic")


def edge(
    table: TableArgument,
    strategy: Annotated[
        str | None,
        typer.Option(
            metavar="optimal|basic|FILE",
            help="Only this figure: perfect play, the table's chart, or your own chart's file.",
        ),
    ] = None,
    chart: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The same as --strategy FILE.")
    ] = None,
    side: Annotated[
        str | None, typer.Option(metavar="NAME", help="A side bet's return instead, such as 21+3.")
    ] = None,
    count: Annotated[
        str | None,
        typer.Option(
            metavar="SYSTEM", help="With --side: its return at each count, and its trigger."
        ),
    ] = None,
    deck_estimate: DeckEstimateOption = None,
    rounding: RoundingOption = None,
    start_count: StartCountOption = None,
    seen: Annotated[str, typer.Option(metavar="CARDS", help="Cards gone from the shoe.")] = "",
    overrides: SetOption = None,
    json: JsonOption = False,
) -> None:
    """A table's exact return, and what each rule is worth."""
    chosen = load_table(table, overrides or ())
    if strategy is not None and chart:
        raise BadInput("--chart is a strategy of its own. Leave out --strategy.")
    own = chart or strategy
    if side is not None and own is not None:
        raise BadInput("No strategy changes a side bet's return. Leave out --strategy or --side.")
    if count is None and (deck_estimate or rounding or start_count):
        raise BadInput("Those options say how a count is kept. Add --count.")
    if count is not None:
        if side is None or parse_cards(seen):
            raise BadInput("--count gives a side bet's return. Use it with --side, and no --seen.")
        from upcard.analysis.side_counts import side_bet_by_count

        found = side_bet_by_count(
            chosen,
            side,
            count,
            deck_estimate=deck_estimate,
            rounding=rounding,
            start_count=start_count,
        )
        _print_side_bet_by_count(chosen, side, found, json)
    elif side is not None:
        _print_side_bet(chosen, side, seen, json)
    elif own is None:
        _print_whole_table(chosen, seen, json)
    elif json:
        print_json({"ev": _return_of(chosen, own, seen)})
    else:
        print(_percent(_return_of(chosen, own, seen)).strip())


def _return_of(table: Table, strategy: str | Path, seen: str) -> float:
    if isinstance(strategy, str) and strategy.lower() in _NAMED_STRATEGIES:
        strategy = strategy.lower()
    if strategy in _NAMED_STRATEGIES and not parse_cards(seen):
        from upcard.solver.answers import returns_for

        returns = returns_for(table.rules)
        return returns.ev if strategy == "optimal" else returns.basic

    from upcard.solver.study import edge

    if strategy in _NAMED_STRATEGIES or not names_a_file(str(strategy)):
        return edge(table, strategy, seen)

    from upcard.solver.basic import derive_chart
    from upcard.strategy.files.reading import read_chart

    chart = read_chart(strategy, table.rules, derive_chart)
    ev = edge(table, chart, seen)
    hands, columns = len(chart.rows), len(chart.columns)
    print(f"Your chart has {hands * columns:,} plays, for {hands} hands.", file=sys.stderr)
    return ev


def _print_whole_table(table: Table, seen: str, json: bool) -> None:
    from upcard.solver.answers import returns_for

    ev, basic = (_return_of(table, strategy, seen) for strategy in _NAMED_STRATEGIES)
    returns = returns_for(table.rules)
    rule_values = returns.rule_values(table.rules)
    if json:
        worths = [rule._asdict() for rule in rule_values]
        print_json({"ev": ev, "basic": basic, "defaults": returns.defaults, "rules": worths})
        return
    print(f"{table.title}: {summary(table)}")
    if shorthand(table) not in ("", table.title):
        print(shorthand(table))
    print()
    print(f"Your return a round, {_shoe_in_words(seen)}:")
    _print_line("with perfect play", ev)
    _print_line("with the basic chart", basic)
    if not rule_values:
        print("\nEvery rule here is the default.")
        return
    print("\nWhat each rule is worth with perfect play, taken in turn:")
    _print_line("the default rules", returns.defaults)
    for key, value, worth in rule_values:
        _print_line(f"{key} = {written(key, value)}", worth)
    if parse_cards(seen):
        _print_line("the cards gone", ev - returns.ev)
    _print_line("this table", ev)


def _print_side_bet(table: Table, name: str, seen: str, json: bool) -> None:
    from upcard.solver.side_bets import side_bet_odds

    side_bet = table.house.side_bet(name)
    ev, lines = side_bet_odds(table.rules, side_bet, parse_cards(seen))
    if json:
        rows = [line._asdict() | {"pays": _as_number(line.pays)} for line in lines]
        print_json({"ev": ev, "side": side_bet.name, "lines": rows})
        return
    width = max(len(line.label) for line in lines) + 2
    print(f"{side_bet.title} at {table.title}, {_shoe_in_words(seen)}\n")
    print(f"  {'':{width}}{'pays':>10}{'chance':>12}")
    for _, label, pays, chance in lines:
        print(f"  {label:{width}}{odds_in_words(pays):>10}{chance:12.4%}")
    print(f"  {'anything else':{width}}{'loses':>10}{1 - sum(line.chance for line in lines):12.4%}")
    print(f"\nYour return on the side bet: {_percent(ev).strip()}")


def _print_side_bet_by_count(table: Table, name: str, found: "SideBetByCount", json: bool) -> None:
    from upcard.reports.side_bets import counts_shown, trigger_in_words
    from upcard.sheets.numbers import signed

    side_bet = table.house.side_bet(name)
    if json:
        rows = [at._asdict() for at in found.by_count]
        print_json({"side": side_bet.name} | found._asdict() | {"by_count": rows})
        return
    print(f"{side_bet.title} at {table.title}\nCount: {found.convention}\n")
    print(f"  {'count':>5}{'of rounds':>12}{'return':>10}")
    for count, frequency, ev in counts_shown(found):
        print(f"  {signed(count):>5}{frequency:12.2%}{ev:+10.1%}")
    print(f"\n{trigger_in_words(found)}")


def _as_number(pays: int | Fraction) -> float:
    return pays if isinstance(pays, int) else float(pays)


def _shoe_in_words(seen: str) -> str:
    return "with those cards gone" if parse_cards(seen) else "from a full shoe"


def _percent(ev: float) -> str:
    return f"{ev:+10.4%}" if abs(ev) > 1e-12 else f"{'0':>4}"


def _print_line(label: str, ev: float) -> None:
    print(f"  {label:{_WIDTH}}{_percent(ev)}")
