"""A full table: an arc of seven spots, each with its cards, chips and name.

The width is shared out so that the player's own hands are the largest.
"""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from textual.geometry import Region

from upcard.engine.spot import MAX_SPOTS
from upcard.game.view.model import HandView, SideOffer, SpotView
from upcard.terminal.draw.cards import LARGE, MEDIUM, NORMAL, CardSize
from upcard.terminal.draw.chips import (
    STACK_WIDTH,
    draw_side_row,
    draw_stack,
    draw_stakes,
    side_circles,
)
from upcard.terminal.draw.hands import (
    Flight,
    cascade_width,
    draw_cascade,
    draw_fan,
    draw_result,
    draw_total,
    least_width,
)
from upcard.terminal.toolkit.canvas import Canvas, centred, first_to_fit
from upcard.terminal.toolkit.palette import FAINT, GOLD, TEXT

LABEL_ROWS = 3  # under a hand: its total, its chips, and whose it is
_MOST_RISE = 4
_EMPTY_SEAT_WIDTH = 5
_CARDS_MADE_ROOM_FOR = 3  # in every hand, so that the first hit moves nothing


class HandLook(NamedTuple):
    """How a hand is drawn: its cards across or down the felt, or its total alone."""

    kind: Literal["fan", "cascade", "total"]
    card: CardSize
    lean: int = 0  # columns for a cascade to step across


class HandPlace(NamedTuple):
    look: HandLook
    x: int
    width: int


class SeatPlace(NamedTuple):
    seat: int
    spot: SpotView | None  # None at an empty seat
    x: int
    width: int
    hands: list[HandPlace]


def _fan(size: CardSize) -> HandLook:
    return HandLook("fan", size)


def _cascade(width: int, height: int, lean: int) -> HandLook:
    return HandLook("cascade", CardSize(width, height), lean)


# The player's hand in play, the player's other hands, and everyone else's: roomiest first.
_LOOKS = (
    (_fan(LARGE), _fan(LARGE), _fan(MEDIUM)),
    (_fan(LARGE), _fan(LARGE), _cascade(7, 4, 3)),
    (_fan(LARGE), _fan(LARGE), _cascade(5, 3, 2)),
    (_fan(NORMAL), _fan(NORMAL), _fan(MEDIUM)),
    (_fan(NORMAL), _fan(NORMAL), _cascade(5, 3, 2)),
    (_fan(NORMAL), _fan(NORMAL), _cascade(4, 2, 1)),
    (_fan(NORMAL), _cascade(7, 4, 1), _cascade(4, 2, 1)),
    (_fan(NORMAL), _cascade(6, 4, 0), _cascade(3, 2, 0)),
    (_cascade(7, 4, 0), _cascade(5, 3, 0), _cascade(3, 2, 0)),
    (_cascade(4, 3, 0), _cascade(4, 3, 0), _cascade(3, 2, 0)),
    (_cascade(4, 3, 0), _cascade(4, 3, 0), HandLook("total", CardSize(3, 1))),
    (_cascade(3, 2, 0), _cascade(3, 2, 0), HandLook("total", CardSize(3, 1))),
)


def seat_places(
    spots: Sequence[SpotView], width: int, rows: int, largest: CardSize
) -> list[SeatPlace]:
    """Each seat's place, from the last seat at the left. A hand may be `rows` tall."""
    at_seat = {spot.seat: spot for spot in spots}
    seats = [(seat, at_seat.get(seat)) for seat in range(MAX_SPOTS, 0, -1)]
    for looks, empty_width in _layouts(largest):
        hands_at = [_looks_and_widths(spot, looks, rows) if spot else [] for _, spot in seats]
        widths = [sum(width for _, width in hands) or empty_width for hands in hands_at]
        if sum(widths) <= width:
            break
    shown = len(widths) - widths.count(0)
    spare = max(width - sum(widths), 0)
    places: list[SeatPlace] = []
    x = 0
    for (seat, spot), hands, needed in zip(seats, hands_at, widths, strict=True):
        if needed:
            more = spare * (len(places) + 1) // shown - spare * len(places) // shown
            places.append(SeatPlace(seat, spot, x, needed + more, _spread(hands, x, more)))
            x += needed + more
    return places


def _layouts(largest: CardSize) -> Iterator[tuple[Sequence[HandLook], int]]:
    """The looks to try in turn, each with the width of an empty seat.

    Empty seats give up their room before the player's cards shrink to a cascade.
    """
    for looks in _LOOKS:
        in_play, _, others = looks
        if in_play.card.height <= largest.height:
            yield looks, _EMPTY_SEAT_WIDTH + 1
            if others.lean < 2 and others.kind != "fan":
                yield looks, 0


def _looks_and_widths(
    spot: SpotView, looks: Sequence[HandLook], rows: int
) -> list[tuple[HandLook, int]]:
    in_play, own, others = looks
    if spot.own:
        chosen = [in_play if hand.active else own for hand in spot.hands]
    elif others.kind == "total":
        return [(others, others.card.width + 1)]
    else:
        chosen = [others for _ in spot.hands]
    return [(look, _width(hand, look, rows)) for hand, look in zip(spot.hands, chosen, strict=True)]


def _width(hand: HandView, look: HandLook, rows: int) -> int:
    """The width that a hand needs, with a column to part it from the next."""
    if look.kind == "fan":
        return least_width(max(len(hand.cards), _CARDS_MADE_ROOM_FOR), look.card) + 1
    return cascade_width(len(hand.cards), look.card, rows) + look.lean + 1


def _spread(hands: Sequence[tuple[HandLook, int]], x: int, spare: int) -> list[HandPlace]:
    """The places of a spot's hands. Split hands keep together, away from other spots."""
    each = spare if len(hands) == 1 else spare // (len(hands) + 2)
    x += (spare - each * len(hands)) // 2
    places = []
    for look, need in hands:
        places.append(HandPlace(look, x, need + each))
        x += need + each
    return places


def rise_of(area: Region, largest: CardSize) -> int:
    """The rows by which the ends of the arc stand above its middle."""
    return min(area.height - LABEL_ROWS - largest.height, _MOST_RISE)


def draw_arc(
    canvas: Canvas,
    area: Region,
    spots: Sequence[SpotView],
    largest: CardSize,
    offered: Sequence[SideOffer],
    flight: Flight | None,
) -> None:
    """Draw every seat. Only a card's edge goes on the area's top row, which may be covered."""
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
            _draw_caption(canvas, room, place.spot, offered, is_named=has_names)
        else:
            ring = _ring(room, _EMPTY_SEAT_WIDTH, 3)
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
        below_top_row = cards.shrink((1, 0, 0, 0))
        room = below_top_row if len(hand.cards) <= below_top_row.height else cards
        draw_cascade(canvas, room, hand.cards, look.card, flight)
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
    canvas: Canvas, room: Region, spot: SpotView, offered: Sequence[SideOffer], *, is_named: bool
) -> None:
    area, y = room.shrink((0, 1, 0, 0)), room.bottom - 1
    if spot.own and (spot.sides or (offered and not spot.hands[0].cards)):
        draw_side_row(canvas, area, y, side_circles(spot, offered))
        canvas.clickable(area._replace(y=y, height=1), "b")
    elif spot.insurance:
        said = first_to_fit(area.width, f"Insured {spot.insurance.text}", "Insured", "Ins")
        canvas.centre(area, y, said, TEXT)
    else:
        others = spot.name if is_named else str(spot.seat)
        name = first_to_fit(area.width, spot.name, "You") if spot.own else others
        canvas.centre(area, y, name, GOLD if spot.own else FAINT, bold=spot.own)
