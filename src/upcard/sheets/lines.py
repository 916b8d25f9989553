"""A sheet's lines of cells, and the rule that none which matters is passed over in silence."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import zip_longest
from typing import NamedTuple

from upcard.engine import BadInput
from upcard.sheets.cells import NO_VALUE, refusal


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
        first, *others = self.filled
        is_labelled = first.lower().rstrip(":") in ("total", "sum", "balance")
        return is_labelled and not any(map(str.isalpha, others))

    def with_cells(self, cells: Iterable[str]) -> "Line":
        kept = list(cells)
        while kept and not kept[-1]:
            kept.pop()
        return self._replace(cells=tuple(kept))

    def named_from(self, other: "Line") -> str:
        """How a message about the other line names this one, at the start of a sentence."""
        name = self.place[0].upper() + self.place[1:]
        if self.source != other.source:
            return f"{name} of {self.source}"
        return "This line" if self == other else name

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


def account_for(
    lines: Iterable[Line], used: Iterable[Line], matters: Callable[[Line], object], example: str
) -> None:
    """Refuses the first line that a reader has not `used`, unless it is a title or a note.

    `matters` tells whether a line names a hand, a card or a count. A dict's entry always matters,
    and so does a line that starts with a cell whose value is lost.
    """
    done = set(used)
    for line in lines:
        if line in done or line.is_comment:
            continue
        if line.is_entry or NO_VALUE.fullmatch(line.filled[0]) or matters(line):
            lost = next(filter(NO_VALUE.fullmatch, line.cells), None)
            advice = f"Write it like {example}"
            if not line.is_entry:
                advice += ", or start it with # if it is only a note"
            raise line.refusal(refusal(lost or line.text, "understood", f"{advice}."))


def wanted_sheets(sheets: list[Sheet], is_wanted: Callable[[Sheet], object]) -> list[Sheet]:
    """The wanted sheets of a workbook whose others hold other things, or else all of them."""
    return (list(filter(is_wanted, sheets)) or sheets) if len(sheets) > 1 else sheets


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
