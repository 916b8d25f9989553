"""Sharing the table's width between seven spots, so that the player's own hands are largest."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from upcard.engine.spot import MAX_SPOTS
from upcard.game.view.model import HandView, SpotView
from upcard.terminal.draw.cards import LARGE, MEDIUM, NORMAL, CardSize
from upcard.terminal.draw.cascade import cascade_width
from upcard.terminal.draw.fan import least_width

EMPTY_WIDTH = 5
_ROOM_FOR = 3  # cards in every hand, so that the first hit moves nothing


class HandLook(NamedTuple):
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
    """From the left, where the last seat is. `rows` is the height that a hand may take."""
    at_seat = {spot.seat: spot for spot in spots}
    seats = [(seat, at_seat.get(seat)) for seat in range(MAX_SPOTS, 0, -1)]
    for looks, empty in _choices(largest):
        wants = [_wants(spot, looks, rows) if spot else [] for _, spot in seats]
        needs = [sum(need for _, need in hands) or empty for hands in wants]
        if sum(needs) <= width:
            break
    shown = sum(map(bool, needs))
    spare = max(width - sum(needs), 0)
    places, x, before = [], 0, 0
    for (seat, spot), hands, need in zip(seats, wants, needs, strict=True):
        if need:
            more = spare * (before + 1) // shown - spare * before // shown
            places.append(SeatPlace(seat, spot, x, need + more, _spread(hands, x, more)))
            x, before = x + need + more, before + 1
    return places


def _choices(largest: CardSize) -> Iterator[tuple[Sequence[HandLook], int]]:
    """Empty seats give up their room before the player's cards shrink to a cascade."""
    for looks in _LOOKS:
        if looks[0].card.height <= largest.height:
            yield looks, EMPTY_WIDTH + 1
            if looks[2].lean < 2 and looks[2].kind != "fan":
                yield looks, 0


def _wants(spot: SpotView, looks: Sequence[HandLook], rows: int) -> list[tuple[HandLook, int]]:
    in_play, own, others = looks
    if not spot.own and others.kind == "total":
        return [(others, others.card.width + 1)]
    chosen = [(in_play if hand.active else own) if spot.own else others for hand in spot.hands]
    return [(look, _need(hand, look, rows)) for hand, look in zip(spot.hands, chosen, strict=True)]


def _need(hand: HandView, look: HandLook, rows: int) -> int:
    """With a column to part it from the next."""
    if look.kind == "fan":
        return least_width(max(len(hand.cards), _ROOM_FOR), look.card) + 1
    return cascade_width(len(hand.cards), look.card, rows) + look.lean + 1


def _spread(hands: Sequence[tuple[HandLook, int]], x: int, spare: int) -> list[HandPlace]:
    """Split hands keep together, and leave the spare room between spots."""
    each = spare if len(hands) == 1 else spare // (len(hands) + 2)
    x += (spare - each * len(hands)) // 2
    places = []
    for look, need in hands:
        places.append(HandPlace(look, x, need + each))
        x += need + each
    return places
