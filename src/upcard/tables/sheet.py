"""A user's CSV file, as any spreadsheet saves it, turned into numbered rows of tidy cells."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from upcard.engine import BadInput
from upcard.engine.errors import quoted
from upcard.files import read_user_file

MAX_COLUMNS = 100  # with a heading

_SEPARATORS = ",;\t|"
_NUMBER = re.compile(r"\+?(-?)0{0,9}(\d{1,20})(?:[.,](\d{0,20}?)0{0,20})?", re.ASCII)


class Line(NamedTuple):
    """A row under the header. `cells` has every named column, with "" where it is blank."""

    path: Path
    number: int
    cells: dict[str, str]

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Puts the file and the line before any refusal raised inside."""
        try:
            yield
        except BadInput as error:
            raise BadInput(f"{self.path}, line {self.number}: {error}") from None


def tidy(cell: str) -> str:
    """Lower case and single spaces; a number as Python reads it: `2.0` is `2`, `−1,5` is `-1.5`."""
    text = unicodedata.normalize("NFKC", cell).lower().replace("−", "-").replace("–", "-")
    text = "".join(char for char in text if unicodedata.category(char) != "Cf")
    text = " ".join(text.split()).lstrip("'=").strip('"')
    if number := _NUMBER.fullmatch(text):
        sign, whole, part = number.groups()
        return sign + whole + (f".{part}" if part else "")
    return text


def read_sheet(
    path: Path, columns: Sequence[str], name: Callable[[str], str] = str
) -> Iterator[Line]:
    """The rows under the first line that names all of `columns`, in any order.

    Titles above it, blank rows, `#` comments, repeats of the header and unnamed columns are
    left out. `name` maps a tidy heading to its usual spelling.
    """
    text = read_user_file(path)
    found = []
    for separator in _SEPARATORS:
        rows = _rows(path, text, separator)
        for place, (number, cells) in enumerate(rows):
            if known := len(set(columns) & set(map(name, cells))):
                found.append((-known, number, rows, place))
    if not found:
        raise BadInput(f"{path} has no header. Start it with the line {','.join(columns)}")
    _, number, rows, place = min(found, key=lambda candidate: candidate[:2])
    headings = rows[place][1]
    header = list(map(name, headings))
    with Line(path, number, {}).blamed():
        _check_header(header, columns)
    named = [(column, heading) for column, heading in enumerate(header) if heading]
    repeated = [*filter(None, headings)]
    for number, cells in rows[place + 1 :]:
        line = Line(path, number, {key: cells[at] if at < len(cells) else "" for at, key in named})
        with line.blamed():
            if any(cells[len(header) :]):
                raise BadInput("It has more cells than the header. Take out the extra one.")
        if [*filter(None, cells)] != repeated:
            yield line


def _rows(path: Path, text: str, separator: str) -> list[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        rows = [(reader.line_num, [tidy(cell) if cell else "" for cell in row]) for row in reader]
    except csv.Error as error:
        raise BadInput(f"{path}, line {reader.line_num}: this is not CSV ({error}).") from None
    return [(number, row) for number, row in rows if "".join(row)[:1] not in ("", "#")]


def _check_header(header: list[str], columns: Sequence[str]) -> None:
    if sum(map(bool, header)) > MAX_COLUMNS:
        raise BadInput(f"The header has too many columns: the limit is {MAX_COLUMNS}.")
    for column in columns:
        if column not in header:
            raise BadInput(
                f"The header has no column {quoted(column)}. It needs {','.join(columns)}"
            )
        if header.count(column) > 1:
            raise BadInput(f"The header has the column {quoted(column)} twice. Keep one.")
