"""The cells of an Excel or LibreOffice workbook, with what their formats say of them."""

import io
import re
import warnings
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, fromstring

from upcard.engine import BadInput
from upcard.sheets.cells import tidy
from upcard.system.files import read_user_bytes

MAX_UNPACKED_BYTES = 8 * 2**20
MAX_CELLS = 125_000

_Place = tuple[int, int]  # a row and a column, each from 1
# As in `[$€-407]` or `"$"0.00`. But `[$-409]` only names a language.
_CURRENCY = re.compile(r"(?<=\[\$)[^-\]]+|(?<!\[)[$€£¥₹]|\b(kr|zł|Kč|CHF|USD|EUR)\b")


class _Cell(NamedTuple):
    text: str  # the formula itself, if it has no value
    formula: str


_Page = dict[_Place, _Cell]


def read_workbook(path: Path) -> dict[str, Iterator[tuple[int, list[str]]]]:
    """The numbered rows of each sheet that is not hidden, by its name."""
    content = io.BytesIO(read_user_bytes(path))
    try:
        with zipfile.ZipFile(content) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise BadInput(f"the limit is {MAX_UNPACKED_BYTES // 2**20} MB once unpacked")
            parts = {name: archive.read(name) for name in archive.namelist()}
        _check_size(sum(xml.count(b"<") for xml in parts.values()) // 4)  # a cell has four tags
        trees = {name: fromstring(xml) for name, xml in parts.items() if b"<" in xml[:4]}
        pages = _ods(trees["content.xml"]) if "content.xml" in trees else _xlsx(content, trees)
    except BadInput as error:
        raise BadInput(f"{path} is too large: {error}.") from None
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        raise BadInput(
            f"{path} cannot be read as a workbook ({tidy(error)[:100]}). Save it again, or as CSV."
        ) from None
    # A program that writes formulas but cannot work them out stores nothing for each, or 0.
    results = (cell.text for page in pages.values() for cell in page.values() if cell.formula)
    is_worked_out = any(re.match("(?!=).*[1-9A-Za-z]", result) for result in results)
    return {name: _rows(page, is_worked_out) for name, page in pages.items()}


def _rows(page: _Page, is_worked_out: bool) -> Iterator[tuple[int, list[str]]]:
    rows: dict[int, dict[int, str]] = defaultdict(dict)
    for (row, column), cell in page.items():
        rows[row][column] = cell.formula if cell.formula and not is_worked_out else cell.text
    for number, cells in sorted(rows.items()):
        yield number, [cells.get(column + 1, "") for column in range(max(cells))]


def _xlsx(content: io.BytesIO, trees: dict[str, Element]) -> dict[str, _Page]:
    from openpyxl import load_workbook
    from openpyxl.worksheet.cell_range import CellRange

    def tagged(name: str) -> list[Element]:
        return [each for tree in trees.values() for each in tree.iterfind(f".//{{*}}{name}")]

    # openpyxl makes an object of every cell in these ranges.
    ranges = [*tagged("mergeCell"), *tagged("hyperlink"), *tagged("comment")]
    sizes = [CellRange(each.attrib["ref"]).size for each in ranges]
    _check_size(len(tagged("c")) + sum(size["rows"] * size["columns"] for size in sizes))
    is_stale = any(each.get("fullCalcOnLoad") in ("1", "true") for each in tagged("calcPr"))
    with warnings.catch_warnings(action="ignore"):  # of styles and extensions that it drops
        stored = load_workbook(content, data_only=True)
        written = load_workbook(content) if tagged("f") else stored
    visible = [sheet for sheet in stored.worksheets if sheet.sheet_state == "visible"]
    return {sheet.title: _xlsx_page(sheet, written[sheet.title], is_stale) for sheet in visible}


def _xlsx_page(stored: Any, written: Any, is_stale: bool) -> _Page:
    """One sheet, from openpyxl's two views of it: its stored values, and its formulas."""
    page = {}
    for place, cell in written._cells.items():  # `iter_rows` would fill in the whole rectangle
        result = stored.cell(*place)
        formula = tidy(getattr(cell.value, "text", cell.value)) if cell.data_type == "f" else ""
        is_unknown = result.value is None and result.data_type != "str"  # which is a blank text
        is_placeholder = formula and is_stale and result.value == 0
        shown = _shown(result.value, result.number_format)
        if text := formula if is_unknown or is_placeholder else shown:
            page[place] = _Cell(text, formula)
    # A merged cell stands in each of its places, unless it is a title on a line of its own.
    widths = Counter(row for row, _ in page)
    for merged in stored.merged_cells.ranges:
        if widths[merged.min_row] > 1 and (first := page.get((merged.min_row, merged.min_col))):
            page.update(dict.fromkeys(merged.cells, first))
    return page


def _ods(content: Element) -> dict[str, _Page]:
    hidden = {
        _attributes(style).get("name")
        for style in content.iterfind(".//{*}style")
        if any(_attributes(each).get("display") == "false" for each in style)
    }
    tables = {_attributes(table)["name"]: table for table in content.iterfind(".//{*}table")}
    shown = (name for name in tables if _attributes(tables[name]).get("style-name") not in hidden)
    pages: dict[str, _Page] = {name: {} for name in shown}
    filled = 0
    for name, page in pages.items():
        for rows, row in _repeated(tables[name].findall(".//{*}table-row"), "rows"):
            for columns, element in _repeated(list(row), "columns"):
                if (cell := _ods_cell(element)).text:
                    filled += len(rows) * len(columns)
                    _check_size(max(filled, columns.stop))
                    page.update(dict.fromkeys(product(rows, columns), cell))
    return pages


def _ods_cell(element: Element) -> _Cell:
    given = _attributes(element)
    paragraphs = ["".join(each.itertext()) for each in element.iterfind("{*}p")]
    text = given.get("date-value") or tidy(" ".join(paragraphs)) or given.get("string-value", "")
    if (kind := given.get("value-type")) in ("float", "percentage", "currency"):
        text = _shown(float(given["value"]), f"{text}$" if kind == "currency" else text)
    formula = tidy("=" + given["formula"].partition("=")[2]) if "formula" in given else ""
    return _Cell(text if text or paragraphs else formula, formula)


def _repeated(elements: list[Element], noun: str) -> Iterator[tuple[range, Element]]:
    """Each row or cell of an .ods, with the numbers of the rows or columns that it stands for."""
    start = 1
    for element in elements:
        times = max(1, int(_attributes(element).get(f"number-{noun}-repeated", 1)))
        yield range(start, start + times), element
        start += times


def _attributes(element: Element) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in element.items()}


def _shown(value: Any, number_format: str) -> str:
    """A value as text, with the currency or percent sign that its format gives it."""
    if type(value) not in (int, float):
        return tidy(value).removesuffix(" 00:00:00")
    if currency := _CURRENCY.search(number_format):
        return f"{'-' if value < 0 else ''}{currency[0]}{tidy(abs(value))}"
    return f"{tidy(100 * value)}%" if "%" in number_format else tidy(value)


def _check_size(cells: int) -> None:
    if cells > MAX_CELLS:
        raise BadInput(f"the limit is {MAX_CELLS:,} cells, with those merged or repeated")
