"""The journal as rows: for JSON, for CSV and for a workbook."""

from collections.abc import Sequence
from datetime import date
from io import BytesIO
from math import sqrt
from pathlib import Path

from upcard.engine import BadInput
from upcard.engine.money import in_dollars
from upcard.game.journal.reading import PLAY_FIELDS
from upcard.game.journal.summary import summary_of, totals_of
from upcard.store.visits import Visit
from upcard.system.files import as_text, csv_text

COLUMNS = (
    *("date", "place", "table", "hours", "result", "expected", "note"),
    *(*PLAY_FIELDS, "win_per_hour", "sd_per_hour"),
)


def visit_data(visit: Visit) -> dict[str, object]:
    """One visit as plain data, with money in dollars."""
    return {
        "number": visit.number,
        "date": visit.date,
        "place": visit.place,
        "table": visit.table,
        "hours": visit.hours,
        "result": in_dollars(visit.result),
        "expected": visit.expected,
        "sd": sqrt(visit.variance),
        "note": visit.note,
        **{name: visit.play.get(name) for name in PLAY_FIELDS},
        "win_per_hour": visit.win_per_hour,
        "sd_per_hour": visit.sd_per_hour,
    }


def journal_data(visits: Sequence[Visit]) -> dict[str, object]:
    totals = totals_of(visits)
    return {
        "visits": [visit_data(visit) for visit in visits],
        "hours": totals.hours,
        "result": totals.result,
        "expected": totals.expected,
        "sd": totals.sd,
        "summary": summary_of(visits),
    }


def journal_csv(visits: Sequence[Visit]) -> str:
    rows = ([as_text(it) if isinstance(it, str) else it for it in _row(visit)] for visit in visits)
    return csv_text([COLUMNS, *rows])


def journal_file(visits: Sequence[Visit], name: Path) -> bytes:
    """The content of a file of that name, which ends in .csv or .xlsx."""
    match name.suffix.lower():
        case ".csv":
            return journal_csv(visits).encode("utf-8-sig")  # Excel needs the mark
        case ".xlsx":
            return _workbook(visits)
    raise BadInput(f"The journal is written as .csv or .xlsx, and {name} ends in neither.")


def _row(visit: Visit) -> list[object]:
    data = visit_data(visit) | {"expected": round(visit.expected, 2)}
    return [data[column] for column in COLUMNS]


def _workbook(visits: Sequence[Visit]) -> bytes:
    from openpyxl import Workbook

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Journal", "A2"
    sheet.append(COLUMNS)
    for visit in visits:
        sheet.append(_row(visit))
    for column in sheet.iter_cols():
        for cell in column:
            if isinstance(cell.value, str):
                cell.data_type = "s"  # or a note that starts with = would be a formula
        widths = (12 if isinstance(it.value, date) else len(str(it.value or "")) for it in column)
        sheet.column_dimensions[column[0].coordinate[:-1]].width = min(max(widths) + 2, 40)
    content = BytesIO()
    book.save(content)
    return content.getvalue()
