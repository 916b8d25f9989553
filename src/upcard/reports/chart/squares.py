"""A chart's squares: their colours and marks, and the legend that explains them."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from upcard.engine import Hand, Move, Rules, legal_moves
from upcard.strategy.chart import Cell, Chart, code_of
from upcard.strategy.rows import BONUSES, Column, Row, Suits

INK = "#1b1b1b"
# Pale enough for dark letters, yet still five colours on a terminal that has only sixteen.
COLOURS = {
    Move.HIT: "#f4f1ea",
    Move.STAND: "#f6cf57",
    Move.DOUBLE: "#66d685",
    Move.SPLIT: "#72cdf7",
    Move.SURRENDER: "#f87f75",
}

_MARKS = {"": "", "mixed": "†", "suited": "‡", "spades": "♠"}
_IN_SUITS = {"mixed": "", "suited": " in one suit", "spades": " in spades"}
_HIT, _RESCUE = (Move.HIT,), (Move.SURRENDER,)


class Square(NamedTuple):
    cell: Cell
    unlike: str = ""  # the plainer hand whose move it is not, such as "two cards"
    hits_for: Suits = ""  # hit instead, where one card could make a bonus in such suits
    triple: str = ""  # that bonus

    @property
    def changed(self) -> bool:
        return bool(self.unlike)

    @property
    def code(self) -> str:
        return code_of(self.cell) + _MARKS[self.hits_for]

    @property
    def colour(self) -> str:
        return COLOURS[self.cell[0]]

    @property
    def meaning(self) -> str:
        moves = "rescue the double" if self.cell == _RESCUE else ", else ".join(self.cell)
        if not self.hits_for:
            return moves
        return f"{moves}, but hit for a {self.triple}{_IN_SUITS[self.hits_for]}"


def unmarked_rows(chart: Chart, rows: list[Row]) -> Iterator[tuple[Row, list[Row]]]:
    """The rows that need a line, each with its rows for a bonus that marks on it can stand for."""
    for _, alike in groupby(rows, lambda row: row.hand):
        plain, *bonuses = alike
        cells = zip(*(chart.rows[row] for row in (plain, *bonuses)), strict=True)
        if all(_turns_to_hit(*column) for column in cells):
            yield plain, bonuses
        else:
            yield from ((row, []) for row in (plain, *bonuses))


def squares_of(
    rules: Rules, chart: Chart, row: Row, marked: list[Row], columns: tuple[Column, ...]
) -> tuple[Square, ...]:
    squares = []
    for column in columns:
        cell = chart.cell(row, column)
        hits_for: Suits = next(
            (each.bonus for each in marked if chart.cell(each, column) != cell), ""
        )
        triple = ("7-7-7" if row.kind == "pair" else "6-7-8") if hits_for else ""
        shown = _RESCUE if row.is_doubled and cell[0] is Move.SURRENDER else cell
        squares.append(Square(shown, _unlike(rules, chart, row, column), hits_for, triple))
    return tuple(squares)


def legend_of(squares: list[Square]) -> list[tuple[Square, str]]:
    plain = sorted(
        {square.cell for square in squares}, key=lambda cell: [*map([*Move].index, cell)]
    )
    marked = sorted(
        {square._replace(unlike="") for square in squares if square.hits_for},
        key=lambda square: (BONUSES.index(square.hits_for), square),
    )
    changed = {square.unlike: square for square in reversed(squares) if square.changed}
    return [
        *((square, square.meaning) for square in (*map(Square, plain), *marked)),
        *((square, f"differs from {unlike}") for unlike, square in changed.items()),
    ]


def _turns_to_hit(plain: Cell, *by_suits: Cell) -> bool:
    """Better suits change the move at most once, and then to a hit."""
    return [cell for cell, _ in groupby([plain, *by_suits])][1:] in ([], [_HIT])


def _unlike(rules: Rules, chart: Chart, row: Row, column: Column) -> str:
    move = chart.cell(row, column)[0]
    for plainer, name in [
        (row._replace(free=False), "your own bet"),
        (row._replace(cards=2), "two cards"),
    ]:
        if plainer != row and plainer in chart.rows:
            later = Hand.of(2, 4, 5) if row.cards > 2 else Hand.of(4, 5, split=True)
            legal = (*legal_moves(rules, later, 2), Move.SPLIT)
            if move is not next(each for each in chart.cell(plainer, column) if each in legal):
                return name
    return ""
