"""A chart's squares: their colours, marks and indices, and the legend that explains them."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from upcard.counting import IndexPlay
from upcard.counting.indices import QUESTIONS
from upcard.engine import Hand, Move, Rules, legal_moves
from upcard.strategy.chart import LETTERS, Cell, Chart, code_of
from upcard.strategy.rows import BONUSES, Column, Row, Suits, dealer_hands, example_of

INK = "#1b1b1b"
# Pale enough for dark letters, yet still five colours on a terminal that has only sixteen.
COLOURS = {
    Move.HIT: "#f4f1ea",
    Move.STAND: "#f6cf57",
    Move.DOUBLE: "#66d685",
    Move.SPLIT: "#72cdf7",
    Move.SURRENDER: "#f87f75",
}

_BONUS_MARKS = {"": "", "mixed": "†", "suited": "‡", "spades": "♠"}
_IN_SUITS = {"mixed": "", "suited": " in one suit", "spades": " in spades"}
_HIT = (Move.HIT,)
_RESCUES: dict[Cell, str] = {
    (Move.SURRENDER,): "rescue the double",
    (Move.DOUBLE, Move.SURRENDER): "double again, else rescue",
}


class Square(NamedTuple):
    """One cell of a chart, as it is drawn."""

    cell: Cell
    differs_from: str = ""  # the plainer hand whose move it is not, such as "two cards"
    hits_for: Suits = ""  # hit instead, where one card could make a bonus in such suits
    bonus: str = ""  # that bonus: "6-7-8" or "7-7-7"
    plays: tuple[IndexPlay, ...] = ()  # the counts at which a counter leaves the cell

    @property
    def changed(self) -> bool:
        return bool(self.differs_from)

    @property
    def code(self) -> str:
        return code_of(self.cell) + _BONUS_MARKS[self.hits_for]

    @property
    def colour(self) -> str:
        return COLOURS[self.cell[0]]

    @property
    def meaning(self) -> str:
        moves = _RESCUES.get(self.cell) or ", else ".join(self.cell)
        if not self.hits_for:
            return moves
        return f"{moves}, but hit for a {self.bonus}{_IN_SUITS[self.hits_for]}"

    @property
    def stands_only_undoubled(self) -> bool:
        """Whether an index for standing shares the square with a double, which comes first."""
        questions = {play.question for play in self.plays}
        return Move.STAND in questions and Move.DOUBLE in (*self.cell, *questions)

    @property
    def indices(self) -> list[str]:
        """Each play as its departure from the cell: `S≥4` stands from +4, `H<0` hits below 0.

        A play on surrender always names that, as an `S` or an `H` is for a hand that is kept.
        """
        marks = []
        for play in self.plays:
            usual = next((move for move in self.cell if move in (play.move, play.otherwise)), None)
            is_for_low_counts = usual is play.move
            if play.question is Move.SURRENDER:
                is_for_low_counts = play.otherwise is Move.SURRENDER
            if is_for_low_counts:
                marks.append(f"{LETTERS[play.otherwise]}<{play.index}")
            else:
                marks.append(f"{LETTERS[play.move]}≥{play.index}")
        return marks


def rows_with_lines(chart: Chart, rows: list[Row]) -> Iterator[tuple[Row, list[Row]]]:
    """Each row that needs a line, with the bonus rows that marks on that line can stand for."""
    for _, alike in groupby(rows, lambda row: row.hand):
        plain, *bonuses = alike
        columns = zip(*(chart.rows[row] for row in (plain, *bonuses)), strict=True)
        if all(_only_turns_to_hit(column) for column in columns):
            yield plain, bonuses
        else:
            yield from ((row, []) for row in (plain, *bonuses))


def square_of(
    rules: Rules,
    chart: Chart,
    row: Row,
    column: Column,
    bonus_rows: list[Row],
    plays: Sequence[IndexPlay],
) -> Square:
    """The square of one cell, marked where one of the `bonus_rows` plays it otherwise."""
    cell = chart.cell(row, column)
    shown = cell
    if row.is_doubled and Move.SURRENDER in cell:  # a rescue is always on offer, so nothing follows
        shown = cell[: cell.index(Move.SURRENDER) + 1]
    square = Square(
        shown,
        _differs_from(rules, chart, row, column),
        plays=_plays_in(rules, row, column, cell, plays),
    )
    for bonus_row in bonus_rows:
        if chart.cell(bonus_row, column) != cell:
            bonus = "7-7-7" if row.kind == "pair" else "6-7-8"
            return square._replace(hits_for=bonus_row.bonus, bonus=bonus)
    return square


def legend_of(squares: list[Square]) -> list[tuple[Square, str]]:
    """A sample of each kind of square, with what it means."""
    squares = [square._replace(plays=()) for square in squares]
    cells = {square.cell for square in squares}
    plain = [Square(cell) for cell in sorted(cells, key=_order_of)]
    with_bonus = sorted(
        {square._replace(differs_from="") for square in squares if square.hits_for},
        key=lambda square: (BONUSES.index(square.hits_for), square),
    )
    changed = {square.differs_from: square for square in reversed(squares) if square.changed}
    return [(square, square.meaning) for square in plain + with_bonus] + [
        (square, f"differs from {plainer}") for plainer, square in changed.items()
    ]


def _order_of(cell: Cell) -> list[int]:
    return [list(Move).index(move) for move in cell]


def _only_turns_to_hit(by_suits: Sequence[Cell]) -> bool:
    """Whether better and better suits change the move at most once, and then to a hit."""
    _, *changes = (cell for cell, _ in groupby(by_suits))
    return changes in ([], [_HIT])


def _differs_from(rules: Rules, chart: Chart, row: Row, column: Column) -> str:
    """Names the plainer hand of the same total that is played otherwise, if there is one."""
    move = chart.cell(row, column)[0]
    for plainer, name in [
        (row._replace(free=False), "your own bet"),
        (row._replace(cards=2), "two cards"),
    ]:
        if plainer != row and plainer in chart.rows:
            # An example shows which of the plainer hand's moves are still on offer.
            later = Hand.of(2, 4, 5) if row.cards > 2 else Hand.of(4, 5, split=True)
            legal = (*legal_moves(rules, later, 2), Move.SPLIT)
            if move is not next(each for each in chart.cell(plainer, column) if each in legal):
                return name
    return ""


def _plays_in(
    rules: Rules, row: Row, column: Column, cell: Cell, plays: Sequence[IndexPlay]
) -> tuple[IndexPlay, ...]:
    """The index plays that can decide this cell's hands, in the order that they are asked."""
    plays = [play for play in plays if play.upcard == column]
    if not plays:
        return ()
    hand, rows = example_of(row), [row]
    if row.kind == "pair" and Move.SPLIT not in cell:  # it takes its total's plays too
        rows.insert(0, row._replace(kind="soft" if hand.is_soft else "hard", hand=hand.total))
    legal = legal_moves(rules, hand, dealer_hands(column)[0].values[0])
    # A play for a more particular row replaces one that answers the same question.
    by_question = {
        play.question: play
        for each in rows
        for serving in (each._replace(cards=0), each)
        for play in plays
        if play.row == serving and play.question in legal
    }
    return tuple(sorted(by_question.values(), key=lambda play: QUESTIONS.index(play.question)))
