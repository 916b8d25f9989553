"""A sheet's lines of cells, and the rule that none which matters is passed over in silence."""

import re
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import contextmanager
from itertools import zip_longest
from typing import NamedTuple

from upcard.engine import BadInput
from upcard.sheets.cells import NO_VALUE, refusal
from upcard.sheets.prose import gives_advice

# What the sheets of a workbook that holds several kinds of thing are called.
_SHEET_NAMES = {
    "chart": "chart|strategy",
    "tags": r"tag|system|^count(ing)?$",
    "ramp": r"ramp|\bbet|spread",
    "indices": "index|indices|deviation|illustrious|i18|fab",
}


class Line(NamedTuple):
    """A row that is not blank, as far as its last cell that is not blank."""

    source: str  # the file, and the sheet if a workbook has several
    number: int
    place: str  # as a message names it: "line 3"
    cells: tuple[str, ...]
    is_entry: bool = False  # it is a dict's keys and then their value, and so never a title

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return " ".join(self.filled)

    @property
    def is_comment(self) -> bool:
        return self.text.startswith(("#", "//")) and not NO_VALUE.fullmatch(self.filled[0])

    @property
    def is_sum(self) -> bool:
        """Whether this is a spreadsheet's line of totals, under the others."""
        return bool(re.fullmatch(r"(?i)(total|sum|balance)[^a-z]*", self.text))

    def with_cells(self, cells: Iterable[str]) -> "Line":
        kept = list(cells)
        while kept and not kept[-1]:
            kept.pop()
        return self._replace(cells=tuple(kept))

    def named_from(self, other: "Line") -> str:
        """How a message about the other line names this one, at the start of a sentence."""
        name = "This line" if self == other else self.place[0].upper() + self.place[1:]
        return name if self.source == other.source else f"{name} of {self.source}"

    def refusal(self, reason: object) -> BadInput:
        return BadInput(f"{self.source}, {self.place}: {reason}")

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Puts the file and the line before any refusal that is raised inside."""
        try:
            yield
        except BadInput as error:
            raise self.refusal(error) from None


class Sheet(NamedTuple):
    name: str  # in a workbook, where it serves as a heading too
    lines: list[Line]


def account_for(unread: Iterable[Line], is_row: Callable[[Line], object], example: str) -> None:
    """Refuses the first of these lines, or parts of lines, that is more than a title or a note.

    That is one that looks like a row, gives advice, is a dict's entry, or has lost its first value.
    """
    for line in (line for line in unread if line.cells and not line.is_comment):
        is_lost = NO_VALUE.fullmatch(line.filled[0])
        if line.is_entry or is_lost or is_row(line) or gives_advice(line.text):
            blamed = next(filter(NO_VALUE.fullmatch, line.cells), line.text)
            way_out = "" if line.is_entry else ", or start it with # if it is only a note"
            raise line.refusal(refusal(blamed, "understood", f"Write it like {example}{way_out}."))


def side_notes(row: Line, top: Line, read: Container[int]) -> list[Line]:
    """Each of the row's cells of several words that is neither read nor headed, as a line."""
    unheaded = (cell for at, cell in enumerate(row.cells) if at not in read and not top.cell(at))
    return [row.with_cells([cell]) for cell in unheaded if " " in cell]


def sheets_for(kind: str, sheets: list[Sheet]) -> list[Sheet]:
    """The sheets, but where one is named for this kind, without those named for another kind."""
    own = {sheet.name for sheet in sheets if re.search(_SHEET_NAMES[kind], sheet.name.lower())}
    any_kind = re.compile("|".join(_SHEET_NAMES.values()), re.IGNORECASE)
    return [s for s in sheets if not own or s.name in own or not any_kind.search(s.name)]


def turned(lines: list[Line]) -> list[Line]:
    """The columns of these lines, each as a line."""
    columns = zip_longest(*(line.cells for line in lines), fillvalue="")
    source, number, place, *_ = lines[0]
    return [
        Line(source, number, f"{place}, column {column}", ()).with_cells(cells)
        for column, cells in enumerate(columns, 1)
        if any(cells)
    ]


def cut(lines: list[Line], start: int, stop: int | None = None) -> list[Line]:
    """The lines with only these columns. Those that are left blank are dropped."""
    parts = (line.with_cells(line.cells[start:stop]) for line in lines)
    return [part for part in parts if part.cells]
