"""A full table: an arc of seven spots, each with its cards, chips and name."""

from collections.abc import Sequence

from textual.geometry import Region

from upcard.game.view.model import HandView, SpotView
from upcard.terminal.draw.arc_layout import EMPTY_WIDTH, HandLook, SeatPlace, seat_places
from upcard.terminal.draw.cards import CardSize
from upcard.terminal.draw.cascade import draw_cascade
from upcard.terminal.draw.chips import (
    STACK_WIDTH,
    draw_side_row,
    draw_stack,
    draw_stakes,
    side_circles,
)
from upcard.terminal.draw.fan import Flight, draw_fan
from upcard.terminal.draw.labels import draw_result, draw_total
from upcard.terminal.toolkit.canvas import Canvas, centred, first_to_fit
from upcard.terminal.toolkit.palette import FAINT, GOLD, TEXT

LABEL_ROWS = 3  # under a hand: its total, its chips, and whose it is
_MOST_RISE = 4


def rise_of(area: Region, largest: CardSize) -> int:
    """The rows by which the ends of the arc stand above its middle."""
    return min(area.height - LABEL_ROWS - largest.height, _MOST_RISE)


def draw_arc(
    canvas: Canvas,
    area: Region,
    spots: Sequence[SpotView],
    largest: CardSize,
    side_titles: dict[str, str],
    flight: Flight | None,
) -> None:
    """The area's top row may be covered later: only a card's edge is put there."""
    rise = rise_of(area, largest)
    rows = area.height - LABEL_ROWS - rise
    places = seat_places(spots, area.width, rows, largest)
    has_names = all(len(it.spot.name) < it.width for it in places if it.spot and not it.spot.own)
    # A card on its way is drawn last, over those that it passes.
    for place in sorted(places, key=lambda it: bool(flight and flight.seat == it.seat)):
        off_centre = (2 * place.x + place.width) / area.width - 1
        lift = min(round(rise * 1.3 * off_centre**2), rise)
        room = Region(area.x + place.x, area.y, place.width, area.height - lift)
        if place.spot:
            mine = flight if flight and flight.seat == place.seat else None
            _draw_spot(canvas, room, place, place.spot, mine)
            _draw_caption(canvas, room, place.spot, side_titles, is_named=has_names)
        else:
            ring = _ring(room, EMPTY_WIDTH, 3)
            canvas.box(ring, FAINT)
            canvas.centre(ring, ring.y + 1, str(place.seat), FAINT)


def _draw_spot(
    canvas: Canvas, room: Region, place: SeatPlace, spot: SpotView, flight: Flight | None
) -> None:
    if not spot.hands[0].cards:
        _draw_bet(canvas, room, spot)
    elif place.hands[0].look.kind == "total":
        for y, hand in enumerate(spot.hands, room.bottom - len(spot.hands) - 1):
            draw_total(canvas, room, y, hand, marked=hand.active)
    else:
        for index, (hand, (look, x, width)) in enumerate(zip(spot.hands, place.hands, strict=True)):
            area = room._replace(x=room.x + x - place.x, width=width - 1)
            _draw_hand(
                canvas, area, hand, look, flight if flight and flight.hand == index else None
            )


def _draw_hand(
    canvas: Canvas, area: Region, hand: HandView, look: HandLook, flight: Flight | None
) -> None:
    cards = area.shrink((0, 0, LABEL_ROWS, 0))
    if look.kind == "fan":
        draw_fan(canvas, cards, hand.cards, look.card, flight, close=True)
    else:
        is_crowded = len(hand.cards) >= cards.height
        draw_cascade(canvas, cards.shrink((not is_crowded, 0, 0, 0)), hand.cards, look.card, flight)
    draw_total(canvas, area, cards.bottom, hand, marked=hand.active)
    if hand.verdict:
        draw_result(canvas, area, cards.bottom + 1, hand)
    else:
        draw_stakes(canvas, area, cards.bottom + 1, hand)


def _draw_bet(canvas: Canvas, room: Region, spot: SpotView) -> None:
    hand = spot.hands[0]
    ring = _ring(room, STACK_WIDTH + 6, 6) if spot.own else _ring(room, STACK_WIDTH, 3)
    canvas.box(ring, GOLD if spot.own else FAINT)
    if not spot.own:
        draw_stakes(canvas, ring, ring.y + 1, hand)
    elif hand.stake:
        x = ring.x + (ring.width - STACK_WIDTH) // 2
        draw_stack(canvas, x, ring.bottom - 3, hand.stake, ring.height - 3)
        canvas.centre(ring.shrink((0, 1, 0, 1)), ring.bottom - 2, hand.stake.text, TEXT, bold=True)


def _ring(room: Region, width: int, height: int) -> Region:
    """A betting circle, just above the spot's name."""
    inside = room.shrink((0, 1, 0, 0))
    return centred(inside, width, height)._replace(y=room.bottom - 1 - height)


def _draw_caption(
    canvas: Canvas, room: Region, spot: SpotView, side_titles: dict[str, str], *, is_named: bool
) -> None:
    area, y = room.shrink((0, 1, 0, 0)), room.bottom - 1
    if spot.own and (spot.sides or (side_titles and not spot.hands[0].cards)):
        draw_side_row(canvas, area, y, side_circles(spot, side_titles))
        canvas.clickable(area._replace(y=y, height=1), "b")
    elif spot.insurance:
        said = first_to_fit(area.width, f"Insured {spot.insurance.text}", "Insured", "Ins")
        canvas.centre(area, y, said, TEXT)
    else:
        others = spot.name if is_named else str(spot.seat)
        name = first_to_fit(area.width, spot.name, "You") if spot.own else others
        canvas.centre(area, y, name, GOLD if spot.own else FAINT, bold=spot.own)
