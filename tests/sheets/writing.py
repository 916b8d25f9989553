"""Writing users' files for the tests: text, and workbooks of both kinds."""

import zipfile
from xml.sax.saxutils import escape

from openpyxl import Workbook

from tests.support import ROOT

FILES = ROOT / "tests" / "reference" / "files"

_NAMESPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text", "style")
)


def joined(rows, separator=","):
    quoted = ([f'"{c}"' if separator in str(c) else str(c) for c in row] for row in rows)
    return "\n".join(separator.join(row) for row in quoted)


def write_xlsx(path, sheets, merged=(), formats=None):
    """`sheets` has the rows of each, by name. A cell of digits is saved as a number."""
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([int(cell) if str(cell).isdigit() else cell for cell in row])
        for cells in merged:
            sheet.merge_cells(cells)
        for cell, number_format in (formats or {}).items():
            sheet[cell].number_format = number_format
    book.save(path)
    return path


def write_ods(path, sheets):
    """As `write_xlsx`. A cell that starts with `<` is taken as its XML."""

    def cell(text):
        if text.startswith("<table:"):
            return text
        kind = f'float" office:value="{text}' if text.isdigit() else "string"
        words = f"<text:p>{escape(text)}</text:p>"
        return f'<table:table-cell office:value-type="{kind}">{words}</table:table-cell>'

    tables = "".join(
        f'<table:table table:name="{name}">'
        + "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        + "</table:table>"
        for name, rows in sheets.items()
    )
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("content.xml", f"<office:body {_NAMESPACES}>{tables}</office:body>")
    return path


def rewrite(path, *replacements):
    """Replaces text in a workbook's XML, to make what no library writes."""
    with zipfile.ZipFile(path) as book:
        parts = {name: book.read(name).decode() for name in book.namelist()}
    for old, new in replacements:
        assert any(old in text for text in parts.values())
        parts = {name: text.replace(old, new) for name, text in parts.items()}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as book:
        for name, text in parts.items():
            book.writestr(name, text)
    return path
