"""The bankroll, as an area under its curve."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from math import ceil

from textual.geometry import Region

from upcard.engine.money import DOLLAR, format_money
from upcard.game.records import Statistics
from upcard.terminal.draw.shoe import EIGHTHS
from upcard.terminal.toolkit.canvas import Canvas
from upcard.terminal.toolkit.palette import GOLD, MUTED, RULE, Colour

_AHEAD = Colour("#3fa55c", "green")
_BEHIND = Colour("#c4564a", "red")


def draw_bankroll(canvas: Canvas, area: Region, statistics: Statistics, *, has_money: bool) -> None:
    canvas.text(area.x, area.y, statistics.plot_title, GOLD, bold=True)
    if len(statistics.plot) < 2:
        canvas.text(area.x, area.y + 1, "The graph starts with your first round.", MUTED)
    else:
        _plot(
            canvas, area.shrink((1, 0, 0, 0)), statistics.plot, _dollars if has_money else _rounds
        )


def _dollars(value: float) -> str:
    return format_money(round(value * DOLLAR), width=10)


def _rounds(value: float) -> str:
    return f"{value:+,.0f}" if value else "0"


def _plot(
    canvas: Canvas, area: Region, points: Sequence[tuple[int, float]], label: Callable[[float], str]
) -> None:
    """Draw the curve, green where it stands at or above its start, and red below."""
    start, rounds = points[0][1], points[-1][0]
    low, high = min(value for _, value in points), max(value for _, value in points)
    margin = max(len(label(value)) for value in (low, start, high)) + 1
    plot = area.shrink((0, 0, 2, margin + 1))

    def eighths(value: float) -> int:
        return 4 + round((value - low) / (high - low or 1) * (8 * plot.height - 5))

    for y in plot.line_range:
        canvas.text(plot.x - 1, y, "│", RULE)
    for value in (start, low, high):
        y = plot.bottom - 1 - eighths(value) // 8
        canvas.right(plot.x - 2, y, label(value).rjust(margin - 1), MUTED)
        canvas.text(plot.x - 1, y, "┤" + "╌" * plot.width if value == start else "┤", RULE)
    for column in range(plot.width):
        value = _value_at(points, rounds * (column + 1) / plot.width)
        ink, top = _AHEAD if value >= start else _BEHIND, eighths(value)
        for level in range(ceil(top / 8)):
            block = EIGHTHS[min(top - 8 * level, 8)]
            canvas.text(plot.x + column, plot.bottom - 1 - level, block, ink)
    canvas.text(plot.x - 1, plot.bottom, "└" + "─" * plot.width, RULE)
    canvas.text(plot.x, plot.bottom + 1, "start", MUTED)
    canvas.right(plot.right, plot.bottom + 1, f"round {rounds:,}", MUTED)


def _value_at(points: Sequence[tuple[int, float]], round: float) -> float:
    """The curve's value at this round, on a straight line between the points either side."""
    after = max(bisect_left(points, round, key=lambda point: point[0]), 1)
    (first, low), (last, high) = points[after - 1 : after + 1]
    return low + (high - low) * (round - first) / (last - first)
