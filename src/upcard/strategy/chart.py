"""A strategy chart, and what it means to follow one."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import product
from types import MappingProxyType
from typing import Any

from upcard.engine import Hand, Move
from upcard.strategy.policy import Policy
from upcard.strategy.rows import (
    BONUSES,
    UPCARDS,
    Column,
    DealerShown,
    Row,
    Suits,
    bonus_of,
    column_heading,
    doubled_rows,
    exposed_column,
    is_free,
    place_of,
    row_headings,
    total_row,
    upcard_of,
)
from upcard.system.files import csv_text

Cell = tuple[Move, ...]  # the first of these that is on offer

LETTERS = {Move.HIT: "H", Move.STAND: "S", Move.DOUBLE: "D", Move.SPLIT: "P", Move.SURRENDER: "R"}
MOVE_OF = {letter: move for move, letter in LETTERS.items()}

_REMEMBERED = 2048  # hands: the solver asks about the same ones for every upcard


def cell_of(ranked: Iterable[Move]) -> Cell:
    """The moves from best to worst, cut after the first that needs no fallback."""
    cell = []
    for move in ranked:
        cell.append(move)
        if move not in (Move.DOUBLE, Move.SURRENDER):
            break
    return tuple(cell)


def code_of(cell: Cell) -> str:
    """A cell's letters, such as `Dh` for double, else hit."""
    return "".join(LETTERS[move] for move in cell).capitalize()


def cell_from(code: str) -> Cell:
    """The cell that letters such as `Dh` stand for."""
    return tuple(MOVE_OF[letter] for letter in code.upper())


class Chart(Policy):
    """A strategy chart: for each row, a cell for each of the `columns`."""

    __slots__ = ("_found",)  # which keeps it out of `vars`, and so out of equality and pickles

    def __init__(
        self, rows: Mapping[Row, Iterable[Cell]], columns: Iterable[Column] = UPCARDS
    ) -> None:
        self.rows = MappingProxyType({row: tuple(rows[row]) for row in sorted(rows, key=place_of)})
        self.columns = tuple(columns)
        self._depth = max([2, *self.parts])
        self._has_bonuses = any(row.bonus for row in self.rows)
        self._hash = hash(tuple(self.rows.items()))
        self._found: dict[tuple[Hand, bool], Row] = {}

    @property
    def parts(self) -> tuple[int, ...]:
        """The numbers of cards that have rows of their own: `(0,)` for a plain chart."""
        return tuple(sorted({row.cards for row in self.rows if not row.is_doubled}))

    @property
    def depth(self) -> int:
        return self._depth

    @property
    def is_exposed(self) -> bool:
        """Whether its columns are the dealer's two cards."""
        return isinstance(self.columns[0], str)

    def cell(self, row: Row, upcard: Column) -> Cell:
        """The moves for a row and column. A row that may be left out has its usual move."""
        if row not in self.rows:
            if row.is_optional:
                return (Move.HIT,)
            if row.is_doubled:
                return (Move.STAND,)
        return self.rows[row][self.columns.index(upcard)]

    def column_for(self, dealer: DealerShown) -> Column:
        if isinstance(dealer, Hand) and self.is_exposed:
            return exposed_column(dealer)
        return upcard_of(dealer)

    def row_for(self, hand: Hand, legal: Collection[Move]) -> Row:
        """The row that a hand goes by. A pair that may not be split goes by its total."""
        asked = hand, Move.SPLIT in legal
        if not (row := self._found.get(asked)):
            if len(self._found) >= _REMEMBERED:
                self._found.clear()
            row = self._found[asked] = self._find_row(*asked)
        return row

    def bonus_for(self, hand: Hand) -> Suits:
        return self.row_for(hand, [Move.SPLIT] if hand.is_pair else []).bonus

    def move(self, hand: Hand, upcard: DealerShown, legal: Collection[Move]) -> Move:
        if Move.DECLINE in legal:
            return Move.DECLINE
        for move in self.cell(self.row_for(hand, legal), self.column_for(upcard)):
            if move in legal:
                return move
        return Move.STAND

    def _find_row(self, hand: Hand, may_split: bool) -> Row:
        plain_rows = doubled_rows(hand) if hand.doubled else [total_row(hand)]
        if may_split:
            plain_rows.insert(0, Row("pair", hand.cards[0].value))
        for plain in plain_rows:
            for row in self._variants(hand, plain):
                if row in self.rows:
                    return row
        return plain_rows[-1]

    def _variants(self, hand: Hand, plain: Row) -> Iterator[Row]:
        """The forms of a row that could serve the hand, the most particular first."""
        if not is_free(hand):
            stakes = [False]
        elif hand.doubled:  # with nothing of the player's on it, it has nothing to rescue
            stakes = [True]
        else:
            stakes = [True, False]
        best_bonus = bonus_of(hand) if self._has_bonuses else ""
        bonuses = BONUSES[BONUSES.index(best_bonus) :: -1]
        sizes = range(min(len(hand.cards), self._depth), -1, -1)
        for free, bonus, cards in product(stakes, bonuses, sizes):
            yield Row(plain.kind, plain.hand, cards, bonus, free)

    def without_bonuses(self) -> "Chart":
        """The chart for a table with no bonus. A row in mixed suits may be a hand's only one."""
        rows = {row: cells for row, cells in self.rows.items() if not row.bonus}
        for row in (row for row in self.rows if row.bonus == "mixed"):
            rows.setdefault(row._replace(bonus=""), self.rows[row])
        return Chart(rows, self.columns) if self._has_bonuses else self

    def to_lines(self) -> list[list[str]]:
        """The cells of the chart's file: its headings, and then a line for each row."""
        headings = row_headings(self.rows)
        lines = [[*headings, *map(column_heading, self.columns)]]
        for row, cells in self.rows.items():
            lines.append([*(row.cells[heading] for heading in headings), *map(code_of, cells)])
        return lines

    def to_csv(self) -> str:
        """The chart as the text of a file. To save it for Excel, encode it as `utf-8-sig`."""
        return csv_text(self.to_lines())

    def to_data(self) -> dict[str, Any]:
        """The chart as plain lists, strings and numbers, for JSON."""
        rows = [[*row, " ".join(map(code_of, cells))] for row, cells in self.rows.items()]
        return {"columns": list(self.columns), "rows": rows}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Chart":
        rows = {Row(*row): map(cell_from, codes.split()) for *row, codes in data["rows"]}
        return cls(rows, data["columns"])

    def __eq__(self, other: object) -> bool:
        """A subclass may play otherwise, so it must not find what was cached for this one."""
        return type(other) is type(self) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return self._hash

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"rows": dict(self.rows)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        Chart.__init__(self, state["rows"], state["columns"])  # hashes differ between processes

    def __repr__(self) -> str:
        return f"<Chart of {len(self.rows)} rows>"
