"""A hand of cards in pixels: each card's outline, and the marks on it."""

from collections.abc import Iterator
from functools import cache
from math import ceil
from typing import NamedTuple

from upcard.engine import Card
from upcard.vintage.art import Bitmap, font
from upcard.vintage.screen import CardFan, Display, fan

_INDEX_WIDTH = 8  # a calculator card's edge, and its rank with a gap on each side
_TILE_HEIGHT = 9
_TIMEX_INSET = 5  # from a card's edge to its character column


class CardMark(NamedTuple):
    x: int
    y: int
    bitmap: Bitmap
    is_red: bool = False


class Sprite(NamedTuple):
    outline: tuple[int, int, int, int]
    marks: list[CardMark]


def sprites(display: Display, hand: CardFan) -> Iterator[Sprite]:
    width, height = display.card
    offsets = fan(len(hand.cards), hand.width, width, hand.pitch)
    showing = offsets[1] if len(offsets) > 1 else width
    if display.is_calculator and showing < _INDEX_WIDTH:
        yield from _tiles(hand, height)
        return
    for offset, card in zip(offsets, hand.cards, strict=True):
        x, y = hand.x + offset, hand.y
        if not card:
            marks = [CardMark(x + 2, y + 2, _back(width - 4, height - 4))]
        elif display.is_calculator:
            marks = _calculator_face(card, x, y, display, showing >= width or offset == offsets[-1])
        else:
            marks = _timex_face(card, x + (_TIMEX_INSET if showing > 20 else 1), y + 1)
        yield Sprite((x, y, width, height), marks)


def _calculator_face(
    card: Card, x: int, y: int, display: Display, is_whole: bool
) -> list[CardMark]:
    """A whole card has room for a large suit; a covered one keeps a small one under its rank."""
    if not is_whole:
        rank = font("large").glyph(_narrow(card))
        return [
            CardMark(x + 2, y + 2, rank),
            CardMark(x + 2, y + 10, font("small").glyph(card.suit)),
        ]
    width, height = display.card
    suit = font("suits" if display.name == "hp48" else "large").glyph(card.suit)[: height - 12]
    return [
        CardMark(x + 2, y + 2, font("large").bitmap(card.rank)),
        CardMark(x + width - 2 - len(suit[0]), y + height - 2 - len(suit), suit),
    ]


def _timex_face(card: Card, x: int, y: int) -> list[CardMark]:
    face = font("timex")
    return [
        CardMark(x, y, face.bitmap(card.rank)),
        CardMark(x, y + 8, face.glyph(card.suit), card.is_red),
    ]


def _tiles(hand: CardFan, height: int) -> Iterator[Sprite]:
    """A very long hand, as two rows of ranks."""
    across = ceil(len(hand.cards) / 2)
    pitch = (hand.width - 1) // across
    for place, card in enumerate(hand.cards):
        row, column = divmod(place, across)
        x, y = hand.x + column * pitch, hand.y + row * (height - _TILE_HEIGHT)
        rank = font("small").glyph(_narrow(card) if card else "?")
        mark = CardMark(x + (pitch + 1 - len(rank[0])) // 2, y + 1, rank)
        yield Sprite((x, y, pitch + 1, _TILE_HEIGHT), [mark])


@cache
def _back(width: int, height: int) -> Bitmap:
    """The lattice on the back of a card."""
    return tuple(
        "".join("#" if (x + y) % 4 == 0 or (x - y) % 4 == 0 else "." for x in range(width))
        for y in range(height)
    )


def _narrow(card: Card) -> str:
    """A card's rank as one glyph, even if it is a 10."""
    return "⒑" if card.rank == "10" else card.rank
