"""A Screen in its machine's own pixels."""

from functools import lru_cache
from io import BytesIO

from PIL import Image, ImageColor

from upcard.vintage.art import Bitmap, font, picture
from upcard.vintage.card_faces import sprites
from upcard.vintage.cells import Row, Run, runs
from upcard.vintage.layout import key_at, lines_of, zones
from upcard.vintage.screen import (
    SOFT_KEY_HEIGHT,
    Box,
    Cards,
    Display,
    Picture,
    Screen,
    Shape,
    SoftKeys,
    Text,
)

PAPER, INK, RED = range(3)

_HALVES = " ▀▄█"
_MASK = bytes.maketrans(b".#", b"\x00\xff")


def image(screen: Screen) -> Image.Image:
    """A palette image whose pixels are PAPER, INK or RED."""
    display = screen.display
    canvas = Image.new("P", (display.width, display.height), PAPER)
    colours = (display.paper, display.ink, display.red)
    canvas.putpalette([part for colour in colours for part in ImageColor.getrgb(colour)])
    for shape in screen.shapes:
        _draw(canvas, display, shape)
    return canvas


def png(screen: Screen) -> bytes:
    file = BytesIO()
    image(screen).save(file, "PNG", compress_level=1)
    return file.getvalue()


def half_blocks(screen: Screen) -> list[Row]:
    """A calculator's pixels, two to a cell: 131 or 96 columns by 32 rows."""
    width, data = screen.display.width, image(screen).tobytes()
    clickable = zones(screen)
    return [
        runs(
            Run(_HALVES[data[at] + 2 * data[at + width]], "plain", key_at(clickable, x, y))
            for x, at in enumerate(range(y * width, (y + 1) * width))
        )
        for y in range(0, screen.display.height, 2)
    ]


def _draw(canvas: Image.Image, display: Display, shape: Shape) -> None:
    match shape:
        case Text():
            for x, y, line in lines_of(shape):
                _write(canvas, x, y, shape.font, line, shape.inverse)
        case Box(x, y, width, height, "solid"):
            _fill(canvas, x, y, width, height, INK)
        case Box(x, y, width, height):
            _fill(canvas, x - 1, y - 1, width + 2, height + 2, PAPER)
            _outline(canvas, x, y, width, height, rounded=True)
        case Cards():
            for sprite in sprites(display, shape):
                _outline(canvas, *sprite.outline, rounded=display.is_calculator)
                for x, y, bitmap, is_red in sprite.marks:
                    _stamp(canvas, x, y, bitmap, RED if is_red else INK)
        case Picture(name, x, y, inverse):
            _stamp(canvas, x, y, picture(name), PAPER if inverse else INK)
        case SoftKeys(labels):
            _soft_keys(canvas, display, labels)


def _soft_keys(canvas: Image.Image, display: Display, labels: tuple[str, ...]) -> None:
    """The HP's are dark blocks; the TI's are tabs."""
    top, are_blocks = display.height - SOFT_KEY_HEIGHT, display.name == "hp48"
    _fill(canvas, 0, top - 1, display.width, SOFT_KEY_HEIGHT + 1, PAPER)
    for (x, width), label in zip(display.soft_keys, labels, strict=True):
        if are_blocks:
            _fill(canvas, x, top, width, SOFT_KEY_HEIGHT, INK)
        else:
            _outline(canvas, x - 1, top - 1, width + 2, SOFT_KEY_HEIGHT + 2, rounded=True)
        if label:
            left = x + (width - font("small").width(label)) // 2
            _write(canvas, left, top + 1, "small", label, inverse=are_blocks)


def _write(canvas: Image.Image, x: int, y: int, name: str, text: str, inverse: bool) -> None:
    _stamp(canvas, x, y - font(name).rise, _lettering(name, text), PAPER if inverse else INK)


def _outline(canvas: Image.Image, x: int, y: int, width: int, height: int, rounded: bool) -> None:
    _fill(canvas, x + rounded, y, width - 2 * rounded, height, INK)
    _fill(canvas, x, y + rounded, width, height - 2 * rounded, INK)
    _fill(canvas, x + 1, y + 1, width - 2, height - 2, PAPER)


def _fill(canvas: Image.Image, x: int, y: int, width: int, height: int, colour: int) -> None:
    canvas.paste(colour, (x, y, x + width, y + height))


def _stamp(canvas: Image.Image, x: int, y: int, bitmap: Bitmap, colour: int) -> None:
    canvas.paste(colour, (x, y), _mask(bitmap))


@lru_cache(maxsize=1024)
def _lettering(name: str, text: str) -> Bitmap:
    return font(name).bitmap(text)


@lru_cache(maxsize=1024)
def _mask(bitmap: Bitmap) -> Image.Image:
    data = "".join(bitmap).encode().translate(_MASK)
    return Image.frombytes("L", (len(bitmap[0]), len(bitmap)), data)
