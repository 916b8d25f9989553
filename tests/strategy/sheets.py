"""Writing users' files for the tests: text, and the least that a workbook can be."""

import zipfile
from xml.sax.saxutils import escape

from tests.support import ROOT

FILES = ROOT / "tests" / "reference" / "files"

_MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def joined(rows, separator=","):
    quoted = ([f'"{c}"' if separator in str(c) else str(c) for c in row] for row in rows)
    return "\n".join(separator.join(row) for row in quoted)


def write_xlsx(path, sheets, merged=()):
    """`sheets` has the rows of each, by name. A cell of digits is saved as a number."""

    def cell(column, number, text):
        at = f'r="{chr(65 + column)}{number}"'
        if text.isdigit():
            return f"<c {at}><v>{text}</v></c>"
        return f'<c {at} t="inlineStr"><is><t>{escape(text)}</t></is></c>' if text else ""

    merges = "".join(f'<mergeCell ref="{cells}"/>' for cells in merged)
    merges = merges and f"<mergeCells>{merges}</mergeCells>"
    names = list(enumerate(sheets, 1))
    listed = "".join(f'<sheet name="{name}" sheetId="{n}" r:id="r{n}"/>' for n, name in names)
    related = "".join(
        f'<Relationship Id="r{n}" Type="{_RELATIONS}/worksheet" Target="worksheets/{n}.xml"/>'
        for n, _ in names
    )
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr(
            "_rels/.rels",
            f'<Relationships><Relationship Id="r" Type="{_RELATIONS}/officeDocument" '
            'Target="xl/workbook.xml"/></Relationships>',
        )
        book.writestr(
            "xl/workbook.xml",
            f'<workbook xmlns="{_MAIN}" xmlns:r="{_RELATIONS}">'
            f"<sheets>{listed}</sheets></workbook>",
        )
        book.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{related}</Relationships>")
        for n, name in names:
            rows = sheets[name]
            data = (
                rows
                if isinstance(rows, str)
                else "".join(
                    f'<row r="{r}">{"".join(cell(c, r, text) for c, text in enumerate(row))}</row>'
                    for r, row in enumerate(rows, 1)
                )
            )
            book.writestr(
                f"xl/worksheets/{n}.xml",
                f"<worksheet><sheetData>{data}</sheetData>{merges}</worksheet>",
            )
    return path


def write_ods(path, sheets):
    def cell(text):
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
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr("content.xml", f"<office:spreadsheet>{tables}</office:spreadsheet>")
    return path
