"""`upcard journal`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from inspect import Signature, signature
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from upcard.cli.grouped_help import GroupedCommand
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
from upcard.engine.errors import counted, printable
from upcard.engine.money import DOLLAR, format_money
from upcard.game.journal.importing import read_journal_file
from upcard.game.journal.reading import VisitDraft, VisitReader, fields_of, with_expectations
from upcard.game.journal.summary import summary_of
from upcard.reports.journal import journal_csv, journal_data, journal_file
from upcard.store import Profile, Store
from upcard.store.visits import Journal, Visit, changing_journal
from upcard.system.files import write_user_file

journal = typer.Typer(rich_markup_mode=None)

_Text = str | None
_Number = Annotated[int, typer.Argument(metavar="N", help="The visit's number in the journal.")]
_Bet = Annotated[_Text, Option(metavar="DOLLARS", help="Your usual bet on each spot.")]
_Result = Annotated[_Text, Option(metavar="DOLLARS", help="What you won; -120 is a loss.")]
_Date = Annotated[_Text, Option(metavar="DAY", help="Like 2026-03-14. Today by default.")]
_Count = Annotated[_Text, Option(metavar="SYSTEM", help="A counter's system, with --bets.")]
_Pace = Annotated[_Text, Option(metavar="N", help="By the table's size, unless given.")]
_AnyTable = Annotated[_Text, Option("--table", metavar="TABLE", help=TABLE_HELP)]


def _visit_options(
    hours: Annotated[_Text, Option(metavar="HOURS", help="Like 3, 2:30 or 90min.")] = None,
    result: _Result = None,
    date: _Date = None,
    place: Annotated[_Text, Option(metavar="TEXT", help="The casino.")] = None,
    note: Annotated[_Text, Option(metavar="TEXT", help="Anything worth remembering.")] = None,
    bet: _Bet = None,
    count: _Count = None,
    bets: Annotated[_Text, Option(metavar="STEPS", help="Dollars by count: 0:25,2:100.")] = None,
    side: Annotated[list[str] | None, Option(metavar="NAME=DOLLARS", help="A side bet.")] = None,
    others: Annotated[_Text, Option(metavar="N", help="Other players. 2 by default.")] = None,
    spots: Annotated[_Text, Option(metavar="N", help="Your own spots. 1 by default.")] = None,
    rounds_per_hour: _Pace = None,
) -> None:
    """The options that `add` and `edit` share. They read them through `_typed`."""


def _with_visit_options(command: Callable[..., None]) -> Callable[..., None]:
    """Has Typer, which reads a command's signature, take its `**options` for those above."""
    *own, _ = signature(command).parameters.values()
    shared = signature(_visit_options).parameters.values()
    # Those with no default must come first.
    parameters = sorted([*shared, *own], key=lambda it: it.default is not it.empty)
    command.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    return command


@journal.callback(invoke_without_command=True)
def show(
    context: typer.Context,
    profile: ProfileOption = None,
    json: JsonOption = False,
    csv: Annotated[bool, Option("--csv", help="Print CSV.")] = False,
) -> None:
    """Your visits to real casinos, beside what was to be expected."""
    context.obj = profile
    if context.invoked_subcommand:
        return
    with Store.open() as store:
        visits = Journal(store, store.profile(profile)).visits
    if json:
        print_json(journal_data(visits))
    elif csv:
        print(journal_csv(visits), end="")
    elif visits:
        _print_visits(visits)
    else:
        print("No visits yet. Add one: upcard journal add strip --bet 15 --hours 3 --result -120")


@journal.command(cls=GroupedCommand)
@_with_visit_options
def add(
    context: typer.Context,
    table: TableArgument,
    overrides: SetOption = None,
    profile: ProfileOption = None,
    json: JsonOption = False,
    **options: object,
) -> None:
    """Add a visit. With neither --bet nor --count, it was played as your last one was."""
    with _saved_games(context) as (store, player):
        last = next(reversed(Journal(store, player).visits), None)
        reader = VisitReader(reads_files=True, overrides=overrides or ())
        worked_out = _worked_out([reader.read(_typed(context), last=last)])
        with changing_journal(store, player) as saved:
            (visit,) = saved.add(worked_out)
    _report(saved, f"Added {_described(visit)}.", json)


@journal.command(cls=GroupedCommand)
@_with_visit_options
def edit(
    context: typer.Context,
    number: _Number,
    table: _AnyTable = None,
    profile: ProfileOption = None,
    json: JsonOption = False,
    **options: object,
) -> None:
    """Change a visit. What you leave out stays, and an empty text such as --note "" clears it."""
    with _saved_games(context) as (store, player):
        id, old = _numbered(Journal(store, player), number)
        fields = fields_of(old)
        if options["bet"]:
            fields |= {"count": "", "bets": ""}
        if options["count"] or options["bets"]:
            fields |= {"bet": ""}
        draft = VisitReader(reads_files=True).read(fields | _typed(context), known=old)
        (visit,) = _worked_out([draft])
        with changing_journal(store, player) as saved:
            visit = saved.change(id, visit)
    _report(saved, f"Changed {_described(visit)}.", json)


@journal.command(cls=GroupedCommand)
def remove(
    context: typer.Context, number: _Number, profile: ProfileOption = None, json: JsonOption = False
) -> None:
    """Remove a visit. The others keep their numbers."""
    with _saved_games(context) as (store, player), changing_journal(store, player) as saved:
        id, visit = _numbered(saved, number)
        saved.remove(id)
    _report(saved, f"Removed {_described(visit)}.", json)


@journal.command("import", cls=GroupedCommand)
def import_file(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="CSV, .xlsx or .ods.")],
    table: _AnyTable = None,
    bet: _Bet = None,
    profile: ProfileOption = None,
    json: JsonOption = False,
) -> None:
    """Add the visits in a spreadsheet. --table and --bet serve the rows that have none."""
    with _saved_games(context) as (store, player):
        visits, reader = Journal(store, player).visits, VisitReader(reads_files=True)
        imported = read_journal_file(file, visits, reader, _typed(context))
        worked_out = _worked_out(imported.drafts)
        with changing_journal(store, player) as saved:
            saved.add(worked_out)
    _report(saved, str(imported), json)


@journal.command(cls=GroupedCommand)
def export(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Ending in .csv or .xlsx.")],
    yes: Annotated[bool, Option("--yes", help="Replace FILE without being asked.")] = False,
    profile: ProfileOption = None,
) -> None:
    """Write the journal as a spreadsheet."""
    with _saved_games(context) as (store, player):
        content = journal_file(Journal(store, player).visits, file)
    if yes or not file.exists() or agrees(f"{file} is already there.", "Replace it?"):
        write_user_file(file, content)
        print(printable(f"Wrote {file}"))


@contextmanager
def _saved_games(context: typer.Context) -> Iterator[tuple[Store, Profile]]:
    """The saved games, and the profile, whether it was named before the subcommand or after it."""
    with Store.open() as store:
        yield store, store.profile(context.params["profile"] or context.obj)


def _typed(context: typer.Context) -> dict[str, str]:
    """The options that were given, as the fields of a visit."""
    typed = {name: value for name, value in context.params.items() if isinstance(value, str)}
    if sides := context.params.get("side"):
        typed["side"] = ";".join(sides)
    return typed


def _numbered(saved: Journal, number: int) -> tuple[int, Visit]:
    for id, visit in saved.by_id.items():
        if visit.number == number:
            return id, visit
    raise BadInput(f"There is no visit {number}. To see their numbers, run: upcard journal")


def _worked_out(drafts: Sequence[VisitDraft]) -> list[Visit]:
    with progress_bar("Working out what was to be expected", "visits") as progress:
        return with_expectations(drafts, progress)


def _described(visit: Visit) -> str:
    played = f"{counted(visit.hours, 'hour')} at {visit.title}"
    return f"visit {visit.number}: {visit.date}, {played}, {_signed(visit.result)}"


def _report(saved: Journal, done: str, json: bool) -> None:
    if json:
        print_json(journal_data(saved.visits))
    else:
        console().print("\n".join([printable(done), *summary_of(saved.visits)]))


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
