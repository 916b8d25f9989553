"""The cells of an Excel or LibreOffice workbook."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Sequence
from pathlib import Path
from xml.parsers.expat import ExpatError

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from upcard.engine import BadInput
from upcard.sheets.size import check_size
from upcard.system.files import read_user_bytes


def read_workbook(path: Path) -> dict[str, Iterable[tuple[int, Iterable[object]]]]:
    """The numbered rows of each sheet that is not hidden."""
    content = io.BytesIO(read_user_bytes(path))
    try:
        if zipfile.is_zipfile(content):
            with zipfile.ZipFile(content) as archive:
                check_size(path, archive)
        content.seek(0)
        book = CalamineWorkbook.from_filelike(content)
        shown = [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
        ]
        merges = path.suffix.lower() != ".ods"  # Calamine cannot tell those of an .ods
        sheets = {name: book.get_sheet_by_name(name, load_merged_cells=merges) for name in shown}
        return {name: enumerate(_rows(sheet, merges), 1) for name, sheet in sheets.items()}
    except BadInput:
        raise
    except (
        CalamineError,
        ExpatError,
        zipfile.BadZipFile,
        zlib.error,
        OSError,
        RuntimeError,
        ValueError,
    ) as error:
        raise BadInput(
            f"{path} cannot be read as a workbook ({error}). Save it again, or as CSV."
        ) from None


def _rows(sheet: CalamineSheet, merges: bool) -> Sequence[Sequence[object]]:
    """A merged cell's value stands in each of its places, unless it is a title on its own line."""
    rows = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, right) in sheet.merged_cell_ranges if merges else ():
        covered = rows[top : bottom + 1]
        if covered and left < len(covered[0]) and sum(cell != "" for cell in covered[0]) > 1:
            for row in covered:
                row[left : right + 1] = [covered[0][left]] * len(row[left : right + 1])
    return rows
