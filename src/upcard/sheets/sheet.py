"""A user's CSV file or workbook, as numbered lines of tidy cells."""

import csv
import io
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

from upcard.engine import BadInput
from upcard.engine.errors import quoted
from upcard.system.files import read_user_file

MAX_COLUMNS = 100
MAX_LINES = 10_000
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")

# Each separator's weight. A comma also turns up inside cells, as in `A,7` and `0,5`.
_SEPARATORS = {"\t": 2, ";": 2, "|": 2, ",": 1}
_DASHES = str.maketrans("−–—‐‑’‘", "-----''")
_WHOLE = re.compile(r"([+-]?\d{1,9})[.,](?!000$)0{1,20}", re.ASCII)  # 1.000 may be a thousand
_SCIENTIFIC = re.compile(r"[+-]?\d([.,]\d{1,20})?e[+-]0\d", re.ASCII | re.IGNORECASE)
_SPACED_CELL = re.compile(r"[^;|]{0,8}[^,;|]")


class Line(NamedTuple):
    """A line that is not blank. It ends with its last cell that is not blank."""

    source: str  # the file, and the sheet where a workbook has several
    number: int
    cells: tuple[str, ...]

    def cell(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""

    @property
    def is_comment(self) -> bool:
        return "".join(self.cells).startswith(("#", "//"))

    @property
    def is_sum(self) -> bool:
        """A spreadsheet's line of totals, under the others."""
        words = [cell.lower().rstrip(":") for cell in self.cells if cell]
        return words[0] in ("total", "sum", "balance") and not any(map(str.isalpha, words[1:]))

    def named_from(self, other: "Line") -> str:
        """How a message about the other line names this one."""
        elsewhere = f" of {self.source}" * (self.source != other.source)
        return f"Line {self.number}{elsewhere}"

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Puts the file and the line before any refusal raised inside."""
        try:
            yield
        except BadInput as error:
            raise BadInput(f"{self.source}, line {self.number}: {error}") from None


class Sheet(NamedTuple):
    name: str  # in a workbook, where it can be a heading too
    lines: list[Line]


def tidy(cell: object) -> str:
    """Single spaces, plain dashes, and whole numbers as such: `2.0` is `2`."""
    text = re.sub(r"(\d*) ?½", r"\1.5", str(cell)[:1000])
    text = unicodedata.normalize("NFKC", text).translate(_DASHES)
    text = "".join(char for char in text if unicodedata.category(char) != "Cf")
    text = " ".join(text.split()).lstrip("'")
    text = text.removeprefix("=").strip('"') if text.startswith(('="', '"')) else text
    text = re.sub(r"^\*\*(.+)\*\*$", r"\1", text)  # bold, in Markdown
    if _SCIENTIFIC.fullmatch(text):
        text = f"{Decimal(text.replace(',', '.')).normalize():f}"
    return whole[1] if (whole := _WHOLE.fullmatch(text)) else text


def read_sheets(path: Path) -> list[Sheet]:
    """The one sheet of a CSV file, whatever separates its cells, or all those of a workbook."""
    if path.suffix.lower() not in WORKBOOKS:
        return [Sheet("", _lines(str(path), _csv_rows(path)))]
    from upcard.sheets.workbook import read_workbook

    found = read_workbook(path)
    return [
        Sheet(name, _lines(f"{path}, sheet {quoted(name)}" if len(found) > 1 else str(path), rows))
        for name, rows in found.items()
    ]


def sheet_of(source: str, rows: Iterable[Iterable[object]]) -> Sheet:
    """From a program's lists. `source` is what messages call them."""
    return Sheet("", _lines(source, enumerate(rows, 1)))


def headed_rows(given: Any) -> list[list[object]]:
    """The header and rows of a data frame, or of a list of dicts. Empty for anything else."""
    if hasattr(given, "columns"):
        is_labelled = list(given.index) != list(range(len(given)))
        return [[*row] for row in csv.reader(io.StringIO(given.to_csv(index=is_labelled)))]
    if isinstance(given, list | tuple) and given and all(isinstance(row, dict) for row in given):
        header = list(dict.fromkeys(key for row in given for key in row))
        return [header, *([row.get(key) for key in header] for row in given)]
    return []


def cells_of(value: Any) -> list[Any]:
    """The plain values in nested lists, tuples, ranges and arrays, or else the one value."""
    value = value.tolist() if hasattr(value, "tolist") else value
    is_nested = isinstance(value, list | tuple | range)
    return [cell for part in value for cell in cells_of(part)] if is_nested else [value]


def items_of(given: Any) -> list[Any]:
    """The pairs of a dict or a pandas series, the items of a list, or else the one thing."""
    items = given.items() if hasattr(given, "items") else given
    return list(items) if isinstance(items, Iterable) else [items]


def _lines(source: str, rows: Iterable[tuple[int, Iterable[object]]]) -> list[Line]:
    lines: list[Line] = []
    for number, row in rows:
        cells = ["" if cell is None or cell == "" else tidy(cell) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        line = Line(source, number, tuple(cells))
        if len(cells) > MAX_COLUMNS or len(lines) >= MAX_LINES:
            with line.blamed():
                raise BadInput(
                    f"There is too much: the limit is {MAX_COLUMNS} columns and "
                    f"{MAX_LINES:,} lines."
                )
        if "".join(cells).strip("-=:+_"):  # neither blank nor a ruled line
            lines.append(line)
    return lines


def _csv_rows(path: Path) -> list[tuple[int, list[str]]]:
    text = read_user_file(path)
    tried = {separator: _split(path, text, separator) for separator in _SEPARATORS}
    weights = {key: _cuts(rows) * _SEPARATORS[key] for key, rows in tried.items()}
    best = max(weights, key=weights.__getitem__)
    spaced = [(number, line.split()) for number, line in enumerate(text.split("\n"), 1)]
    short = [row for row in spaced if all(map(_SPACED_CELL.fullmatch, row[1]))]
    widths = [len(cells) for _, cells in tried[best] if cells]
    is_throughout = 4 * widths.count(1) < len(widths)  # so any spaces are between words
    return spaced if not is_throughout and _cuts(short) > 2 * weights[best] else tried[best]


def _cuts(rows: list[tuple[int, list[str]]]) -> int:
    return sum(len(cells) - 1 for _, cells in rows if cells)


def _split(path: Path, text: str, separator: str) -> list[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        return [(reader.line_num, row) for row in reader]
    except csv.Error as error:
        raise BadInput(f"{path}, line {reader.line_num}: this is not CSV ({error}).") from None


def csv_text(lines: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(lines)
    return text.getvalue()


def names_a_file(text: str) -> bool:
    """For an option that takes either a file or the thing itself, typed out."""
    return os.path.isfile(text) or bool(re.search(r"\.[a-zA-Z]{2,}$", text))  # noqa: PTH113 - long names
