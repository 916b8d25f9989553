"""A player alone with the dealer: one spot, with the whole width for its hands."""

from collections.abc import Sequence

from textual.geometry import Region

from upcard.game.view.model import HandView, SideOffer, SpotView, Stake
from upcard.terminal.draw.cards import CardSize
from upcard.terminal.draw.chips import (
    STACK_WIDTH,
    draw_side_circle,
    draw_side_row,
    draw_stack,
    draw_stakes,
    draw_tokens,
    side_circles,
)
from upcard.terminal.draw.hands import Flight, draw_fan, draw_result, draw_total, least_width
from upcard.terminal.toolkit.canvas import Canvas, centred
from upcard.terminal.toolkit.palette import FAINT, TEXT

LABEL_ROWS = 2  # under a hand: its total, and its result
_LEAST_HAND_WIDTH = 17
_CIRCLE_WIDTH = 18  # the longest side bet's title, inside its ring
_BESIDE = STACK_WIDTH + 6  # columns on each side of a hand, for its stake and its insurance


def draw_lone_spot(
    canvas: Canvas,
    row: Region,
    spot: SpotView,
    size: CardSize,
    offered: Sequence[SideOffer],
    flight: Flight | None,
) -> None:
    """Draw the cards in `row`, and what is said of them under it."""
    hands, is_split = spot.hands, len(spot.hands) > 1
    has_room = len(hands) * (_LEAST_HAND_WIDTH + 3) + _CIRCLE_WIDTH <= row.width
    shows_sides = has_room and (spot.sides or (offered and not is_split))
    if shows_sides:
        _draw_side_circles(canvas, row, spot, offered)
    if not hands[0].cards:
        _draw_bet(canvas, row, hands[0].stake)
        return
    taken_at_right = _CIRCLE_WIDTH + 2 if shows_sides else 0
    if is_split:
        areas = _shares(row.shrink((0, taken_at_right, 0, 0)), hands, size)
    else:
        margin = max(_BESIDE, taken_at_right)
        areas = [row.shrink((0, margin, 0, margin))]
    for index, (hand, area) in enumerate(zip(hands, areas, strict=True)):
        mine = flight if flight and flight.hand == index else None
        cards = draw_fan(canvas, area, hand.cards, size, mine, close=is_split)
        wide, stack = area.grow((0, 1, 0, 1)), cards.x - STACK_WIDTH - 3
        draw_total(canvas, wide, row.bottom, hand, marked=hand.active and is_split)
        if hand.verdict:
            draw_result(canvas, wide, row.bottom + 1, hand)
        if not is_split or stack > area.x:
            _draw_stake(canvas, row, stack, hand.stake, free=hand.free)
        elif not hand.verdict:
            draw_stakes(canvas, area, row.bottom + 1, hand)
    if spot.insurance and not is_split:
        x = cards.right + 3
        if x + STACK_WIDTH + 1 < row.right - taken_at_right:
            _draw_stake(canvas, row, x, spot.insurance, "Insurance")
        else:
            canvas.text(row.x + 1, row.bottom, f"Insurance {spot.insurance.text}", FAINT)


def _draw_bet(canvas: Canvas, row: Region, bet: Stake | None) -> None:
    ring = centred(row, 19, 7)
    canvas.box(ring, FAINT)
    if bet:
        x = ring.x + (ring.width - STACK_WIDTH) // 2
        draw_stack(canvas, x, ring.bottom - 3, bet, ring.height - 3)
        canvas.centre(ring, ring.bottom - 2, bet.text, TEXT, bold=True)


def _draw_stake(
    canvas: Canvas, row: Region, x: int, stake: Stake | None, caption: str = "", free: int = 0
) -> None:
    floor = row.bottom - 3
    under = Region(max(x - 2, 0), floor + 1, STACK_WIDTH + 4, 2)
    if stake and stake.cents:
        draw_stack(canvas, x, floor, stake, row.height - 3)
        canvas.centre(under, under.y, stake.text, TEXT, bold=True)
    canvas.centre(under, under.y + 1, caption, FAINT)
    if free:
        draw_tokens(canvas, under, under.y + 1, free)


def _draw_side_circles(
    canvas: Canvas, row: Region, spot: SpotView, offered: Sequence[SideOffer]
) -> None:
    circles = side_circles(spot, offered)
    height = 3 if 3 * len(circles) <= row.height + LABEL_ROWS else 1
    column = Region(row.right - _CIRCLE_WIDTH - 1, row.y, _CIRCLE_WIDTH, row.height + LABEL_ROWS)
    column = centred(column, column.width, height * len(circles))
    canvas.clickable(column, "b")
    for y, circle in zip(column.line_range[::height], circles, strict=True):
        if height == 1:
            draw_side_row(canvas, column, y, [circle])
        else:
            draw_side_circle(canvas, column._replace(y=y, height=height), circle)


def _shares(row: Region, hands: Sequence[HandView], size: CardSize) -> list[Region]:
    """An area for each split hand. They are equal, unless a long hand needs more."""
    count = len(hands)
    needs = [max(least_width(len(hand.cards), size) + 2, _LEAST_HAND_WIDTH) for hand in hands]
    if max(needs) <= row.width // count:
        needs = [_LEAST_HAND_WIDTH] * count
    extra = [need - _LEAST_HAND_WIDTH for need in needs]
    free = row.width - count * _LEAST_HAND_WIDTH
    given = [min(more, more * free // max(sum(extra), 1)) for more in extra]
    share = _LEAST_HAND_WIDTH + (free - sum(given)) // count
    places, x = [], row.x
    for more in given:
        places.append(Region(x + 1, row.y, share + more - 2, row.height))
        x += share + more
    return places
