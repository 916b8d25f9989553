"""The table itself: its felt and its rail."""

from functools import lru_cache
from math import hypot

from upcard.terminal.toolkit.canvas import Canvas, CanvasCell
from upcard.terminal.toolkit.palette import FELT, RAIL, RAIL_EDGE

_CORNER = 18  # the radius, in pixels
_RAIL = 3


@lru_cache(maxsize=2)
def cloth(width: int, height: int, has_rail: bool, rise: int) -> list[list[CanvasCell]]:
    """Straight on the dealer's side, and round on the players'.

    A small window has no room for a rail, except in the corners that an arc of spots leaves
    free, as its ends `rise` by so many rows.
    """
    canvas = Canvas(width, height)
    if not (has_rail or rise):
        canvas.fill(canvas.area, FELT)
        return canvas.rows
    for half_row in range(2 * height):
        above_foot = 2 * height - half_row - 0.5
        for x in range(width):
            from_side = min(x, width - 1 - x) + 0.5
            if has_rail:
                depth = _CORNER - hypot(max(_CORNER - from_side, 0), max(_CORNER - above_foot, 0))
            else:
                depth = (
                    above_foot
                    + _RAIL
                    - (2 * min(rise, 2) + 0.6) * max(1 - 3.8 * from_side / width, 0) ** 1.6
                )
            if depth > 0:
                colour = FELT if depth > _RAIL else RAIL_EDGE if depth > _RAIL - 1 else RAIL
                canvas.dot(x, half_row, colour)
    return canvas.rows
