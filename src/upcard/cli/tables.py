"""`upcard tables`."""

import sys
from textwrap import wrap
from typing import Annotated

import typer
from msgspec.structs import asdict

from upcard.cli.options import JsonOption, OptionalTable, SetOption, optional_table, print_json
from upcard.engine import BadInput
from upcard.engine.money import in_dollars
from upcard.tables import Table, list_tables
from upcard.tables.describe import describe, summary
from upcard.tables.groups import GROUPS, group_of
from upcard.tables.house import AMOUNT_KEYS
from upcard.tables.saving import save_copy


def tables(
    table: OptionalTable = None,
    save: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Write a commented copy into your tables folder."),
    ] = None,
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
    elif not chosen:
        _list(json)
    elif json:
        print_json(_keys(chosen))
    else:
        print(f"{chosen.title}\n{chosen.house.blurb}".strip(), end="\n\n")
        print("\n".join(describe(chosen)))


def _list(json: bool) -> None:
    found, problems = list_tables()
    if json:
        print_json([_keys(table) for table in found])
    else:
        width = max(len(table.name) for table in found)
        for table in sorted(found, key=lambda table: GROUPS.index(group_of(table))):
            rules = wrap(summary(table), max(40, 78 - width))
            print(f"{table.name:{width}}  " + f"\n{'':{width}}  ".join(rules))
    for problem in problems:
        print(problem, file=sys.stderr)


def _keys(table: Table) -> dict[str, object]:
    house = asdict(table.house)
    dollars = {key: in_dollars(house[key]) for key in AMOUNT_KEYS if house[key] != "none"}
    return {"name": table.name} | asdict(table.rules) | house | dollars
