"""A Screen in character cells: rows of styled runs, for any terminal library to paint."""

import textwrap
from collections.abc import Iterable
from functools import cache
from itertools import groupby
from math import ceil
from typing import Literal, NamedTuple

from upcard.engine import Card
from upcard.vintage.art import font, picture
from upcard.vintage.screen import (
    Box,
    CardFan,
    Display,
    Picture,
    Screen,
    Shape,
    SoftKeys,
    Text,
    fan,
    left_edge,
    soft_key,
)

# All are the display's ink on its paper, but for red. Inverse swaps the two.
Style = Literal["plain", "bold", "inverse", "red"]

_BAR_HEIGHT = 9  # a solid box this low holds one line of text, and takes one row
_BRAILLE_DOTS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))


class CellRun(NamedTuple):
    text: str
    style: Style = "plain"
    key: str = ""  # what a click on it presses


CellRow = list[CellRun]


def cells(screen: Screen) -> list[CellRow]:
    """The screen as `display.rows` rows of `display.columns` cells."""
    grid = _Grid(screen.display, screen.any_key)
    for shape in screen.shapes:
        grid.draw(shape)
    return [runs(row) for row in grid.rows]


def runs(row: Iterable[CellRun]) -> CellRow:
    """The row with neighbours of the same style and key joined."""
    return [
        CellRun("".join(run.text for run in alike), *look)
        for look, alike in groupby(row, lambda run: (run.style, run.key))
    ]


class _Grid:
    def __init__(self, display: Display, any_key: str) -> None:
        self.display, self.any_key = display, any_key
        self.rows = [[CellRun(" ", key=any_key)] * display.columns for _ in range(display.rows)]

    def draw(self, shape: Shape) -> None:
        match shape:
            case Text():
                self._text(shape)
            case Box():
                self._box(shape)
            case CardFan():
                self._cards(shape)
            case Picture(name, x, y, inverse):
                for row, line in enumerate(_braille(name), self._row(y)):
                    self._put(self._column(x), row, line, "inverse" if inverse else "plain")
            case SoftKeys(labels):
                self._soft_keys(labels)

    def _put(self, column: int, row: int, text: str, style: Style = "plain", key: str = "") -> None:
        for at, character in enumerate(text, column):
            self.rows[row][at] = CellRun(character, style, key or self.any_key)

    def _column(self, x: int) -> int:
        return x // self.display.cell[0]

    def _row(self, y: int) -> int:
        """A pixel's row. The Timex's question moves up over two rows that are always blank."""
        return min(y // self.display.cell[1], self.display.rows - 1)

    def _text(self, text: Text) -> None:
        row = self._row(text.y + font(text.font).height // 3)
        margin = 1 if self.display.is_calculator else 0
        style: Style = "bold" if text.font == "large" else "plain"
        if text.inverse:
            style = "inverse"
        for paragraph in text.text.splitlines():
            room = self._column(text.wrap) - 2 if text.wrap else len(paragraph)
            for line in textwrap.wrap(paragraph, room):
                column = left_edge(self._column(text.x), len(line), text.align)
                column = min(max(column, margin), self.display.columns - margin - len(line))
                self._put(column, row, line, style)
                for word, key in text.links:
                    self._put(column + line.index(word), row, word, style, key)
                row += 1
            row += 1

    def _box(self, box: Box) -> None:
        left, right = self._column(box.x), self._column(box.x + box.width - 1)
        top, bottom = self._row(box.y), self._row(box.y + box.height - 1)
        if box.style == "framed":
            self._frame(left, top, right - left + 1, bottom - top + 1)
            return
        if box.height <= _BAR_HEIGHT:
            top = bottom = self._row(box.y + 3)
        for row in range(top, bottom + 1):
            self._put(left, row, " " * (right - left + 1), "inverse")

    def _frame(self, column: int, row: int, width: int, height: int, fill: str = " ") -> None:
        corners, inner = "╭╮╰╯" if self.display.is_calculator else "┌┐└┘", width - 2
        self._put(column, row, corners[0] + "─" * inner + corners[1])
        for below in range(1, height - 1):
            self._put(column, row + below, "│" + fill * inner + "│")
        self._put(column, row + height - 1, corners[2] + "─" * inner + corners[3])

    def _cards(self, hand: CardFan) -> None:
        display = self.display
        left, top, room = self._column(hand.x), self._row(hand.y), self._column(hand.width)
        width, height = (7, 5) if display.is_calculator else (11, 8)
        offsets = fan(len(hand.cards), room, width, self._column(hand.pitch))
        showing = offsets[1] if len(offsets) > 1 else width
        if display.is_calculator and showing < 3:
            names = " ".join(str(card or "??") for card in hand.cards)
            for row, line in enumerate(textwrap.wrap(names, room - 1), top + 1):
                self._put(left + 1, row, line, "bold")
            return
        for offset, card in zip(offsets, hand.cards, strict=True):
            self._frame(left + offset, top, width, height, " " if card else "▒")
            if card:
                self._face(card, left + offset, top, width, showing)

    def _face(self, card: Card, column: int, row: int, width: int, showing: int) -> None:
        if self.display.is_calculator:
            self._put(column + 1, row + 1, card.rank, "bold")
            self._put(column + (3 if showing > 3 else 1), row + 2, card.suit, "bold")
            if showing >= width:
                self._put(column + width - 1 - len(card.rank), row + 3, card.rank, "bold")
        else:
            column += 2 if showing > 3 else 1
            self._put(column, row + 1, card.rank)
            self._put(column, row + 2, card.suit, "red" if card.is_red else "plain")

    def _soft_keys(self, labels: tuple[str, ...]) -> None:
        """Draw the soft keys: dark blocks on the HP, and tabs on the TI."""
        display, row = self.display, self.display.rows - 1
        self._put(0, row - 1, " " * display.columns)
        self._put(0, row, " " * display.columns)
        for place, label in enumerate(labels):
            left, right = (display.columns * edge // len(labels) for edge in (place, place + 1))
            key, width = soft_key(place) if label else "", right - left
            if display.name == "hp48":
                self._put(left, row, label.center(width - 1), "inverse", key)
            else:
                self._put(left, row - 1, "╭" + "─" * (width - 2) + "╮", key=key)
                self._put(left, row, "│" + label.center(width - 2) + "│", key=key)


@cache
def _braille(name: str) -> list[str]:
    """A picture in braille, which has two pixels across and four down in each cell."""
    bitmap = picture(name)
    dots = [[0] * ceil(len(bitmap[0]) / 2) for _ in bitmap[::4]]
    for y, line in enumerate(bitmap):
        for x, pixel in enumerate(line):
            if pixel == "#":
                dots[y // 4][x // 2] |= _BRAILLE_DOTS[y % 4][x % 2]
    return ["".join(chr(0x2800 + cell) if cell else " " for cell in row) for row in dots]
