"""The one reader: a text file, a workbook, JSON, a dict, a list or a data frame as sheets."""

import csv
import io
import json
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from upcard.engine import BadInput
from upcard.engine.errors import quoted
from upcard.sheets.cells import tidy
from upcard.sheets.lines import Line, Sheet
from upcard.system.files import read_user_file

Source = str | Path | Mapping[Any, Any] | Iterable[Any]
_Rows = Iterable[tuple[int, Iterable[object]]]  # each with its number

MAX_COLUMNS = 100
MAX_LINES = 10_000
MAX_DIFFERENT_CELLS = 10_000  # each is tried as a hand, a card, a move and a count
MAX_TYPED = 4000  # characters
WORKBOOKS = (".xlsx", ".xlsm", ".ods")

# What the sheets of a workbook that holds several kinds of thing are called.
_SHEET_NAMES = {
    "chart": "chart|strategy",
    "tags": r"tag|system|^count(ing)?$",
    "ramp": r"ramp|\bbet|spread",
    "indices": "index|indices|deviation|illustrious|i18|fab",
}
# Each separator's weight. A comma also turns up inside cells, as in `A,7` and `0,5`.
_SEPARATORS = {"\t": 2, ";": 2, "|": 2, ",": 1}
_SPACED_CELL = re.compile(r"[^;|]{0,8}[^,;|]")  # short, such as `A,7`, and not a word like `six,`


def read_sheets(source: Source, name: str) -> list[Sheet]:
    """The sheets of the file at a path, or the one sheet of data that messages call `name`.

    Every cell is text. A workbook's date is `2025-01-31`, its money `$25`, its error `#REF!`, and
    its formula that has no value `=A1*2`.
    """
    if not isinstance(source, str | os.PathLike):
        return [_data_sheet(source, name)]
    path = Path(source)
    if path.suffix.lower() in (".xls", ".xlsb", ".numbers"):
        raise BadInput(f"{path} is a workbook that Upcard cannot open. Save it as .xlsx or CSV.")
    if path.suffix.lower() in WORKBOOKS:
        from upcard.sheets.workbook import read_workbook

        book = read_workbook(path)
        return [
            _sheet(f"{path}, sheet {quoted(title)}" if len(book) > 1 else str(path), rows, title)
            for title, rows in book.items()
        ]
    if path.suffix.lower() == ".json":
        return [_data_sheet(_json_data(path), str(path))]
    return [_sheet(str(path), _text_rows(path))]


def read_sheets_of(
    kind: str, source: Source, name: str, is_spare: Callable[[Sheet], bool] | None = None
) -> list[Sheet]:
    """The sheets that may hold this kind of thing, such as a "chart".

    Where one is named for this kind, those named for another kind are left out. So is each that
    `is_spare`, unless all are.
    """
    sheets = read_sheets(source, name)
    if own := [sheet for sheet in sheets if re.search(_SHEET_NAMES[kind], sheet.name.lower())]:
        any_kind = re.compile("|".join(_SHEET_NAMES.values()), re.IGNORECASE)
        sheets = [sheet for sheet in sheets if sheet in own or not any_kind.search(sheet.name)]
    if is_spare and len(sheets) > 1:
        sheets = [sheet for sheet in sheets if not is_spare(sheet)] or sheets
    cells = {cell for sheet in sheets for line in sheet.lines for cell in line.cells}
    if len(cells) > MAX_DIFFERENT_CELLS:
        raise BadInput(f"{name} is too long: the limit is {MAX_DIFFERENT_CELLS:,} different cells.")
    return sheets


def name_of(source: object, name: str) -> str:
    """What messages call a source: its path, or else `name`."""
    return str(source) if isinstance(source, str | os.PathLike) else name


def names_a_file(text: str) -> bool:
    """Whether this is a path, for an option that takes either a file or the thing itself."""
    return os.path.isfile(text) or bool(re.search(r"\.[a-zA-Z]{2,}$", text))  # noqa: PTH113 - long names


def typed_sheet(text: str, name: str) -> Sheet:
    """A typed list such as `1:2,2:4`, with a line for each entry."""
    return _entry_sheet(name, [entry.split(":") for entry in entries_in(text)])


def entries_in(text: str) -> list[str]:
    """The parts of a typed list such as `1:2, 2 = 2 x 4`, each with a colon and no spaces."""
    if len(text) > MAX_TYPED:
        raise BadInput(f"{quoted(text)} is too long: the limit is {MAX_TYPED} characters.")
    text = re.sub(r" ?(:|(?<![<>])=) ?", ":", " ".join(text.split()))
    return re.findall(r"[^\s,;]+", re.sub(r"(?<=\d) [xX×] (?=[\d$])", "x", text))


def _sheet(source: str, rows: _Rows, name: str = "", noun: str = "line") -> Sheet:
    lines: list[Line] = []
    for number, row in rows:
        line = Line(source, number, f"{noun} {number}", ()).with_cells(map(tidy, row))
        if len(line.cells) > MAX_COLUMNS or len(lines) >= MAX_LINES:
            limit = f"{MAX_COLUMNS} columns and {MAX_LINES:,} lines"
            raise line.refusal(f"There is too much: the limit is {limit}.")
        if line.text.strip("-=:+_ "):  # neither blank nor a ruled line
            lines.append(line)
    return Sheet(name, lines)


def _text_rows(path: Path) -> list[tuple[int, list[str]]]:
    """The numbered rows of a text file, cut at whichever separator cuts it most."""
    text = read_user_file(path)
    tried = {separator: _csv_rows(path, text, separator) for separator in _SEPARATORS}
    weights = {key: _cuts(rows) * _SEPARATORS[key] for key, rows in tried.items()}
    best = max(weights, key=weights.__getitem__)
    widths = [len(cells) for _, cells in tried[best] if cells]
    if 4 * widths.count(1) < len(widths):  # it cuts most lines, so spaces are between words
        return tried[best]
    spaced = [(number, line.split()) for number, line in enumerate(text.split("\n"), 1)]
    short = [row for row in spaced if all(map(_SPACED_CELL.fullmatch, row[1]))]
    return spaced if _cuts(short) > 4 * weights[best] else tried[best]


def _cuts(rows: list[tuple[int, list[str]]]) -> int:
    return sum(len(cells) - 1 for _, cells in rows if cells)


def _csv_rows(path: Path, text: str, separator: str) -> list[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        return [(reader.line_num, row) for row in reader]
    except csv.Error as error:
        raise BadInput(f"{path}, line {reader.line_num}: this is not CSV ({error}).") from None


def _json_data(path: Path) -> Any:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        data = dict(pairs)
        if repeated := [key for key, value in pairs if value is not data[key]]:
            raise ValueError(f"the key {quoted(repeated[0])} has two values")
        return data

    text = read_user_file(path)
    try:
        return json.loads(text, object_pairs_hook=without_repeats)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path} cannot be read as JSON: {error}.") from None


def _data_sheet(data: Any, name: str) -> Sheet:
    if hasattr(data, "columns"):
        return _sheet(name, enumerate(_frame_rows(data), 1), noun="row")
    try:
        if hasattr(data, "items"):  # a dict, or a pandas series
            return _entry_sheet(name, _entries(data))
        items = list(data) if _is_list(data) else [data]
        if items and all(isinstance(item, Mapping) for item in items):
            header = list(dict.fromkeys(key for item in items for key in item))
            items = [header, *([item.get(key) for key in header] for item in items)]
        return _sheet(name, enumerate(map(_flat, items), 1), noun="row")
    except RecursionError:
        raise BadInput(f"{name} is nested too deeply.") from None


def _entry_sheet(name: str, rows: Iterable[Iterable[object]]) -> Sheet:
    lines = [
        line._replace(place=f"entry {line.number}, {quoted(':'.join(line.cells))}", is_entry=True)
        for line in _sheet(name, enumerate(rows, 1)).lines
    ]
    return Sheet("", lines)


def _entries(data: Any) -> Iterator[list[object]]:
    """A row for each value in dicts within dicts: the keys that lead to it, and the value."""
    for key, value in data.items():
        rows = _entries(value) if isinstance(value, Mapping) else [_flat(value)]
        yield from ([*_flat(key), *row] for row in rows)


def _frame_rows(frame: Any) -> list[list[str]]:
    """A data frame's rows, without the names and numbers that pandas itself has made up."""
    has_index = frame.index.name is not None or list(frame.index) != list(range(len(frame)))
    names = [name for name in (frame.index.name, *frame.columns) if name is not None]
    has_header = names != list(range(len(names)))
    rows = list(csv.reader(io.StringIO(frame.to_csv(index=has_index, header=has_header))))
    for header in rows[:1] if has_header else ():
        for column, name in enumerate(header):
            first, _, repeat = name.rpartition(".")  # a second `Index` is read as `Index.1`
            if first and repeat != "0" and repeat == str(header[:column].count(first)):
                header[column] = first
            elif name.startswith("Unnamed: "):
                header[column] = ""
    return rows


def _flat(value: Any) -> list[object]:
    """The plain values in nested lists, ranges and arrays, or else the one value."""
    return [cell for part in value for cell in _flat(part)] if _is_list(value) else [value]


def _is_list(value: object) -> bool:
    is_single = isinstance(value, str | bytes | Mapping) or getattr(value, "ndim", 1) == 0
    return isinstance(value, Iterable) and not is_single
