"""A hand, as a fan across the felt or a cascade down it, with its total and result under it.

Every card's corner shows, however long the hand is.
"""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from textual.geometry import Offset, Region

from upcard.engine import Card
from upcard.game.view.model import HandView
from upcard.terminal.draw.cards import MEDIUM, NORMAL, SLIM, CardSize, draw_back, draw_card, rank_of
from upcard.terminal.toolkit.canvas import Canvas, first_to_fit, shortened
from upcard.terminal.toolkit.palette import (
    BAD,
    EDGE,
    GOLD,
    INK,
    PAPER,
    RED,
    SHADE,
    TEXT,
    VERDICTS,
    Colour,
)

CORNER = 3  # columns: an edge and "10"
_TIER = 3  # rows: an edge, the rank and the suit
_TILE = 4  # columns for a card that is only its name
_UNDERNEATH = Colour("#d9d5c7", "white")  # every other card of a cascade, so that the edges show
_SIGNS = {"win": "✓", "push": "=", "lose": "✗"}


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
    """Draw cards in a row, side by side unless `close` or short of room, and give their place."""
    count = len(cards)
    if least_width(count, size) > area.width:
        smaller = (it for it in (NORMAL, MEDIUM) if it < size)
        size = next((it for it in smaller if least_width(count, it) <= area.width), SLIM)
    in_tier = count if size != SLIM else max(1, (area.width - SLIM.width) // CORNER + 1)
    tiers = ceil(count / in_tier) if count else 1
    height = size.height + _TIER * (tiers - 1)
    if height > area.height:
        _tiles(canvas, area, cards)
        return area
    gaps = max(min(count, in_tier) - 1, 0)
    step = min(size.width + 1, (area.width - size.width) // max(gaps, 1))
    if size == SLIM:
        step = CORNER
    elif close or step <= size.width:
        step = min(step, CORNER + 2)
    width = size.width + step * gaps
    taken = Region(area.x + (area.width - width) // 2, area.bottom - height, width, height)
    landed = count - 1 if flight else count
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
    """Draw a hand that is too long even for tiers, as rows of the cards' names."""
    for place, card in enumerate(cards):
        row, column = divmod(place, area.width // _TILE)
        ink = RED if card and card.is_red else INK
        name = str(card).rjust(3) if card else "▒▒▒"
        canvas.text(area.x + _TILE * column, area.y + row, name, ink, PAPER)


def cascade_width(count: int, size: CardSize, rows: int) -> int:
    """A cascade's width. A hand too long for the rows carries on in another column."""
    return max(ceil(count / rows), 1) * size.width


def draw_cascade(
    canvas: Canvas,
    area: Region,
    cards: Sequence[Card | None],
    size: CardSize,
    flight: Flight | None = None,
) -> None:
    """Draw cards down to the area's foot, each showing a row and stepping right if it can."""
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
            draw_back(canvas, face.at_offset(flight.start.blend(at, flight.progress)))
        elif card:
            _draw_face(canvas, face, card, _UNDERNEATH if (len(cards) - place) % 2 == 0 else PAPER)
        else:
            draw_back(canvas, face)


def _draw_face(canvas: Canvas, face: Region, card: Card, paper: Colour) -> None:
    ink = RED if card.is_red else INK
    canvas.fill(face, paper)
    if not canvas.has_colour and face.height > 1:
        canvas.box(face, ink)
    index = rank_of(card) + card.suit
    inset = 1 if len(index) < face.width - 1 else 0
    canvas.text(face.x + inset, face.y, index, ink, bold=True)
    if canvas.has_colour and face.height > 2:
        canvas.text(face.x + face.width // 2, face.y + face.height // 2, card.suit, ink)


def draw_total(canvas: Canvas, area: Region, y: int, hand: HandView, *, marked: bool) -> None:
    """Draw a hand's total. `marked` shows that the hand is the one in play."""
    brief = "BJ" if hand.is_blackjack else str(hand.total or "")
    if marked:
        words = hand.words or "next"
        said = first_to_fit(area.width, f" ▶ {words} ", f"▶{words}", f" ▶ {brief} ", f"▶{brief}")
        canvas.centre(area, y, said, INK, GOLD, bold=True)
    elif hand.words:
        is_result_whole = hand.result and len(hand.result) <= area.width
        words = hand.words_over_result if is_result_whole else hand.words
        said = first_to_fit(area.width, f" {words} ", words, f" {brief} ", brief)
        is_unsaid_bust = hand.total > 21 and said.strip() != hand.words
        canvas.centre(area, y, said, BAD if is_unsaid_bust else TEXT, SHADE, bold=True)


def draw_result(canvas: Canvas, area: Region, y: int, hand: HandView) -> None:
    """Draw a hand's result. Short of room, it gives the amount alone, or else the verdict."""
    assert hand.verdict
    result = shortened(hand.result) if len(hand.result) > area.width else hand.result
    wordings = [f" {result} ", result]
    if hand.net:
        net = shortened(hand.net.text)
        wordings += [f" {net} ", net]
    said = first_to_fit(area.width, *wordings, hand.verdict.capitalize(), _SIGNS[hand.verdict])
    canvas.centre(area, y, said, VERDICTS[hand.verdict], SHADE, bold=True)
