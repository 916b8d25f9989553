"""A chart as CSV: writing it, and reading it back after a trip through a spreadsheet."""

import re
from pathlib import Path

from upcard.engine import BadInput, Move, Rules
from upcard.engine.errors import quoted, way_out
from upcard.strategy.chart import Cell, Chart, code_of, parse_cell
from upcard.strategy.rows import HANDS, UPCARDS, Kind, Row
from upcard.tables.sheet import read_sheet

COLUMNS = tuple("A" if upcard == 1 else str(upcard) for upcard in UPCARDS)
MOST_CARDS = 21
KINDS = ("hard", "soft", "pair")

_SPELLINGS = {"t": "10", "ten": "10", "a": "A", "ace": "A", "1": "A", "11": "A"}


def chart_csv(chart: Chart) -> str:
    """The text of the file. It has a `cards` column only if the chart has parts."""
    parted = chart.parts != (0,)
    lines = [["kind", "hand", *["cards"] * parted, *COLUMNS]]
    for row, cells in chart.rows.items():
        lines.append([row.kind, row.label, *[str(row.cards or "")] * parted, *map(code_of, cells)])
    return "".join(",".join(line) + "\n" for line in lines)


def read_chart(path: str | Path, rules: Rules | None = None) -> Chart:
    """A complete chart. It may have no pairs at all, and then never splits.

    Where `rules` allow splitting, it must then give hard 4 and soft 12, as the chart of a table
    without splits does. Otherwise its pairs have more likely been lost.
    """
    path = Path(path)
    rows: dict[Row, list[Cell]] = {}
    first_on: dict[Row, int] = {}
    for line in read_sheet(path, ("kind", "hand", *COLUMNS), _spelling):
        if not any(line.cells[column] for column in ("hand", *COLUMNS)):
            continue  # a heading or a note
        with line.blamed():
            row = parse_row(line.cells)
            cells = [_cell(row, column, line.cells[column]) for column in COLUMNS]
            if rows.setdefault(row, cells) != cells:
                raise BadInput(f"Line {first_on[row]} has other moves for {row}. Keep one.")
            first_on.setdefault(row, line.number)
    by_total = {row.kind for row in rows if row.is_optional} == {"hard", "soft"}
    may_split = bool(rules and rules.max_hands > 1)
    splits = any(row.kind == "pair" for row in rows) or (may_split and not by_total)
    if missing := _missing(rows, splits):
        shown = "; ".join(map(str, missing[:6])) + "; and more" * (len(missing) > 6)
        raise BadInput(f"{path} has no row for {shown}. `upcard chart` writes a complete one.")
    return Chart(rows)


def _spelling(word: str) -> str:
    return _SPELLINGS.get(word, word)


def parse_row(cells: dict[str, str]) -> Row:
    kind = next((kind for kind in KINDS if cells["kind"] in (kind, kind + "s")), None)
    if not kind:
        raise BadInput(
            f"{quoted(cells['kind'])} is not a kind of hand. {way_out(cells['kind'], KINDS)}"
        )
    cards = cells.get("cards", "").removesuffix("+")
    if cards in ("", "0", "any"):
        return Row(kind, _hand(kind, cells["hand"]))
    most = 2 if kind == "pair" else MOST_CARDS
    if cards not in map(str, range(2, most + 1)):
        wanted = "2 for a pair" if kind == "pair" else f"2 to {most}"
        raise BadInput(f"{quoted(cards)} is not a number of cards. Write {wanted}, or nothing.")
    return Row(kind, _hand(kind, cells["hand"]), int(cards))


def _hand(kind: Kind, text: str) -> int:
    if kind == "pair":
        twice = re.fullmatch(r"([2-9at]|10)[ ,.-]*\1", text)
        card = _spelling(twice[1] if twice else text)
        if card not in COLUMNS:
            raise BadInput(f"{quoted(text)} is not a pair's card. Write 2 to 9, T or A.")
        return UPCARDS[COLUMNS.index(card)]
    totals = HANDS[kind]
    if text not in map(str, totals):
        raise BadInput(f"{quoted(text)} is not a {kind} total. Write {totals[0]} to {totals[-1]}.")
    return int(text)


def _cell(row: Row, column: str, text: str) -> Cell:
    try:
        if not text:
            raise BadInput("the cell is empty. Fill it in.")
        cell = parse_cell(text)
        if Move.SPLIT in cell and row.kind != "pair":
            raise BadInput("only a pair's row can say split.")
    except BadInput as error:
        raise BadInput(f"For {row} against {column}, {error}") from None
    return cell


def _missing(rows: dict[Row, list[Cell]], splits: bool) -> list[Row]:
    """A total needs a row that serves the fewest cards that can make it."""
    wanted = [Row(kind, hand) for kind in KINDS for hand in HANDS[kind] if splits or kind != "pair"]
    return [
        row
        for row in wanted
        if not row.is_optional
        and not any(row._replace(cards=cards) in rows for cards in (0, 2, _fewest_cards(row)))
    ]


def _fewest_cards(row: Row) -> int:
    return 3 if row == Row("hard", 21) else 2
