"""Laying out a hand so that every card's corner shows, however long the hand is."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Offset, Region

from upcard.engine import Card
from upcard.terminal.draw.cards import MEDIUM, NORMAL, SLIM, CardSize, draw_card
from upcard.terminal.toolkit.canvas import Canvas
from upcard.terminal.toolkit.palette import EDGE, INK, PAPER, RED

CORNER = 3  # columns: an edge and "10"
_TIER = 3  # rows: an edge, the rank and the suit
_TILE = 4


class Flight(NamedTuple):
    """The last card of a hand, on its way from the shoe."""

    seat: int | None  # None is the dealer
    hand: int
    progress: float
    start: Offset = Offset()


def least_width(count: int, size: CardSize) -> int:
    return size.width + CORNER * max(count - 1, 0)


def draw_fan(
    canvas: Canvas,
    area: Region,
    cards: Sequence[Card | None],
    size: CardSize,
    flight: Flight | None = None,
    *,
    close: bool = False,
) -> Region:
    """Centred in the area, and side by side unless `close` or short of room. Gives their place."""
    count = len(cards)
    if least_width(count, size) > area.width:
        smaller = (it for it in (NORMAL, MEDIUM) if it < size)
        size = next((it for it in smaller if least_width(count, it) <= area.width), SLIM)
    in_tier = count if size != SLIM else max(1, (area.width - SLIM.width) // CORNER + 1)
    tiers = -(-count // in_tier) if count else 1
    height = size.height + _TIER * (tiers - 1)
    if height > area.height:
        _tiles(canvas, area, cards)
        return area
    gaps = max(min(count, in_tier) - 1, 0)
    step = min(size.width + 1, (area.width - size.width) // max(gaps, 1))
    if size == SLIM or close or step <= size.width:
        step = CORNER if size == SLIM else min(step, CORNER + 2)
    width = size.width + step * gaps
    taken = Region(area.x + (area.width - width) // 2, area.bottom - height, width, height)
    landed = count - bool(flight)
    for place, card in enumerate(cards):
        tier, column = divmod(place, in_tier)
        at = taken.offset + Offset(column * step, tier * _TIER)
        if flight and place == landed:
            draw_card(canvas, *flight.start.blend(at, flight.progress), None, size)
        else:
            draw_card(canvas, *at, card, size, covered=step < size.width and place < landed - 1)
            if tier and canvas.has_colour:
                canvas.text(*at, "─" * size.width, EDGE, PAPER)
    return taken


def _tiles(canvas: Canvas, area: Region, cards: Sequence[Card | None]) -> None:
    for place, card in enumerate(cards):
        row, column = divmod(place, area.width // _TILE)
        ink = RED if card and card.is_red else INK
        canvas.text(area.x + _TILE * column, area.y + row, f"{card or '▒▒▒'!s:>3}", ink, PAPER)
