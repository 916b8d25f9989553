"""`upcard journal`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import replace

from upcard.cli.options import (
    TABLE_HELP,
    JsonOption,
    ProfileOption,
    SetOption,
    TableArgument,
    agrees,
    console,
    print_json,
)
from upcard.cli.progress import progress_bar
from upcard.engine import BadInput
from upcard.engine.errors import printable
from upcard.engine.money import DOLLAR, format_money
from upcard.game.journal.entries import Entry, fields_of, read_entry, with_expectations
from upcard.game.journal.importing import read_journal_file
from upcard.game.journal.summary import count_of, summary_of
from upcard.game.journal.tables import table_finder
from upcard.reports.journal import journal_csv, journal_data, journal_file
from upcard.store import Profile, Store
from upcard.store.visits import Visit, add_visits, load_visits, remove_visit, replace_visit
from upcard.system.files import write_user_file

journal = typer.Typer(rich_markup_mode=None)

_Text = str | None
_Number = Annotated[int, typer.Argument(metavar="N", help="The visit's number in the journal.")]
_Hours = Annotated[_Text, typer.Option(metavar="HOURS", help="Like 3, 2:30 or 90min.")]
_Result = Annotated[_Text, typer.Option(metavar="DOLLARS", help="What you won; -120 is a loss.")]
_Date = Annotated[_Text, typer.Option(metavar="DAY", help="Like 2026-03-14. Today by default.")]
_Place = Annotated[_Text, typer.Option(metavar="TEXT", help="The casino.")]
_Note = Annotated[_Text, typer.Option(metavar="TEXT", help="Anything worth remembering.")]
_Bet = Annotated[_Text, typer.Option(metavar="DOLLARS", help="Your usual bet on each spot.")]
_Count = Annotated[_Text, typer.Option(metavar="SYSTEM", help="A counter's system, with --bets.")]
_Bets = Annotated[_Text, typer.Option(metavar="STEPS", help="Dollars by count: 0:25,2:100.")]
_Side = Annotated[list[str] | None, typer.Option(metavar="NAME=DOLLARS", help="A side bet.")]
_Others = Annotated[_Text, typer.Option(metavar="N", help="Other players. 2 by default.")]
_Spots = Annotated[_Text, typer.Option(metavar="N", help="Your own spots. 1 by default.")]
_Pace = Annotated[_Text, typer.Option(metavar="N", help="By the table's size, unless given.")]
_AnyTable = Annotated[_Text, typer.Option("--table", metavar="TABLE", help=TABLE_HELP)]


@journal.callback(invoke_without_command=True)
def show(
    context: typer.Context,
    profile: ProfileOption = None,
    json: JsonOption = False,
    csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
) -> None:
    """Your visits to real casinos, beside what was to be expected."""
    context.obj = profile
    if context.invoked_subcommand:
        return
    with Store.open() as store:
        visits = list(load_visits(store, store.profile(profile)).values())
    if json:
        print_json(journal_data(visits))
    elif csv:
        print(journal_csv(visits), end="")
    elif visits:
        _print_visits(visits)
    else:
        print("No visits yet. Add one: upcard journal add strip --bet 15 --hours 3 --result -120")


@journal.command()
def add(
    context: typer.Context,
    table: TableArgument,
    hours: _Hours = None,
    result: _Result = None,
    date: _Date = None,
    place: _Place = None,
    note: _Note = None,
    bet: _Bet = None,
    count: _Count = None,
    bets: _Bets = None,
    side: _Side = None,
    others: _Others = None,
    spots: _Spots = None,
    rounds_per_hour: _Pace = None,
    overrides: SetOption = None,
    profile: ProfileOption = None,
    json: JsonOption = False,
) -> None:
    """Add a visit. With neither --bet nor --count, it was played as your last one was."""
    with Store.open() as store:
        player = _player(store, context)
        last = next(reversed(load_visits(store, player).values()), None)
        find = table_finder(reads_files=True, overrides=overrides or ())
        entry = read_entry(_typed(context), find, last=last)
        (visit,) = add_visits(store, player, _worked_out([entry]))
        _report(store, player, f"Added {_described(visit)}.", json)


@journal.command()
def edit(
    context: typer.Context,
    number: _Number,
    table: _AnyTable = None,
    hours: _Hours = None,
    result: _Result = None,
    date: _Date = None,
    place: _Place = None,
    note: _Note = None,
    bet: _Bet = None,
    count: _Count = None,
    bets: _Bets = None,
    side: _Side = None,
    others: _Others = None,
    spots: _Spots = None,
    rounds_per_hour: _Pace = None,
    profile: ProfileOption = None,
    json: JsonOption = False,
) -> None:
    """Change a visit. What you leave out stays, and an empty text such as --note "" clears it."""
    with Store.open() as store:
        player = _player(store, context)
        id, old = _numbered(store, player, number)
        fields, find = fields_of(old), table_finder(reads_files=True)
        if bet:
            fields |= {"count": "", "bets": ""}
        if count or bets:
            fields |= {"bet": ""}
        (visit,) = _worked_out([read_entry(fields | _typed(context), find, known=old)])
        visit = replace(visit, number=number)
        replace_visit(store, player, id, visit)
        _report(store, player, f"Changed {_described(visit)}.", json)


@journal.command()
def remove(
    context: typer.Context, number: _Number, profile: ProfileOption = None, json: JsonOption = False
) -> None:
    """Remove a visit. The others keep their numbers."""
    with Store.open() as store:
        player = _player(store, context)
        id, visit = _numbered(store, player, number)
        remove_visit(store, player, id)
        _report(store, player, f"Removed {_described(visit)}.", json)


@journal.command("import")
def import_file(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="CSV, .xlsx or .ods.")],
    table: _AnyTable = None,
    bet: _Bet = None,
    profile: ProfileOption = None,
    json: JsonOption = False,
) -> None:
    """Add the visits in a spreadsheet. --table and --bet serve the rows that have none."""
    with Store.open() as store:
        player = _player(store, context)
        saved = list(load_visits(store, player).values())
        imported = read_journal_file(file, saved, table_finder(reads_files=True), _typed(context))
        add_visits(store, player, _worked_out(imported.entries))
        _report(store, player, str(imported), json)


@journal.command()
def export(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Ending in .csv or .xlsx.")],
    yes: Annotated[bool, typer.Option("--yes", help="Replace FILE without being asked.")] = False,
    profile: ProfileOption = None,
) -> None:
    """Write the journal as a spreadsheet."""
    with Store.open() as store:
        content = journal_file(list(load_visits(store, _player(store, context)).values()), file)
    if yes or not file.exists() or agrees(f"{file} is already there.", "Replace it?"):
        write_user_file(file, content)
        print(printable(f"Wrote {file}"))


def _player(store: Store, context: typer.Context) -> Profile:
    """The profile, whether it was named before the subcommand or after it."""
    return store.profile(context.params["profile"] or context.obj)


def _typed(context: typer.Context) -> dict[str, str]:
    """The options that were given, as the fields of a visit."""
    typed = {name: value for name, value in context.params.items() if isinstance(value, str)}
    if sides := context.params.get("side"):
        typed["side"] = ";".join(sides)
    return typed


def _numbered(store: Store, player: Profile, number: int) -> tuple[int, Visit]:
    for id, visit in load_visits(store, player).items():
        if visit.number == number:
            return id, visit
    raise BadInput(f"There is no visit {number}. To see their numbers, run: upcard journal")


def _worked_out(entries: Sequence[Entry]) -> list[Visit]:
    with progress_bar("Working out what was to be expected", "visits") as progress:
        return with_expectations(entries, progress)


def _described(visit: Visit) -> str:
    played = f"{count_of(visit.hours, 'hour')} at {visit.title}"
    return f"visit {visit.number}: {visit.date}, {played}, {_signed(visit.result)}"


def _report(store: Store, player: Profile, done: str, json: bool) -> None:
    visits = list(load_visits(store, player).values())
    if json:
        print_json(journal_data(visits))
    else:
        console().print("\n".join([printable(done), *summary_of(visits)]))


def _print_visits(visits: Sequence[Visit]) -> None:
    from rich.table import Column, Table

    figures = [Column(name, justify="right", no_wrap=True) for name in ("Hours", "Result")]
    table = Table(
        Column("No.", justify="right", no_wrap=True),
        Column("Date", no_wrap=True),
        Column("Where", overflow="fold"),
        *figures,
        Column("Expected", justify="right", no_wrap=True),
        box=None,
        pad_edge=False,
    )
    for visit in visits:
        where = ", ".join(filter(None, [visit.place, visit.title]))
        table.add_row(
            str(visit.number),
            str(visit.date),
            f"{where}\n{visit.note}".strip(),
            f"{round(visit.hours, 2):g}",
            _signed(visit.result),
            _signed(round(visit.expected) * DOLLAR),
        )
    console().print(table, "", *summary_of(visits), sep="\n")


def _signed(cents: int) -> str:
    return format_money(cents, signed=True)
