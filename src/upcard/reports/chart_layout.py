"""A chart laid out for reading: what the screen and the printed card share."""

from itertools import groupby
from typing import NamedTuple

from upcard.engine import Hand, Move, Rules, legal_moves
from upcard.strategy.chart import KINDS, UPCARDS, Cell, Chart, Row, code_of
from upcard.tables import Table
from upcard.tables.describe import summary

INK = "#1b1b1b"
# Pale enough for dark letters, yet still five colours on a terminal that has only sixteen.
COLOURS = {
    Move.HIT: "#f4f1ea",
    Move.STAND: "#f6cf57",
    Move.DOUBLE: "#66d685",
    Move.SPLIT: "#72cdf7",
    Move.SURRENDER: "#f87f75",
}
CHANGE = "differs from two cards"


class Square(NamedTuple):
    cell: Cell
    changed: bool  # the number of cards makes the move unlike the two-card one

    @property
    def code(self) -> str:
        return code_of(self.cell)

    @property
    def colour(self) -> str:
        return COLOURS[self.cell[0]]


class Block(NamedTuple):
    """The hard totals, the soft ones or the pairs. Totals that play alike share a line."""

    title: str
    lines: list[tuple[str, tuple[Square, ...]]]


class Part(NamedTuple):
    title: str  # the number of cards; empty where that does not matter
    blocks: list[Block]


class Layout(NamedTuple):
    title: str
    rules: str
    parts: list[Part]
    legend: list[tuple[Square, str]]
    notes: list[str]


def lay_out(table: Table, chart: Chart) -> Layout:
    rules = table.rules
    parts = [_part(rules, chart, cards) for cards in chart.parts]
    squares = [
        square
        for part in parts
        for block in part.blocks
        for _, line in block.lines
        for square in line
    ]
    cells = sorted(
        {square.cell for square in squares}, key=lambda cell: [*map([*Move].index, cell)]
    )
    legend = [(Square(cell, False), ", else ".join(cell)) for cell in cells]
    legend += [(square, CHANGE) for square in squares if square.changed][:1]
    notes = {
        "A pair that cannot be split goes by its total.": rules.max_hands > 1,
        "No splitting: a pair goes by its total.": rules.max_hands == 1,
        "Never take insurance.": rules.offers_insurance,
    }
    shown = [note for note, holds in notes.items() if holds]
    return Layout(table.title, _made_for(table), parts, legend, shown)


def _made_for(table: Table) -> str:
    """The table's summary, and the other rules that a carried chart must be checked against."""
    rules = table.rules
    found_late = rules.has_blackjacks and not rules.peeks and rules.dealer_blackjack_beats_21
    after_split = "double" if rules.double_after_split else "no double"
    parts = {
        summary(table): True,
        "stands on soft 17": not rules.hit_soft_17,
        "no peek": rules.has_blackjacks and rules.hole_card == "unchecked",
        "original bets only": found_late and rules.original_bets_only,
        f"{after_split} after split": {Move.DOUBLE, Move.SPLIT} <= table.moves,
    }
    return ", ".join(part for part, holds in parts.items() if holds)


def _part(rules: Rules, chart: Chart, cards: int) -> Part:
    or_more = " or more" * (cards == chart.parts[-1] and not rules.charlie)
    blocks = []
    for kind in KINDS:
        rows = [row for row in chart.rows if (row.kind, row.cards) == (kind, cards)]
        squares = {row: _squares(rules, chart, row) for row in rows}
        if kind == "pair":
            lines = [(str(row), squares[row]) for row in rows]
        else:
            lines = [(_span([*alike]), line) for line, alike in groupby(rows, squares.__getitem__)]
        if lines:
            blocks.append(Block("Pairs" if kind == "pair" else kind.title(), lines))
    return Part(f"{cards}{or_more} cards" if cards else "", blocks)


def _span(rows: list[Row]) -> str:
    return rows[0].label if len(rows) == 1 else f"{rows[0].label}-{rows[-1].label}"


def _squares(rules: Rules, chart: Chart, row: Row) -> tuple[Square, ...]:
    first = row._replace(cards=2)
    if row.cards <= 2 or first not in chart.rows:
        return tuple(Square(cell, False) for cell in chart.rows[row])
    later = legal_moves(rules, Hand.of(2, 4, 5), UPCARDS[0])
    return tuple(
        Square(cell, cell[0] != next(move for move in usual if move in later))
        for cell, usual in zip(chart.rows[row], chart.rows[first], strict=True)
    )
