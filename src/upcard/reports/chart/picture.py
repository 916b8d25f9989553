"""A chart as a card to print and carry, with a counter's bets and index plays beside it."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from textwrap import wrap

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Polygon, Rectangle
from rich.cells import cell_len

from upcard.counting import Count, IndexPlay
from upcard.reports.chart.counter import CardList, counter_listings
from upcard.reports.chart.layout import Block, Layout, LayoutPart, lay_out
from upcard.reports.chart.squares import INK, Square
from upcard.reports.pictures import find_fonts
from upcard.strategy.chart import Chart
from upcard.tables import Table

# In squares. A square is a quarter of an inch wide, so a plain chart is a little over 3 inches.
_INCHES_ACROSS, _INCHES_DOWN = 0.25, 0.19
_LABEL, _MARGIN, _GAP = 2.0, 0.7, 0.45
_LISTING, _LISTING_LINE = 12.0, 0.85  # its width, and the height of each of its lines
_LETTERS_A_SQUARE = 4.5  # of small print
_SLOT = 6.35  # of the legend
_MOST_ACROSS = 3  # parts, which then fill a page turned sideways
_FELT, _STRIPE = "#14523a", "#f4f1ea"


def card_figure(
    table: Table,
    chart: Chart,
    plays: Sequence[IndexPlay] = (),
    bets: Iterable[tuple[str, str]] = (),
    count: Count | None = None,
) -> Figure:
    """`bets` are the lines of that listing: when, and how much."""
    layout, listings = lay_out(table, chart), counter_listings(table.rules, count, plays, [*bets])
    if any(not play.row for play in plays):
        layout = layout._replace(notes=[note for note in layout.notes if "insurance" not in note])
    return chart_figure(layout, listings)


def chart_figure(layout: Layout, listings: Sequence[CardList] = ()) -> Figure:
    figure = Figure(dpi=300)
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set_axis_off()
    first, later = layout.parts[:_MOST_ACROSS], layout.parts[_MOST_ACROSS:]
    wide = max(map(_width, layout.parts))
    widths = [(wide if later else _width(part)) + _MARGIN for part in first]
    *lefts, right = accumulate(widths, initial=_MARGIN)
    bottoms = _grids(axes, first, lefts, _GAP)
    for part in later:  # each goes under the shortest column
        at = bottoms.index(min(bottoms))
        (bottoms[at],) = _grids(axes, [part], [lefts[at]], bottoms[at] + _GAP)
    inside, y = right - 2 * _MARGIN, max(bottoms)
    y = _legend(axes, layout, inside, y + _GAP / 2)
    for line in layout.notes:
        _write(axes, _MARGIN, y + 0.6, line, size=6.5)
        y += 0.7
    width = _listings(axes, listings, inside + 2 * _MARGIN, y)
    top, bottom = _heading(axes, layout, width), y + 1.3 * _MARGIN
    axes.add_patch(Rectangle((0, top), width, bottom - top, fill=False, edgecolor=_FELT, lw=1.5))
    axes.set(xlim=(0, width), ylim=(bottom, top))
    figure.set_size_inches(width * _INCHES_ACROSS, (bottom - top) * _INCHES_DOWN)
    find_fonts(figure)
    return figure


def _write(axes: Axes, x: float, y: float, text: str, **style: object) -> None:
    axes.text(x, y, text, None, **{"color": INK, "va": "center_baseline"} | style, parse_math=False)


def _width(part: LayoutPart) -> float:
    return _LABEL + len(part.blocks[0].columns)


def _heading(axes: Axes, layout: Layout, width: float) -> float:
    """Above 0, where the grids begin. Returns where it starts."""
    inside = width - 2 * _MARGIN
    lines = wrap(f"Basic strategy: {layout.rules}", int(inside * _LETTERS_A_SQUARE))
    top = -2.3 - 0.7 * len(lines)
    size = min(11.5, 20 * inside / max(cell_len(layout.title), 1))
    _write(axes, _MARGIN, top + 1.15, layout.title, size=size, weight="bold", color="white")
    for number, line in enumerate(lines):
        _write(axes, _MARGIN, top + 2.2 + 0.7 * number, line, size=6.5, color="white")
    axes.add_patch(Rectangle((0, top), width, -top, color=_FELT, linewidth=0))
    return top


def _grids(axes: Axes, parts: list[LayoutPart], lefts: list[float], top: float) -> list[float]:
    """Blocks of a kind start level with each other. Returns where each part ends."""
    for left, part in zip(lefts, parts, strict=True):
        style = {"size": 7.5, "ha": "center", "weight": "bold" if part.title else "normal"}
        middle = left + (_width(part) + _LABEL * (len(part.title) < 25)) / 2
        _write(axes, middle, top + 0.4, part.title or "The dealer's card", **style)
    bottoms = [top + 0.9] * len(parts)
    for kind in range(max(len(part.blocks) for part in parts)):
        top = max(bottoms)
        for at, part in enumerate(parts):
            if kind < len(part.blocks):
                bottoms[at] = _block(axes, part.blocks[kind], lefts[at], top) + _GAP
    return bottoms


def _block(axes: Axes, block: Block, left: float, top: float) -> float:
    bold = {"size": 7.5, "weight": "bold", "color": _FELT}
    _write(axes, left, top + 0.5, block.title, **bold)
    for place, heading in enumerate(block.headings):
        _write(axes, left + _LABEL + place + 0.5, top + 0.5, heading, ha="center", **bold)
    for y, (label, squares, _) in enumerate(block.lines, 1):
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


def _legend(axes: Axes, layout: Layout, inside: float, top: float) -> float:
    x, y = 0.0, top
    for square, meaning in layout.legend:
        needs = 1.2 + len(meaning) / (_LETTERS_A_SQUARE + 0.4)
        if x and x + needs > inside + _MARGIN / 2:
            x, y = 0, y + 1.05
        _square(axes, square, _MARGIN + x, y)
        _write(axes, _MARGIN + x + 1.2, y + 0.5, meaning, size=6.5)
        x += _SLOT * (1 + needs // _SLOT)
    return y + 1.2


def _listings(axes: Axes, listings: Sequence[CardList], left: float, bottom: float) -> float:
    """In as many columns as they need. Returns the card's width."""
    y = _GAP
    for title, entries in listings:
        for number, (name, value) in enumerate(entries):
            if y + _LISTING_LINE * (1 if number else 3) > bottom:
                left, y = left + _LISTING + _MARGIN, _GAP
            if not number or y == _GAP:
                _write(axes, left, y + 0.4, title, size=7.5, weight="bold", color=_FELT)
                y += 1
            if not number % 2:
                axes.add_artist(Rectangle((left, y), _LISTING, _LISTING_LINE, color=_STRIPE, lw=0))
            _write(axes, left + 0.15, y + _LISTING_LINE / 2, name, size=6.5, weight="bold")
            _write(axes, left + _LISTING - 0.15, y + _LISTING_LINE / 2, value, size=6.5, ha="right")
            y += _LISTING_LINE
        y += _GAP
    return left + (_LISTING + _MARGIN) * bool(listings)
