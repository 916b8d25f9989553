"""A chart as a card to print and carry: a column for each number of cards."""

from textwrap import wrap

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Polygon, Rectangle

from upcard.reports.chart_layout import INK, Block, Layout, Part, Square
from upcard.strategy.chart_csv import COLUMNS

# In squares. A square is a quarter of an inch wide, so a plain chart is a little over 3 inches.
_INCHES_ACROSS, _INCHES_DOWN = 0.25, 0.19
_LABEL, _MARGIN, _GAP = 2.0, 0.7, 0.45
_COLUMN = _LABEL + len(COLUMNS)
_LETTERS_A_SQUARE = 4.5  # of small print
_LETTERS_A_SLOT = 24  # of the legend, which has two slots a column
_MOST_ACROSS = 3  # parts, which then fill a page turned sideways
_FELT = "#14523a"


def chart_figure(layout: Layout) -> Figure:
    figure = Figure(dpi=300)
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set_axis_off()
    across = min(len(layout.parts), _MOST_ACROSS)
    inside = across * (_COLUMN + _MARGIN) - _MARGIN
    width = inside + 2 * _MARGIN
    y = _heading(axes, layout, inside)
    for first in range(0, len(layout.parts), across):
        y = _grids(axes, layout.parts[first : first + across], y + _GAP)
    y = _legend(axes, layout, 2 * across, y + _GAP / 2)
    for line in layout.notes:
        _write(axes, _MARGIN, y + 0.6, line, size=6.5)
        y += 0.7
    height = y + 1.3 * _MARGIN
    axes.add_patch(Rectangle((0, 0), width, height, fill=False, edgecolor=_FELT, linewidth=1.5))
    axes.set(xlim=(0, width), ylim=(height, 0))
    figure.set_size_inches(width * _INCHES_ACROSS, height * _INCHES_DOWN)
    return figure


def _write(axes: Axes, x: float, y: float, text: str, **style: object) -> None:
    axes.text(x, y, text, None, **{"color": INK, "va": "center_baseline"} | style, parse_math=False)


def _heading(axes: Axes, layout: Layout, inside: float) -> float:
    size = min(11.5, 20 * inside / max(len(layout.title), 1))
    _write(axes, _MARGIN, 1.15, layout.title, size=size, weight="bold", color="white")
    y = 1.5
    for line in wrap(f"Basic strategy: {layout.rules}", int(inside * _LETTERS_A_SQUARE)):
        y += 0.7
        _write(axes, _MARGIN, y, line, size=6.5, color="white")
    y += 0.8
    axes.add_patch(Rectangle((0, 0), inside + 2 * _MARGIN, y, color=_FELT, linewidth=0))
    return y


def _grids(axes: Axes, parts: list[Part], top: float) -> float:
    """Blocks of a kind start level with each other."""
    lefts = [_MARGIN + place * (_COLUMN + _MARGIN) for place in range(len(parts))]
    for left, part in zip(lefts, parts, strict=True):
        title = f"With {part.title}" if part.title else "The dealer's card"
        middle = left + _LABEL + len(COLUMNS) / 2
        style = {"size": 7.5, "ha": "center", "weight": "bold" if part.title else "normal"}
        _write(axes, middle, top + 0.4, title, **style)
    top += 0.9
    for kind in range(len(parts[0].blocks)):
        level = [
            _block(axes, part.blocks[kind], left, top)
            for left, part in zip(lefts, parts, strict=True)
            if kind < len(part.blocks)
        ]
        top = max(level) + _GAP
    return top


def _block(axes: Axes, block: Block, left: float, top: float) -> float:
    bold = {"size": 7.5, "weight": "bold", "color": _FELT}
    _write(axes, left, top + 0.5, block.title, **bold)
    for place, column in enumerate(COLUMNS):
        _write(axes, left + _LABEL + place + 0.5, top + 0.5, column, ha="center", **bold)
    for y, (label, squares) in enumerate(block.lines, 1):
        _write(axes, left, top + y + 0.5, label.replace("-", "–"), size=7.5)
        for place, square in enumerate(squares):
            _square(axes, square, left + _LABEL + place, top + y)
    return top + 1 + len(block.lines)


def _square(axes: Axes, square: Square, x: float, y: float) -> None:
    axes.add_artist(Rectangle((x, y), 1, 1, facecolor=square.colour, edgecolor="white", lw=0.8))
    weight = "bold" if square.changed else "normal"
    _write(axes, x + 0.5, y + 0.5, square.code, size=7.5, ha="center", weight=weight)
    if square.changed:
        corner = [(x + 0.72, y + 0.03), (x + 0.98, y + 0.03), (x + 0.98, y + 0.37)]
        axes.add_artist(Polygon(corner, color=INK, linewidth=0))


def _legend(axes: Axes, layout: Layout, across: int, top: float) -> float:
    place = 0
    for square, meaning in layout.legend:
        slots = 1 if len(meaning) <= _LETTERS_A_SLOT else 2
        place += place % across + slots > across
        down, over = divmod(place, across)
        place += slots
        x, y = _MARGIN + over * (_COLUMN + _MARGIN) / 2, top + 1.05 * down
        _square(axes, square, x, y)
        _write(axes, x + 1.2, y + 0.5, meaning, size=6.5)
    return y + 1.2
