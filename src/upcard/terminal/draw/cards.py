"""Playing cards, in four sizes. A card's first and last rows are half rows: its edges."""

from typing import NamedTuple

from textual.geometry import Region

from upcard.engine import Card
from upcard.terminal.toolkit.canvas import Canvas
from upcard.terminal.toolkit.palette import (
    BLUE,
    BRASS,
    EDGE,
    FELT,
    INK,
    PAPER,
    RED,
    SKIN,
    SKY,
    TEXT,
)


class CardSize(NamedTuple):
    width: int
    height: int


SLIM, MEDIUM, NORMAL, LARGE = CardSize(4, 4), CardSize(7, 5), CardSize(9, 7), CardSize(13, 11)

# Rows from the top, with "|" between them. A pip is "o".
_PIPS = {
    NORMAL: {
        "2": "  o  ||  o  ",
        "3": "  o  |  o  |  o  ",
        "4": " o o || o o ",
        "5": " o o |  o  | o o ",
        "6": " o o | o o | o o ",
        "7": " o o |o o o| o o ",
        "8": "o o o| o o |o o o",
        "9": "o o o|o o o|o o o",
        "10": "o o o|oo oo|o o o",
    },
    LARGE: {
        "2": "|   o||||   o",
        "3": "|   o||   o||   o",
        "4": "| o   o|||| o   o",
        "5": "| o   o||   o|| o   o",
        "6": "| o   o|| o   o|| o   o",
        "7": "| o   o|   o| o   o|| o   o",
        "8": "| o   o|   o| o   o|   o| o   o",
        "9": " o   o|| o   o|   o| o   o|| o   o",
        "10": " o   o|   o| o   o|| o   o|   o| o   o",
    },
}
# Pixels: brass, skin, ink, the suit's robe, its trim, white hair, a cap.
_COURTS = {
    NORMAL: {
        "K": "b.b.b|bbbbb|.sss.|.www.|rrwrr|rrtrr",
        "Q": ".b.b.|.bbb.|isssi|isssi|irsri|rrtrr",
        "J": ".cccr|cccc.|bsssb|.sss.|rtbtr|rtbtr",
    },
    LARGE: {
        "K": "b..b..b|bbbbbbb|wsisisw|wsssssw|.wwwww.|rrwwwrr|rtrbrtr",
        "Q": ".b.b.b.|.bbbbb.|isisisi|isssssi|issrssi|irsssri|rrtbtrr",
        "J": "..ccccr|cccccc.|bsisisb|bsssssb|.bsssb.|rrtttrr|rbrtrbr",
    },
}
_ACES = {
    NORMAL: {
        "♠": "..o..|.ooo.|ooooo|ooooo|..o..|.ooo.",
        "♥": ".....|oo.oo|ooooo|ooooo|.ooo.|..o..",
        "♦": "..o..|.ooo.|ooooo|ooooo|.ooo.|..o..",
        "♣": ".ooo.|.ooo.|ooooo|oo.oo|..o..|.ooo.",
    },
    LARGE: {
        "♠": "|||...o...|..ooo..|.ooooo.|ooooooo|ooooooo|oo.o.oo|...o...|..ooo..",
        "♥": "||||.oo.oo.|ooooooo|ooooooo|ooooooo|.ooooo.|..ooo..|...o...",
        "♦": "|||...o...|..ooo..|.ooooo.|ooooooo|ooooooo|.ooooo.|..ooo..|...o...",
        "♣": "|||..ooo..|..ooo..|..ooo..|oo.o.oo|ooooooo|oo.o.oo|...o...|..ooo..",
    },
}
_FIGURES = {"K": "♚", "Q": "♛", "J": "♞"}


def draw_card(
    canvas: Canvas, x: int, y: int, card: Card | None, size: CardSize, *, covered: bool = False
) -> None:
    """Draw a card, or with None its back. One that the next will cover shows only a corner."""
    face = Region(x + 1, y + 1, size.width - 2, size.height - 2)
    _blank(canvas, Region(x, y, *size))
    if card is None:
        draw_back(canvas, face)
        return
    ink = RED if card.is_red else INK
    rank = rank_of(card)
    if covered or size == SLIM:
        canvas.text(face.x, face.y, rank, ink, bold=True)
        canvas.text(face.x, face.y + 1, card.suit, ink)
        return
    canvas.text(face.x, face.y, rank + card.suit, ink, bold=True)
    canvas.right(face.right, face.bottom - 1, card.suit + rank, ink, bold=True)
    if size == MEDIUM:
        canvas.centre(face, face.y + 1, _FIGURES.get(rank, card.suit), ink)
    else:
        margin = 2 if size == LARGE else 1
        _picture(canvas, face.shrink((1, margin, 1, margin)), rank, card, size)


def rank_of(card: Card) -> str:
    return "10" if card.rank == "T" else card.rank


def _blank(canvas: Canvas, area: Region) -> None:
    if not canvas.has_colour:
        canvas.box(area, TEXT)
        return
    for x in area.column_range:
        canvas.dot(x, 2 * area.y + 1, PAPER)
        canvas.dot(x, 2 * area.bottom - 2, PAPER)
    for y in range(area.y + 1, area.bottom - 1):
        lies_on_another = canvas.area.contains(area.x - 1, y) and (
            canvas.rows[y][area.x - 1][2] == PAPER
        )
        edge = "▏" if lies_on_another else " "
        canvas.text(area.x, y, edge.ljust(area.width), EDGE, PAPER)


def draw_back(canvas: Canvas, face: Region) -> None:
    for y in face.line_range:
        canvas.text(face.x, y, ("╳" if canvas.has_colour else "▒") * face.width, SKY, BLUE)


def _picture(canvas: Canvas, area: Region, rank: str, card: Card, size: CardSize) -> None:
    ink, suit = RED if card.is_red else INK, card.suit or "•"
    if rank in _PIPS[size]:
        for down, row in enumerate(_PIPS[size][rank].split("|")):
            canvas.text(area.x, area.y + down, row.replace("o", suit), ink)
    elif rank == "A" and card.suit:
        canvas.sprite(area.x, 2 * area.y, _ACES[size][suit].split("|"), {"o": ink})
    elif rank == "A" or not canvas.has_colour:
        canvas.centre(area, area.y + area.height // 2, _FIGURES.get(rank, suit), ink)
    else:
        rows = _COURTS[size][rank].split("|")
        if size == LARGE:
            rows += [row[::-1] for row in reversed(rows)]
        robe, trim = (RED, BLUE) if card.is_red else (BLUE, RED)
        colours = {"b": BRASS, "s": SKIN, "i": INK, "r": robe, "t": trim, "w": EDGE, "c": FELT}
        canvas.sprite(area.x, 2 * area.y, rows, colours)
