"""The journal of real visits."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from pathlib import Path, PurePath
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from upcard.analysis.planning.request import BadFields
from upcard.counting import SYSTEMS
from upcard.engine import BadInput
from upcard.engine.money import DOLLAR, in_dollars
from upcard.game.journal.entries import Entry, fields_of, read_entry, with_expectations
from upcard.game.journal.importing import read_journal_file
from upcard.game.journal.summary import count_of, running_totals, summary_of
from upcard.game.journal.tables import table_finder
from upcard.game.view.model import Amount
from upcard.reports.journal import journal_file
from upcard.store.visits import Visit, add_visits, load_visits, remove_visit, replace_visit
from upcard.tables import list_tables
from upcard.web.api.messages import Pending, Reply
from upcard.web.api.study.planner_form import with_the_builder
from upcard.web.api.visitor import Visitor

_USUAL_TABLE = "strip"
_UNSIGNED = re.compile(r"\$?(?=.*[1-9])[\d.,]+")  # on a phone's keypad, a loss looks like a win
_MEDIA_TYPES = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


class TypedVisit(Struct):
    fields: dict[str, str]
    id: int | None = None  # of the visit that is being changed
    newest: int = 0  # the greatest id that the page has shown


class ChosenVisit(Struct):
    id: int


class UploadedFile(Struct):
    name: str
    content: bytes
    defaults: dict[str, str]  # the table and the bet, for rows that have none


class FileAsked(Struct):
    kind: Literal["csv", "xlsx"]


def page(visitor: Visitor) -> dict[str, object]:
    """All that the page shows. The form for a new visit starts as the last one was played."""
    saved = load_visits(visitor.store, visitor.profile)
    visits = list(saved.values())
    blank = {"table": _USUAL_TABLE}
    if visits:
        blank = {"table": visits[-1].table, "place": visits[-1].place, **visits[-1].play}
    tables = [table for table in list_tables()[0] if table.screen == "casino" and table.house.money]
    return {
        "visits": [_listed(id, saved[id]) for id in reversed(saved)],
        "newest": max(saved, default=0),
        "summary": summary_of(visits),
        "points": [(at.hours, at.result, at.expected, at.sd) for at in running_totals(visits)],
        "blank": blank,
        "tables": [(table.name, table.title) for table in tables],
        "systems": [(name, system.title) for name, system in SYSTEMS.items()],
    }


def save(visitor: Visitor, asked: TypedVisit) -> object:
    """Adds or changes a visit, or gives the `problems` with its fields."""
    store, profile = visitor.store, visitor.profile
    old = None if asked.id is None else _visit_with_id(visitor, asked.id)
    problems = {}
    if _UNSIGNED.fullmatch(asked.fields.get("result", "").strip()):
        problems["result"] = "Say above whether you won or lost."
    try:
        find = table_finder(reads_files=False)
        entry = read_entry(asked.fields, find, known=old, reads_files=False)
    except BadFields as error:
        problems |= with_the_builder(error.problems)
    if problems:
        return {"problems": problems}

    def keep(visits: list[Visit]) -> str:
        (visit,) = visits
        if old and asked.id:
            replace_visit(store, profile, asked.id, replace(visit, number=old.number))
            return "The visit is changed."
        # A reply can be lost, and the visit sent again.
        unseen = [it for id, it in load_visits(store, profile).items() if id > asked.newest]
        if visit not in [replace(it, number=0) for it in unseen]:
            add_visits(store, profile, visits)
        return "The visit is added."

    return _once_worked_out(visitor, [entry], keep)


def remove(visitor: Visitor, asked: ChosenVisit) -> object:
    _visit_with_id(visitor, asked.id)
    remove_visit(visitor.store, visitor.profile, asked.id)
    return page(visitor) | {"done": "The visit is removed."}


def import_file(visitor: Visitor, asked: UploadedFile) -> object:
    from tempfile import TemporaryDirectory

    store, profile = visitor.store, visitor.profile
    saved = list(load_visits(store, profile).values())
    ending = PurePath(asked.name).suffix
    with TemporaryDirectory() as folder:
        path = Path(folder, f"journal{ending if ending[1:].isalnum() else ''}"[:20])
        path.write_bytes(asked.content)
        try:
            find = table_finder(reads_files=False)
            imported = read_journal_file(path, saved, find, asked.defaults, reads_files=False)
        except BadInput as error:
            raise BadInput(str(error).replace(str(path), asked.name)) from None

    def keep(visits: list[Visit]) -> str:
        if list(load_visits(store, profile).values()) != saved:
            raise BadInput("The journal changed meanwhile, so nothing was added. Try again.")
        add_visits(store, profile, visits)
        return str(imported)

    return _once_worked_out(visitor, imported.entries, keep)


def download(visitor: Visitor, asked: FileAsked) -> object:
    name = Path(f"upcard-journal-{date.today()}.{asked.kind}")
    visits = list(load_visits(visitor.store, visitor.profile).values())
    return Reply(200, journal_file(visits, name), _MEDIA_TYPES[asked.kind], name.name)


def _visit_with_id(visitor: Visitor, id: int) -> Visit:
    if visit := load_visits(visitor.store, visitor.profile).get(id):
        return visit
    raise BadInput("That visit has been removed from the journal.")


def _once_worked_out(
    visitor: Visitor, entries: Sequence[Entry], keep: Callable[[list[Visit]], str]
) -> object:
    """Has the simulator work out what is needed, keeps the visits, and gives the new page."""

    def finish(visits: list[Visit]) -> object:
        done = keep(visits)
        return page(visitor) | {"done": done}

    if not any(entry.table for entry in entries):
        return finish([entry.visit for entry in entries])
    job = visitor.open_seats.study.ask(with_expectations, entries, can_wait=True)
    return Pending(job, lambda: finish(job.result()))


def _listed(id: int, visit: Visit) -> Mapping[str, object]:
    """A visit's line in the list, and its fields for the form, where a loss has no sign."""
    way = "lost" if visit.result < 0 else "won"
    return {
        "id": id,
        "heading": visit.place or visit.title,
        "details": [
            f"{visit.date.day} {visit.date:%b %Y}",
            count_of(visit.hours, "hour"),
            *([visit.title] if visit.place else []),
        ],
        "note": visit.note,
        "result": Amount.of(visit.result, signed=True),
        "expected": Amount.of(round(visit.expected) * DOLLAR, signed=True),
        "fields": fields_of(visit) | {"way": way, "result": str(in_dollars(abs(visit.result)))},
    }
