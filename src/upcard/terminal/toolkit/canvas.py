"""A grid of cells to paint on, and the places on it that answer a click.

Text is only ever text here: there is no markup, and control characters are replaced.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.segment import Segment
from rich.text import Text
from textual.geometry import Region
from textual.strip import Strip

from upcard.engine.money import DOLLAR, format_money
from upcard.terminal.toolkit.palette import NIGHT, TEXT, Colour, ColourDepth, style_of

CanvasCell = tuple[str, Colour, Colour, bool]  # character, ink, ground, bold
ClickTarget = str | Callable[[], object]  # a key to press, or something to do

_CONSOLE = Console()  # Rich wants one, to wrap text
_CHARACTER, _LOOK = itemgetter(0), itemgetter(1, 2, 3)
_MILLIONS = re.compile(r"\$(\d[\d,]{6,30}\d)(\.\d\d)?")


class Canvas:
    def __init__(self, width: int, height: int, depth: ColourDepth = "full") -> None:
        self.width, self.height, self.depth = width, height, depth
        self.area = Region(0, 0, width, height)
        self.has_colour = depth != "none"
        blank: CanvasCell = (" ", TEXT, NIGHT, False)
        self.rows = [[blank] * width for _ in range(height)]
        self.zones: list[tuple[Region, ClickTarget]] = []

    def fill(self, area: Region, ground: Colour) -> None:
        area = area.intersection(self.area)
        for y in area.line_range:
            self.rows[y][area.x : area.right] = [(" ", TEXT, ground, False)] * area.width

    def fill_row(self, y: int, ground: Colour) -> None:
        self.fill(Region(0, y, self.width, 1), ground)

    def text(
        self,
        x: int,
        y: int,
        text: str,
        ink: Colour = TEXT,
        ground: Colour | None = None,
        bold: bool = False,
    ) -> int:
        """Write text, by default on the ground that is there, and give the column after it."""
        if not 0 <= y < self.height:
            return x + cell_len(text)
        row = self.rows[y]
        for part in _cells(text):
            if 0 <= x < self.width:
                row[x] = (part, ink, ground or row[x][2], bold)
            x += 1
        return x

    def centre(
        self,
        area: Region,
        y: int,
        text: str,
        ink: Colour = TEXT,
        ground: Colour | None = None,
        bold: bool = False,
    ) -> None:
        """Write text on row `y`, in the middle of the area's columns and cut to fit them."""
        text = clip(text, area.width)
        self.text(area.x + (area.width - cell_len(text)) // 2, y, text, ink, ground, bold)

    def right(self, end: int, y: int, text: str, ink: Colour = TEXT, bold: bool = False) -> None:
        """Write text that ends just before column `end`."""
        self.text(end - cell_len(text), y, text, ink, None, bold)

    def paragraph(self, area: Region, y: int, text: str, ink: Colour = TEXT) -> int:
        """Write text wrapped to the area, from row `y` down, and give the row after it."""
        for line in wrap(text, area.width, max(area.bottom - y, 0)):
            self.text(area.x, y, line, ink)
            y += 1
        return y

    def box(self, area: Region, ink: Colour, ground: Colour | None = None) -> None:
        inside = area.width - 2
        self.text(area.x, area.y, f"╭{'─' * inside}╮", ink, ground)
        for y in range(area.y + 1, area.bottom - 1):
            self.text(area.x, y, f"│{' ' * inside}│", ink, ground)
        self.text(area.x, area.bottom - 1, f"╰{'─' * inside}╯", ink, ground)

    def dot(self, x: int, half_row: int, colour: Colour) -> None:
        """A square pixel: half a cell. The other half keeps its colour."""
        y, is_lower = divmod(half_row, 2)
        if not (0 <= x < self.width and 0 <= y < self.height):
            return
        char, ink, ground, _ = self.rows[y][x]
        upper = ink if char in ("▀", "█") else ground
        lower = ink if char in ("▄", "█") else ground
        if not self.has_colour:
            whole = char in ("█", "▀" if is_lower else "▄")
            half = "▄" if is_lower else "▀"
            self.rows[y][x] = ("█" if whole else half, colour, ground, False)
            return
        upper, lower = (upper, colour) if is_lower else (colour, lower)
        self.rows[y][x] = (" " if upper == lower else "▄", lower, upper, False)

    def sprite(
        self, x: int, half_row: int, rows: Sequence[str], colours: Mapping[str, Colour]
    ) -> None:
        """Draw a picture that has a character for each pixel. Those without a colour are clear."""
        for down, row in enumerate(rows):
            for across, pixel in enumerate(row):
                if pixel in colours:
                    self.dot(x + across, half_row + down, colours[pixel])

    def clickable(self, area: Region, target: ClickTarget) -> None:
        self.zones.append((area, target))

    def target_at(self, x: int, y: int) -> ClickTarget | None:
        return next((target for area, target in reversed(self.zones) if area.contains(x, y)), None)

    def strip(self, y: int) -> Strip:
        """A row, as Textual draws it."""
        segments = [
            Segment("".join(map(_CHARACTER, run)), style_of(*look, self.depth))
            for look, run in groupby(self.rows[y], _LOOK)
        ]
        # Half of a wide character may have been painted over.
        return Strip(segments).adjust_cell_length(self.width)


def printable(char: str) -> str:
    """The character, or a space for a control code. Persian and Indic names need joiners."""
    return char if char.isprintable() or char in "\u200c\u200d" else " "


@lru_cache(maxsize=2048)
def _cells(text: str) -> tuple[str, ...]:
    """What goes in each column. The second column of a wide character is empty."""
    cells: list[str] = []
    for char in text:
        shown = printable(char)
        if width := cell_len(shown):
            cells += [shown, ""][:width]
        elif cells:
            cells[-1] += shown
    return tuple(cells)


def clip(text: str, width: int) -> str:
    """The text cut to a width. Large amounts are shortened first, as a cut one would mislead."""
    if cell_len(text) > width:
        text = shortened(text)
    return text if cell_len(text) <= width else set_cell_size(text, max(width - 1, 0)) + "…"


def first_to_fit(width: int, *wordings: str) -> str:
    """The first of these wordings that fits the width, or else the last."""
    return next((text for text in wordings if cell_len(text) <= width), wordings[-1])


def shortened(text: str) -> str:
    """The text with its amounts of a million or more written like $1.234M."""
    return _MILLIONS.sub(_shortened, text)


def _shortened(amount: re.Match[str]) -> str:
    return format_money(int(amount[1].replace(",", "")) * DOLLAR, width=7)


@lru_cache(maxsize=512)
def wrap(text: str, width: int, most: int | None = None) -> tuple[str, ...]:
    """The text in lines of this width. If there would be over `most`, the last is cut short."""
    lines = [line.plain.rstrip() for line in Text(text).wrap(_CONSOLE, width)] if text else []
    if most is not None and len(lines) > most:
        lines = [*lines[: most - 1], clip(" ".join(lines[most - 1 :]), width)][:most]
    return tuple(lines)


def centred(area: Region, width: int, height: int) -> Region:
    """A region of this size in the middle of the area, and no larger than that."""
    width, height = min(width, area.width), min(height, area.height)
    return Region(
        area.x + (area.width - width) // 2, area.y + (area.height - height) // 2, width, height
    )
