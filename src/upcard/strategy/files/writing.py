"""A chart as CSV."""

from collections.abc import Iterable

from upcard.sheets.reading import csv_text
from upcard.strategy.chart import Chart, code_of
from upcard.strategy.rows import Row, column_heading


def chart_csv(chart: Chart) -> str:
    """The chart as the text of a file. To save it for Excel, encode it as `utf-8-sig`."""
    headings = row_headings(chart.rows)
    lines = [[*headings, *map(column_heading, chart.columns)]]
    for row, cells in chart.rows.items():
        lines.append([*row_cells(row, headings), *map(code_of, cells)])
    return csv_text(lines)


def row_headings(rows: Iterable[Row]) -> list[str]:
    """`kind` and `hand`, and whichever of `cards`, `bonus` and `stake` these rows need."""
    used = {heading for row in rows for heading, cell in _cells(row).items() if cell}
    return ["kind", "hand", *(each for each in ("cards", "bonus", "stake") if each in used)]


def row_cells(row: Row, headings: list[str]) -> list[str]:
    return [_cells(row)[heading] for heading in headings]


def _cells(row: Row) -> dict[str, str]:
    return {
        "kind": row.kind,
        "hand": row.label,
        "cards": str(row.cards or ""),
        "bonus": row.bonus,
        "stake": "free" if row.free else "",
    }
