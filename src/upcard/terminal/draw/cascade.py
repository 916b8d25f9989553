"""A hand laid down the felt, each card showing a row: it takes least room at a full table."""

from collections.abc import Sequence

from textual.geometry import Offset, Region

from upcard.engine import Card
from upcard.terminal.draw.cards import CardSize, rank_of
from upcard.terminal.draw.fan import Flight
from upcard.terminal.toolkit.canvas import Canvas
from upcard.terminal.toolkit.palette import BLUE, INK, PAPER, RED, SKY, Colour

_UNDERNEATH = Colour("#d9d5c7", "white")  # every other card, so that the edges show


def cascade_width(count: int, size: CardSize, rows: int) -> int:
    """A hand too long for the rows carries on in another column."""
    return max(-(-count // rows), 1) * size.width


def draw_cascade(
    canvas: Canvas,
    area: Region,
    cards: Sequence[Card | None],
    size: CardSize,
    flight: Flight | None = None,
) -> None:
    """It stands on the foot of the area. Each card steps to the right, while there is room."""
    rows = min(len(cards), area.height)
    width = cascade_width(len(cards), size, area.height)
    lean = min(area.width - width, rows - 1)
    last_height = min(size.height, area.height - rows + 1)
    x, y = area.x + (area.width - width - lean) // 2, area.bottom - last_height - rows + 1
    for place, card in enumerate(cards):
        column, row = divmod(place, rows)
        at = Offset(x + column * size.width + lean * row // max(rows - 1, 1), y + row)
        face = Region(*at, size.width, min(size.height, area.bottom - at.y))
        if flight and place == len(cards) - 1:
            _draw_back(canvas, face.at_offset(flight.start.blend(at, flight.progress)))
        elif card:
            _draw_face(canvas, face, card, _UNDERNEATH if (len(cards) - place) % 2 == 0 else PAPER)
        else:
            _draw_back(canvas, face)


def _draw_face(canvas: Canvas, face: Region, card: Card, paper: Colour) -> None:
    ink = RED if card.is_red else INK
    canvas.fill(face, paper)
    if not canvas.has_colour and face.height > 1:
        canvas.box(face, ink)
    index = rank_of(card) + card.suit
    canvas.text(face.x + (len(index) < face.width - 1), face.y, index, ink, bold=True)
    if canvas.has_colour and face.height > 2:
        canvas.text(face.x + face.width // 2, face.y + face.height // 2, card.suit, ink)


def _draw_back(canvas: Canvas, face: Region) -> None:
    for y in face.line_range:
        canvas.text(face.x, y, ("╳" if canvas.has_colour else "▒") * face.width, SKY, BLUE)
