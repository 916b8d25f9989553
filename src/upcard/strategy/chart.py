"""A strategy chart, and what it means to follow one."""

import re
from collections.abc import Collection, Iterable, Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple

from upcard.engine import BadInput, Hand, Move, card_of
from upcard.engine.errors import quoted

Kind = Literal["hard", "soft", "pair"]
Cell = tuple[Move, ...]  # the first of these that is on offer

KINDS: tuple[Kind, ...] = ("hard", "soft", "pair")
UPCARDS = (2, 3, 4, 5, 6, 7, 8, 9, 10, 1)  # in the order of a chart's columns
LETTERS = {Move.HIT: "H", Move.STAND: "S", Move.DOUBLE: "D", Move.SPLIT: "P", Move.SURRENDER: "R"}
HANDS = {"hard": range(4, 22), "soft": range(12, 22), "pair": UPCARDS}

_MOVE_OF = {letter: move for move, letter in LETTERS.items()}
_SHORT_CODES = {"D": "DH", "R": "RH", "SP": "P"}


class Row(NamedTuple):
    """`hand` is a total, or the value of a pair's cards (an ace is 1).

    `cards` is the number of cards, and 0 where that does not matter. A row also serves
    longer hands that have no row of their own.
    """

    kind: Kind
    hand: int
    cards: int = 0

    @property
    def label(self) -> str:
        """`16`; for a pair, `8`, `T` or `A`."""
        return str(card_of(self.hand) if self.kind == "pair" else self.hand)

    @property
    def is_optional(self) -> bool:
        """Only 2,2 and A,A make these totals. A chart that leaves them out hits them."""
        return (self.kind, self.hand) in (("hard", 4), ("soft", 12))

    def __str__(self) -> str:
        if self.kind == "pair":
            return f"{self.label},{self.label}"
        return f"{self.kind} {self.hand}" + (f" of {self.cards} cards" if self.cards else "")


def total_row(hand: Hand, cards: int = 0) -> Row:
    return Row("soft" if hand.is_soft else "hard", hand.total, cards)


def cell_of(ranked: Iterable[Move]) -> Cell:
    """The moves from best to worst, cut after the first that needs no fallback."""
    cell = []
    for move in ranked:
        cell.append(move)
        if move not in (Move.DOUBLE, Move.SURRENDER):
            break
    return tuple(cell)


def code_of(cell: Cell) -> str:
    """`Dh` for double, else hit."""
    return "".join(LETTERS[move] for move in cell).capitalize()


def parse_cell(code: str) -> Cell:
    letters = re.sub(r"[\s/]", "", code.upper())
    letters = _SHORT_CODES.get(letters, letters)
    if not re.fullmatch("(RD?|DR?)?[HSP]", letters):
        raise BadInput(
            f"{quoted(code)} is not a move. Write H (hit), S (stand), P (split), Dh or Ds "
            "(double, else hit or stand), or Rh, Rs or Rp (surrender, else hit, stand or split)."
        )
    return tuple(_MOVE_OF[letter] for letter in letters)


class Chart:
    """For each row, a cell for each of `UPCARDS`. Immutable, hashable and picklable."""

    def __init__(self, rows: Mapping[Row, Iterable[Cell]]) -> None:
        self.rows = MappingProxyType({row: tuple(rows[row]) for row in sorted(rows, key=_place)})
        self._hash = hash(tuple(self.rows.items()))

    @property
    def parts(self) -> tuple[int, ...]:
        """The numbers of cards that have rows of their own: `(0,)` for a plain chart."""
        return tuple(sorted({row.cards for row in self.rows}))

    def cell(self, row: Row, upcard: int) -> Cell:
        if row not in self.rows and row.is_optional:
            return (Move.HIT,)
        return self.rows[row][UPCARDS.index(upcard)]

    def row_for(self, hand: Hand, legal: Collection[Move]) -> Row:
        """The row that rules a hand. A pair that may not be split goes by its total."""
        wanted = [total_row(hand)]
        if Move.SPLIT in legal:
            wanted.insert(0, Row("pair", hand.cards[0].value))
        for kind, total, _ in wanted:
            for cards in range(len(hand.cards), -1, -1):
                if (row := Row(kind, total, cards)) in self.rows:
                    return row
        return wanted[-1]

    def move(self, hand: Hand, upcard: int, legal: Collection[Move]) -> Move:
        """The chart's move, always one of `legal`. A chart never insures."""
        if Move.DECLINE in legal:
            return Move.DECLINE
        cell = self.cell(self.row_for(hand, legal), upcard)
        return next((move for move in cell if move in legal), Move.STAND)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Chart) and self.rows == other.rows

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[type["Chart"], tuple[dict[Row, tuple[Cell, ...]]]]:
        return Chart, (dict(self.rows),)

    def __repr__(self) -> str:
        return f"<Chart of {len(self.rows)} rows>"


def _place(row: Row) -> tuple[int, int, int]:
    return row.cards, KINDS.index(row.kind), HANDS[row.kind].index(row.hand)
