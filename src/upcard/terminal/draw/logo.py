"""The name, in large letters."""

from upcard.terminal.draw.canvas import Canvas
from upcard.terminal.draw.palette import GOLD

_LETTERS = (
    "oo..oo.ooooo...oooo...oooo..ooooo..ooooo.",
    "oo..oo.oo..oo.oo..oo.oo..oo.oo..oo.oo..oo",
    "oo..oo.oo..oo.oo.....oo..oo.oo..oo.oo..oo",
    "oo..oo.ooooo..oo.....oooooo.ooooo..oo..oo",
    "oo..oo.oo.....oo..oo.oo..oo.oo..oo.oo..oo",
    ".oooo..oo......oooo..oo..oo.oo..oo.ooooo.",
)
LOGO_WIDTH = len(_LETTERS[0])


def draw_logo(canvas: Canvas, x: int, y: int) -> None:
    """Three rows tall."""
    canvas.sprite(x, 2 * y, _LETTERS, {"o": GOLD})
