"""The cells of an Excel or LibreOffice workbook, with what their formats say of them."""

import io
import re
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, fromstring

from upcard.engine import BadInput
from upcard.sheets.cells import tidy
from upcard.system.files import read_user_bytes

MAX_UNPACKED_BYTES = 8 * 2**20
MAX_CELLS = 250_000

_Place = tuple[int, int]  # a row and a column, each from 1
# As in `[$€-407]` or `"$"0.00`. But `[$-409]` only names a language.
_CURRENCY = re.compile(r"(?<=\[\$)[^-\]]+|(?<!\[)[$€£¥₹]|\b(kr|zł|Kč|CHF|USD|EUR)\b")


class _Page(NamedTuple):
    values: dict[_Place, str]
    formulas: dict[_Place, str]
    merges: list[tuple[range, range]]  # the rows and the columns of each


def read_workbook(path: Path) -> dict[str, Iterator[tuple[int, list[str]]]]:
    """The numbered rows of each sheet that is not hidden, by its name."""
    content = io.BytesIO(read_user_bytes(path))
    try:
        with zipfile.ZipFile(content) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise BadInput(f"the limit is {MAX_UNPACKED_BYTES // 2**20} MB once unpacked")
            parts = {name: archive.read(name) for name in archive.namelist()}
        trees = {name: fromstring(xml) for name, xml in parts.items() if b"<" in xml[:4]}
        pages = _ods(trees["content.xml"]) if "content.xml" in trees else _xlsx(content, trees)
    except BadInput as error:
        raise BadInput(f"{path} is too large: {error}.") from None
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        raise BadInput(
            f"{path} cannot be read as a workbook ({tidy(error)[:100]}). Save it again, or as CSV."
        ) from None
    # A program that writes formulas but cannot work them out stores nothing for each, or 0.
    results = {page.values.get(place, "") for page in pages.values() for place in page.formulas}
    if not any(re.search("[1-9A-Za-z]", result) for result in results):
        for page in pages.values():
            page.values.update(page.formulas)
    return {name: _rows(page) for name, page in pages.items()}


def _rows(page: _Page) -> Iterator[tuple[int, list[str]]]:
    """A merged cell's value stands in each of its places, unless it is a title on its own line."""
    rows: dict[int, dict[int, str]] = defaultdict(dict)
    for (row, column), text in (page.formulas | page.values).items():
        rows[row][column] = text
    for down, across in page.merges:
        if len(rows[down[0]]) > 1 and (text := rows[down[0]].get(across[0], "")):
            for row, column in product(down, across):
                rows[row][column] = text
    for number, cells in sorted(rows.items()):
        yield number, [cells.get(column + 1, "") for column in range(max(cells, default=0))]


def _xlsx(content: io.BytesIO, trees: dict[str, Element]) -> dict[str, _Page]:
    from openpyxl import load_workbook
    from openpyxl.worksheet.cell_range import CellRange

    def tagged(*names: str) -> list[Element]:
        return [
            each for tree in trees.values() for n in names for each in tree.iterfind(f".//{{*}}{n}")
        ]

    # openpyxl makes an object of every cell in these ranges.
    spans = [
        CellRange(each.attrib["ref"]).size for each in tagged("mergeCell", "hyperlink", "comment")
    ]
    _check_size(len(tagged("v", "is")) + sum(span["rows"] * span["columns"] for span in spans))
    is_stale = any(each.get("fullCalcOnLoad") in ("1", "true") for each in tagged("calcPr"))
    with warnings.catch_warnings(action="ignore"):  # of styles and extensions that it drops
        stored = load_workbook(content, data_only=True)
        written = load_workbook(content) if tagged("f") else stored
    pages = {}
    for sheet in (sheet for sheet in stored.worksheets if sheet.sheet_state == "visible"):
        page = pages[sheet.title] = _Page({}, {}, [])
        # `iter_rows` would fill in the whole rectangle, out to the farthest formatted cell.
        for place, cell in written[sheet.title]._cells.items():
            result = sheet.cell(*place)
            is_blank_text = result.value is None and result.data_type == "str"
            if cell.data_type == "f" and not is_blank_text:
                page.formulas[place] = tidy(getattr(cell.value, "text", cell.value))
            is_placeholder = is_stale and place in page.formulas and result.value == 0
            if result.value is not None and not is_placeholder:
                page.values[place] = _shown(result.value, result.number_format)
        for left, top, right, bottom in (merged.bounds for merged in sheet.merged_cells.ranges):
            page.merges.append((range(top, bottom + 1), range(left, right + 1)))
    return pages


def _ods(content: Element) -> dict[str, _Page]:
    hidden = {
        _attributes(style).get("name")
        for style in content.iterfind(".//{*}style")
        if any(_attributes(each).get("display") == "false" for each in style)
    }
    pages: dict[str, _Page] = {}
    filled = 0
    for table in content.iterfind(".//{*}table"):
        if _attributes(table).get("style-name", "") in hidden:
            continue
        page = pages[_attributes(table)["name"]] = _Page({}, {}, [])
        for rows, row in _repeated(table.findall(".//{*}table-row"), "number-rows-repeated"):
            for columns, cell in _repeated(list(row), "number-columns-repeated"):
                given = _attributes(cell)
                value, formula = _ods_value(cell, given), given.get("formula", "")
                if not (value or formula):
                    continue
                high, wide = (int(given.get(f"number-{n}-spanned", 1)) for n in ("rows", "columns"))
                filled += len(rows) * len(columns) * max(high, 1) * max(wide, 1)
                _check_size(max(filled, columns.stop))
                if value or cell.find("{*}p") is not None:
                    page.values.update(dict.fromkeys(product(rows, columns), value))
                if formula:
                    formula = tidy("=" + formula.partition("=")[2])
                    page.formulas.update(dict.fromkeys(product(rows, columns), formula))
                if min(high, wide) > 0 and high * wide > 1:
                    top, left = rows[0], columns[0]
                    page.merges.append((range(top, top + high), range(left, left + wide)))
    return pages


def _ods_value(cell: Element, given: dict[str, str]) -> str:
    text = tidy(" ".join("".join(each.itertext()) for each in cell.iterfind("{*}p")))
    kind = given.get("value-type")
    if kind in ("float", "percentage", "currency"):
        return _shown(float(given["value"]), f"{text}$" if kind == "currency" else text)
    return given.get("date-value") or text or given.get("string-value", "")


def _repeated(elements: list[Element], attribute: str) -> Iterator[tuple[range, Element]]:
    """Each row or cell of an .ods, with the numbers of the rows or columns that it stands for."""
    start = 1
    for element in elements:
        times = max(1, int(_attributes(element).get(attribute, 1)))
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
