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
from upcard.engine.errors import counted
from upcard.engine.money import DOLLAR, in_dollars
from upcard.game.journal.importing import read_journal_file
from upcard.game.journal.reading import VisitDraft, VisitReader, fields_of, with_expectations
from upcard.game.journal.summary import running_totals, summary_of
from upcard.game.view.model import Amount
from upcard.reports.journal import journal_file
from upcard.store.visits import Journal, Visit, changing_journal
from upcard.web.api.lobby import real_tables
from upcard.web.api.messages import Pending, Reply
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


def page(visitor: Visitor) -> object:
    return _page(Journal(visitor.store, visitor.profile))


def save(visitor: Visitor, asked: TypedVisit) -> object:
    """Adds or changes a visit, or gives the `problems` with its fields."""
    old = Journal(visitor.store, visitor.profile).with_id(asked.id) if asked.id else None
    problems = {}
    if _UNSIGNED.fullmatch(asked.fields.get("result", "").strip()):
        problems["result"] = "Say above whether you won or lost."
    try:
        draft = VisitReader(reads_files=False).read(asked.fields, known=old)
    except BadFields as error:
        problems |= error.problems
    if problems:
        return {"problems": problems}

    def keep(journal: Journal, visits: list[Visit]) -> str:
        (visit,) = visits
        if asked.id:
            journal.change(asked.id, visit)
            return "The visit is changed."
        # A reply can be lost, and the visit sent again.
        unseen = [replace(it, number=0) for id, it in journal.by_id.items() if id > asked.newest]
        if visit not in unseen:
            journal.add(visits)
        return "The visit is added."

    return _once_worked_out(visitor, [draft], keep)


def remove(visitor: Visitor, asked: ChosenVisit) -> object:
    with changing_journal(visitor.store, visitor.profile) as journal:
        journal.remove(asked.id)
    return _page(journal, done="The visit is removed.")


def import_file(visitor: Visitor, asked: UploadedFile) -> object:
    from tempfile import TemporaryDirectory

    saved, reader = Journal(visitor.store, visitor.profile).visits, VisitReader(reads_files=False)
    ending = PurePath(asked.name).suffix
    with TemporaryDirectory() as folder:
        path = Path(folder, f"journal{ending if ending[1:].isalnum() else ''}"[:20])
        path.write_bytes(asked.content)
        try:
            imported = read_journal_file(path, saved, reader, asked.defaults)
        except BadInput as error:
            raise BadInput(str(error).replace(str(path), asked.name)) from None

    def keep(journal: Journal, visits: list[Visit]) -> str:
        if journal.visits != saved:
            raise BadInput("The journal changed meanwhile, so nothing was added. Try again.")
        journal.add(visits)
        return str(imported)

    return _once_worked_out(visitor, imported.drafts, keep)


def download(visitor: Visitor, asked: FileAsked) -> object:
    name = Path(f"upcard-journal-{date.today()}.{asked.kind}")
    content = journal_file(Journal(visitor.store, visitor.profile).visits, name)
    return Reply(200, content, _MEDIA_TYPES[asked.kind], name.name)


def _once_worked_out(
    visitor: Visitor, drafts: Sequence[VisitDraft], keep: Callable[[Journal, list[Visit]], str]
) -> object:
    """Has the simulator work out what is needed, keeps the visits, and gives the new page."""

    def finish(visits: list[Visit]) -> object:
        with changing_journal(visitor.store, visitor.profile) as journal:
            done = keep(journal, visits)
        return _page(journal, done)

    if not any(draft.table for draft in drafts):
        return finish([draft.visit for draft in drafts])
    job = visitor.study.ask(with_expectations, drafts, can_wait=True)
    return Pending(job, lambda: finish(job.result()))


def _page(journal: Journal, done: str = "") -> dict[str, object]:
    """All that the page shows. The form for a new visit starts as the last one was played."""
    by_id, visits = journal.by_id, journal.visits
    blank = {"table": _USUAL_TABLE}
    if visits:
        blank = {"table": visits[-1].table, "place": visits[-1].place, **visits[-1].play}
    return {
        "done": done,
        "visits": [_listed(id, by_id[id]) for id in reversed(by_id)],
        "newest": max(by_id, default=0),
        "summary": summary_of(visits),
        "points": [(at.hours, at.result, at.expected, at.sd) for at in running_totals(visits)],
        "blank": blank,
        "tables": [(table.name, table.title) for table in real_tables()],
        "systems": [(name, system.title) for name, system in SYSTEMS.items()],
    }


def _listed(id: int, visit: Visit) -> Mapping[str, object]:
    """A visit's line in the list, and its fields for the form, where a loss has no sign."""
    way = "lost" if visit.result < 0 else "won"
    return {
        "id": id,
        "heading": visit.place or visit.title,
        "details": [
            f"{visit.date.day} {visit.date:%b %Y}",
            counted(visit.hours, "hour"),
            *([visit.title] if visit.place else []),
        ],
        "note": visit.note,
        "result": Amount.of(visit.result, signed=True),
        "expected": Amount.of(round(visit.expected) * DOLLAR, signed=True),
        "fields": fields_of(visit) | {"way": way, "result": str(in_dollars(abs(visit.result)))},
    }
