"""A sheet's lines of cells, and the rule that none which matters is passed over in silence."""

import re
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import contextmanager
from itertools import zip_longest
from typing import NamedTuple

from upcard.engine import BadInput
from upcard.engine.errors import quoted
from upcard.sheets.cells import NO_VALUE, refusal
from upcard.sheets.moves import code_in
from upcard.sheets.prose import adds_advice, gives_advice

NOTES_HEADING = re.compile(r"(?i)note|comment|remark|except")


class Line(NamedTuple):
    """A row that is not blank, as far as its last cell that is not blank."""

    source: str  # the file, and the sheet if a workbook has several
    number: int
    place: str  # as a message names it: "line 3"
    cells: tuple[str, ...]
    is_entry: bool = False  # it is a dict's keys and then their value, and so never a title
    notes: tuple[str, ...] = ()  # the cells that its layout does not read

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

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

    def with_notes(self, header: "Line", read: Container[int]) -> "Line":
        """The line with its unread cells as notes, but for comments and a key to the moves."""
        notes, follows_code = [], False
        for column, cell in enumerate(self.cells):
            heading = header.cell(column)
            if not cell or column in read or cell.startswith("#") or heading.startswith("#"):
                continue
            starts_with_code = bool(code_in(re.split("[=:]| - ", cell)[0]))
            is_key = (starts_with_code or follows_code) and not NOTES_HEADING.search(heading)
            if not is_key or gives_advice(cell):
                notes.append(cell)
            follows_code = starts_with_code
        return self._replace(notes=tuple(notes))

    def check_notes(self, said: str, *, is_of_hand: bool = False) -> None:
        """Refuses a note that advises more than the line was read to say."""
        for note in self.notes:
            if adds_advice(note, said, is_of_hand):
                raise BadInput(
                    f"{quoted(note)} is advice that would not be followed. Write it as the other "
                    "lines are, or start it or its heading with # if it is only a note."
                )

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
    """Refuses the first of these lines that is more than a title or a note.

    That is one that looks like a row, gives advice, is a dict's entry, or has lost its first value.
    """
    for line in (line for line in unread if not line.is_comment):
        is_lost = NO_VALUE.fullmatch(line.filled[0])
        if line.is_entry or is_lost or is_row(line) or gives_advice(line.text):
            blamed = next(filter(NO_VALUE.fullmatch, line.cells), line.text)
            way_out = "" if line.is_entry else ", or start it with # if it is only a note"
            raise line.refusal(refusal(blamed, "understood", f"Write it like {example}{way_out}."))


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
    kept = (line for line in lines if any(line.cells[start:stop]))
    return [line.with_cells(line.cells[start:stop]) for line in kept]
