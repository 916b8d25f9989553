"""A Screen in its machine's own pixels."""

from functools import lru_cache

from upcard.vintage.art import Bitmap, font, picture
from upcard.vintage.card_faces import sprites
from upcard.vintage.cells import CellRow, CellRun, runs
from upcard.vintage.layout import key_at, lines_of, soft_label, zones
from upcard.vintage.raster import Raster
from upcard.vintage.screen import (
    SOFT_KEY_HEIGHT,
    Box,
    CardFan,
    Display,
    Picture,
    Screen,
    Shape,
    SoftKeys,
    Text,
)

PAPER, INK, RED = range(3)

_HALVES = " ▀▄█"


def raster_of(screen: Screen) -> Raster:
    """The screen in pixels, each of which is PAPER, INK or RED."""
    raster = Raster(screen.display.width, screen.display.height)
    for shape in screen.shapes:
        _draw(raster, screen.display, shape)
    return raster


def png(screen: Screen) -> bytes:
    display = screen.display
    return raster_of(screen).png((display.paper, display.ink, display.red))


def half_blocks(screen: Screen) -> list[CellRow]:
    """A calculator's pixels, two to a cell: 131 or 96 columns by 32 rows."""
    rows, clickable = raster_of(screen).rows, zones(screen)
    return [
        runs(
            CellRun(_HALVES[upper + 2 * lower], "plain", key_at(clickable, x, y))
            for x, (upper, lower) in enumerate(zip(rows[y], rows[y + 1], strict=True))
        )
        for y in range(0, screen.display.height, 2)
    ]


def _draw(raster: Raster, display: Display, shape: Shape) -> None:
    match shape:
        case Text():
            for x, y, line in lines_of(shape):
                _write(raster, x, y, shape.font, line, shape.inverse)
        case Box(x, y, width, height, "solid"):
            raster.fill(x, y, width, height, INK)
        case Box(x, y, width, height):
            raster.fill(x - 1, y - 1, width + 2, height + 2, PAPER)
            _outline(raster, x, y, width, height, rounded=True)
        case CardFan():
            for sprite in sprites(display, shape):
                _outline(raster, *sprite.outline, rounded=display.is_calculator)
                for x, y, bitmap, is_red in sprite.marks:
                    raster.stamp(x, y, bitmap, RED if is_red else INK)
        case Picture(name, x, y, inverse):
            raster.stamp(x, y, picture(name), PAPER if inverse else INK)
        case SoftKeys(labels):
            _soft_keys(raster, display, labels)


def _soft_keys(raster: Raster, display: Display, labels: tuple[str, ...]) -> None:
    """Draw the soft keys: dark blocks on the HP, and tabs on the TI."""
    top, are_blocks = display.height - SOFT_KEY_HEIGHT, display.name == "hp48"
    raster.fill(0, top - 1, display.width, SOFT_KEY_HEIGHT + 1, PAPER)
    for (x, width), label in zip(display.soft_keys, labels, strict=True):
        if are_blocks:
            raster.fill(x, top, width, SOFT_KEY_HEIGHT, INK)
        else:
            _outline(raster, x - 1, top - 1, width + 2, SOFT_KEY_HEIGHT + 2, rounded=True)
        if text := soft_label(label, width):
            left = x + (width - font("small").width(text)) // 2
            _write(raster, left, top + 1, "small", text, inverse=are_blocks)


def _write(raster: Raster, x: int, y: int, name: str, text: str, inverse: bool) -> None:
    raster.stamp(x, y - font(name).rise, _lettering(name, text), PAPER if inverse else INK)


def _outline(raster: Raster, x: int, y: int, width: int, height: int, rounded: bool) -> None:
    corner = 1 if rounded else 0
    raster.fill(x + corner, y, width - 2 * corner, height, INK)
    raster.fill(x, y + corner, width, height - 2 * corner, INK)
    raster.fill(x + 1, y + 1, width - 2, height - 2, PAPER)


@lru_cache(maxsize=1024)
def _lettering(name: str, text: str) -> Bitmap:
    return font(name).bitmap(text)
