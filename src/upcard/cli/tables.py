"""`upcard tables`."""

import sys
from textwrap import wrap
from typing import Annotated

import typer
from msgspec.structs import asdict

from upcard.cli.options import JsonOption, OptionalTable, SetOption, optional_table, print_json
from upcard.engine import BadInput
from upcard.engine.money import in_dollars
from upcard.tables import Table, list_tables, load_table
from upcard.tables.describe import describe, summary
from upcard.tables.house import AMOUNT_KEYS
from upcard.tables.loading import GROUPS, group_of
from upcard.tables.saving import save_copy, table_text
from upcard.tables.shorthand import shorthand


def tables(
    table: OptionalTable = None,
    save: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Write a commented copy into your tables folder."),
    ] = None,
    keys: Annotated[bool, typer.Option("--keys", help="List the keys that a table has.")] = False,
    overrides: SetOption = None,
    json: JsonOption = False,
) -> None:
    """The tables, or one table's rules in plain English."""
    chosen = optional_table(table, overrides)
    if save is not None:
        if not chosen:
            raise BadInput("Name the table to copy: upcard tables vegas --save NAME")
        path = save_copy(chosen, save)
        print(f"Saved {path}\nEdit it, and find it in the lobby as {path.stem}.")
    elif json and chosen:
        print_json(_as_data(chosen))
    elif keys:
        print(table_text(chosen or load_table("vegas")), end="")
    elif chosen:
        heading = dict.fromkeys([chosen.title, shorthand(chosen), chosen.house.blurb])
        print(*filter(None, heading), "", *describe(chosen), sep="\n")
    else:
        _list(json)


def _list(json: bool) -> None:
    found, problems = list_tables()
    if json:
        print_json([_as_data(table) for table in found])
    else:
        width = max(len(table.name) for table in found)
        for table in sorted(found, key=lambda table: GROUPS.index(group_of(table))):
            lines = wrap(summary(table), max(40, 78 - width))
            if words := shorthand(table):
                lines.append(words)
            print(f"{table.name:{width}}  " + f"\n{'':{width}}  ".join(lines))
    for problem in problems:
        print(problem, file=sys.stderr)


def _as_data(table: Table) -> dict[str, object]:
    house = asdict(table.house)
    dollars = {key: in_dollars(house[key]) for key in AMOUNT_KEYS if house[key] != "none"}
    keys = asdict(table.rules) | house | dollars
    return {"name": table.name, "shorthand": shorthand(table) or None} | keys
