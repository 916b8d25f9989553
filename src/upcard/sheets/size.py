"""Refusing a workbook that is small on disk, but would fill the memory once read.

Calamine fills in each sheet's whole rectangle, repeats and all, and aborts if memory runs out.
"""

import re
import zipfile
from pathlib import Path
from xml.parsers import expat

from upcard.engine import BadInput

MAX_UNPACKED_BYTES = 8 * 2**20
MAX_CELLS = 1_000_000
_MAX_CHARACTERS = 2**28  # if every cell were as long as the longest


def check_size(path: Path, archive: zipfile.ZipFile) -> None:
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
        limit = MAX_UNPACKED_BYTES // 2**20
        raise BadInput(f"{path} is too large: the limit is {limit} MB once unpacked.")
    extent = _Extent()
    for part in archive.infolist():
        if part.file_size and part.filename.lower().endswith(".xml"):
            parser = expat.ParserCreate()
            parser.StartElementHandler, parser.CharacterDataHandler = extent.start, extent.text
            parser.Parse(archive.read(part), True)
    if extent.cells + extent.height * extent.width > MAX_CELLS:
        raise BadInput(
            f"{path} spans more than {MAX_CELLS:,} cells. Clear those very far from the first."
        )
    if extent.filled * extent.longest > _MAX_CHARACTERS:
        raise BadInput(f"{path} has too much text in its cells. Take out the longest.")


class _Extent:
    """Follows the XML of an .xlsx or an .ods."""

    def __init__(self) -> None:
        self.cells = 0  # of merged ranges, and of the sheets before this one
        self.height = self.width = self.filled = self.longest = 0
        self._row = self._column = self._length = 0
        self._rows_repeated = 1

    def start(self, name: str, attributes: dict[str, str]) -> None:
        given = {key.rpartition(":")[2]: value for key, value in attributes.items()}
        match name.rpartition(":")[2]:
            case "sheetData" | "table":
                self.cells += self.height * self.width
                self.height = self.width = self._row = 0
            case "row" | "table-row":
                self._rows_repeated = abs(int(given.get("number-rows-repeated", 1)))
                self._row = abs(int(given.get("r", self._row + self._rows_repeated)))
                self._column = 0
            case "c" if "r" in given:
                (self._row, self._column), self._length = _place(given["r"]), 0
            case "c" | "si" | "table-cell" | "covered-table-cell":
                repeated = abs(int(given.get("number-columns-repeated", 1)))
                self._column, self._length = self._column + repeated, 0
                self.text(given.get("string-value", ""))
                if "value-type" in given:
                    self._fill(repeated * self._rows_repeated)
            case "v" | "is":
                self._fill(1)
            case "s" if "c" in given:  # a run of spaces
                self._lengthen(abs(int(given["c"])))
            case "mergeCell":
                ends = given.get("ref", "").split(":")
                (top, left), (bottom, right) = _place(ends[0]), _place(ends[-1])
                self.cells += (abs(bottom - top) + 1) * (abs(right - left) + 1)

    def text(self, text: str) -> None:
        self._lengthen(len(text))

    def _lengthen(self, characters: int) -> None:
        self._length += characters
        self.longest = max(self.longest, self._length)

    def _fill(self, cells: int) -> None:
        self.filled += cells
        self.height, self.width = max(self.height, self._row), max(self.width, self._column)


def _place(reference: str) -> tuple[int, int]:
    """`B7` is row 7 and column 2."""
    found = re.fullmatch(r"([A-Z]{1,9})(\d{1,12})", reference.upper())
    if not found:
        raise ValueError("a cell has no address")
    column = 0
    for letter in found[1]:
        column = 26 * column + ord(letter) - ord("A") + 1
    return int(found[2]), column
