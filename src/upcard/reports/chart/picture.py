"""A chart as a card to print and carry: one panel, with a counter's indices, bets and tags."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from textwrap import wrap

from matplotlib.figure import Figure
from matplotlib.patches import Polygon, Rectangle
from rich.cells import cell_len

from upcard.analysis.short_chart import FoundRules
from upcard.counting import Count, IndexPlay
from upcard.engine import Move
from upcard.reports.chart.layout import Block, Layout, LayoutPart, Strip, lay_out, made_for
from upcard.reports.chart.squares import COLOURS, INK, Square
from upcard.reports.pictures import find_fonts
from upcard.strategy.chart import Chart
from upcard.tables import Table

# Lengths are in plain squares, which makes a plain chart a little over 3 inches wide.
_INCHES_ACROSS, _INCHES_DOWN = 0.25, 0.19
_LABEL_WIDTH, _MARGIN, _GAP = 2.0, 0.7, 0.45
_WIDTH_WITH_INDICES = 1.2  # of each square, where some carry an index
_INDEX_LINE = 0.45
_LEGEND_COLUMN = 6.35
_SMALL_LETTERS_A_SQUARE, _SMALL_LINE = 4.5, 0.7
_BOX_HEIGHT = 1.6
_MOST_PARTS_ACROSS = 3  # which fill a page turned sideways
_RULES_WIDTH, _LETTERS_IN_A_RULES_LINE = 14.4, 48
_FELT, _PAPER = "#14523a", "#f4f1ea"


def card_figure(
    table: Table,
    chart: Chart,
    plays: Sequence[IndexPlay] = (),
    bets: Iterable[tuple[str, str]] = (),
    count: Count | None = None,
) -> Figure:
    """The card of a chart, with any index plays and bets. Each bet is when, and how much."""
    return _ChartCard(lay_out(table, chart, plays, bets, count)).figure


def rules_figure(found: FoundRules) -> Figure:
    """The card of a chart in a few rules."""
    return _RulesCard(found).figure


class _Card:
    """A card is drawn downwards from 0. Each method that takes a `top` returns where it ended."""

    inside: float  # the width between the margins

    def __init__(self) -> None:
        self.figure = Figure(dpi=300)
        self.axes = self.figure.add_axes((0, 0, 1, 1))
        self.axes.set_axis_off()

    def _finish(self, title: str, subtitle: str, end: float) -> None:
        """Puts the heading above what is drawn, and a frame round it all."""
        width = self.inside + 2 * _MARGIN
        top, bottom = self._heading(title, subtitle, width), end + _MARGIN
        frame = Rectangle((0, top), width, bottom - top, fill=False, edgecolor=_FELT, lw=1.5)
        self.axes.add_patch(frame)
        self.axes.set(xlim=(0, width), ylim=(bottom, top))
        self.figure.set_size_inches(width * _INCHES_ACROSS, (bottom - top) * _INCHES_DOWN)
        find_fonts(self.figure)

    def _write(self, x: float, y: float, text: str, **style: object) -> None:
        style = {"color": INK, "va": "center_baseline"} | style
        self.axes.text(x, y, text, None, parse_math=False, **style)

    def _wrapped(self, text: str) -> list[str]:
        return wrap(text, int(self.inside * _SMALL_LETTERS_A_SQUARE))

    def _notes(self, notes: Sequence[str], top: float) -> float:
        for line in self._wrapped(" ".join(notes)):
            self._write(_MARGIN, top + _SMALL_LINE / 2, line, size=6.5)
            top += _SMALL_LINE
        return top

    def _heading(self, title: str, subtitle: str, width: float) -> float:
        """Draws the title and the rules above 0, and returns where they start."""
        lines = self._wrapped(subtitle)
        top = -2.3 - _SMALL_LINE * len(lines)
        size = min(11.5, 20 * self.inside / max(cell_len(title), 1))
        self._write(_MARGIN, top + 1.15, title, size=size, weight="bold", color="white")
        for number, line in enumerate(lines):
            self._write(_MARGIN, top + 2.2 + _SMALL_LINE * number, line, size=6.5, color="white")
        self.axes.add_patch(Rectangle((0, top), width, -top, color=_FELT, linewidth=0))
        return top


class _RulesCard(_Card):
    def __init__(self, found: FoundRules) -> None:
        super().__init__()
        self.inside, y = _RULES_WIDTH - 2 * _MARGIN, _GAP
        for number, (move, text, _) in enumerate(found.lines, 1):
            y = self._rule(str(number) if number <= len(found.rules) else "", Move(move), text, y)
        y = self._notes([found.cost], self._notes(found.notes, y + _GAP) + _GAP)
        self._finish(found.table.title, f"{found.heading}: {made_for(found.table)}", y)

    def _rule(self, label: str, move: Move, text: str, top: float) -> float:
        lines = wrap(text, _LETTERS_IN_A_RULES_LINE)
        height = 0.4 + 0.8 * len(lines)
        box = Rectangle((_MARGIN, top), self.inside, height, fc=COLOURS[move], ec="white", lw=1.2)
        self.axes.add_artist(box)
        self._write(_MARGIN + 0.5, top + 0.6, label, size=7.5, ha="center", weight="bold")
        for number, line in enumerate(lines):
            self._write(_MARGIN + 1.1, top + 0.6 + 0.8 * number, line, size=8)
        return top + height


class _ChartCard(_Card):
    def __init__(self, layout: Layout) -> None:
        super().__init__()
        self.layout = layout
        self.square_width = _WIDTH_WITH_INDICES if layout.has_indices else 1.0
        width, y = self._parts()
        self.inside = width - 2 * _MARGIN
        y = self._notes(layout.notes, self._legend(y + _GAP / 2))
        for strip in layout.strips:
            y = self._strip(strip, y + _GAP)
        self._finish(layout.title, layout.subtitle, y)

    def _width_of(self, part: LayoutPart) -> float:
        return _LABEL_WIDTH + self.square_width * len(part.blocks[0].columns)

    def _parts(self) -> tuple[float, float]:
        """Draws every part of the chart, and returns the card's width and where they end."""
        parts = self.layout.parts
        first, later = parts[:_MOST_PARTS_ACROSS], parts[_MOST_PARTS_ACROSS:]
        widest = max(map(self._width_of, parts))
        widths = [(widest if later else self._width_of(part)) + _MARGIN for part in first]
        *lefts, width = accumulate(widths, initial=_MARGIN)
        bottoms = self._side_by_side(first, lefts, _GAP)
        for part in later:  # each goes under the shortest column
            at = bottoms.index(min(bottoms))
            (bottoms[at],) = self._side_by_side([part], [lefts[at]], bottoms[at] + _GAP)
        return width, max(bottoms)

    def _side_by_side(self, parts: list[LayoutPart], lefts: list[float], top: float) -> list[float]:
        """Draws the parts with like blocks level, and returns where each part ends."""
        for left, part in zip(lefts, parts, strict=True):
            indent = _LABEL_WIDTH if len(part.title) < 25 else 0  # a long title needs that room
            middle = left + (indent + self._width_of(part)) / 2
            weight = "bold" if part.title else "normal"
            title = part.title or "The dealer's card"
            self._write(middle, top + 0.4, title, size=7.5, ha="center", weight=weight)
        bottoms = [top + 0.9] * len(parts)
        for level in range(max(len(part.blocks) for part in parts)):
            top = max(bottoms)
            for at, part in enumerate(parts):
                if level < len(part.blocks):
                    bottoms[at] = self._block(part.blocks[level], lefts[at], top) + _GAP
        return bottoms

    def _block(self, block: Block, left: float, top: float) -> float:
        bold = {"size": 7.5, "weight": "bold", "color": _FELT}
        lefts = [left + _LABEL_WIDTH + self.square_width * at for at in range(len(block.columns))]
        self._write(left, top + 0.5, block.title, **bold)
        for x, heading in zip(lefts, block.headings, strict=True):
            self._write(x + self.square_width / 2, top + 0.5, heading, ha="center", **bold)
        y = top + 1
        for line in block.lines:
            height = 1 + _INDEX_LINE * max(len(square.plays) for square in line.squares)
            self._write(left, y + height / 2, line.label.replace("-", "–"), size=7.5)
            for x, square in zip(lefts, line.squares, strict=True):
                self._square(square, Rectangle((x, y), self.square_width, height))
            y += height
        return y

    def _square(self, square: Square, box: Rectangle) -> None:
        box.set(facecolor=square.colour, edgecolor="white", linewidth=0.8)
        self.axes.add_artist(box)
        (x, y), (centre, middle) = box.get_xy(), box.get_center()
        right = x + box.get_width()
        weight = "bold" if square.changed else "normal"
        middle -= _INDEX_LINE * len(square.plays) / 2
        self._write(centre, middle, square.code, size=7.5, ha="center", weight=weight)
        for line, index in enumerate(square.indices):
            under = middle + 0.57 + _INDEX_LINE * line
            self._write(centre, under, index, size=5.6, ha="center", weight="bold")
        if square.plays:
            box.set(edgecolor=INK, linewidth=0.5, zorder=1.5)
        if square.changed:
            corner = [(right - 0.28, y + 0.03), (right - 0.02, y + 0.03), (right - 0.02, y + 0.37)]
            self.axes.add_artist(Polygon(corner, color=INK, linewidth=0, zorder=2))

    def _legend(self, top: float) -> float:
        x, y = 0.0, top
        for square, meaning in self.layout.legend:
            needs = 1.2 + len(meaning) / (_SMALL_LETTERS_A_SQUARE + 0.4)
            if x and x + needs > self.inside + _MARGIN / 2:
                x, y = 0, y + 1.05
            self._square(square, Rectangle((_MARGIN + x, y), 1, 1))
            self._write(_MARGIN + x + 1.2, y + 0.5, meaning, size=6.5)
            x += _LEGEND_COLUMN * (1 + needs // _LEGEND_COLUMN)
        return y + 1.4

    def _strip(self, strip: Strip, top: float) -> float:
        self._write(_MARGIN, top + 0.4, strip.title, size=7.5, weight="bold", color=_FELT)
        x, y = 0.0, top + 0.9
        for heading, value in strip.boxes:
            width = 0.5 + max(len(heading), 1.3 * len(value), 6) / _SMALL_LETTERS_A_SQUARE
            if x and x + width > self.inside:
                x, y = 0, y + _BOX_HEIGHT
            box = Rectangle((_MARGIN + x, y), width, _BOX_HEIGHT, fc=_PAPER, ec="white", lw=1.2)
            self.axes.add_artist(box)
            centre = _MARGIN + x + width / 2
            self._write(centre, y + 0.45, heading, size=6.5, ha="center")
            self._write(centre, y + 1.15, value, size=7.5, ha="center", weight="bold")
            x += width
        return y + _BOX_HEIGHT
