"""Chips: a stake as a stack, and the rack to bet from."""

from upcard.engine.money import DOLLAR
from upcard.terminal.draw.canvas import Canvas
from upcard.terminal.draw.palette import BLUE, BRASS, INK, PAPER, RED, Colour

STACK_WIDTH = 7

# Dollars: the clay, and its spots.
_CHIPS = {
    100_000: (Colour("#c9397d", "bright_magenta"), PAPER),
    25_000: (Colour("#17808a", "cyan"), PAPER),
    5000: (Colour("#7a4a2a", "bright_black"), PAPER),
    1000: (BRASS, INK),
    500: (Colour("#7439b3", "magenta"), PAPER),
    100: (Colour("#303136", "bright_black"), PAPER),
    25: (Colour("#3fbf5f", "bright_green"), INK),
    5: (RED, PAPER),
    1: (PAPER, BLUE),
}


def chip_colours(cents: int) -> tuple[Colour, Colour]:
    """Of the largest chip in this amount."""
    return next((pair for value, pair in _CHIPS.items() if value * DOLLAR <= cents), _CHIPS[1])


def draw_stack(canvas: Canvas, x: int, bottom: int, cents: int, most: int) -> None:
    """Chips seen from the side, a row each, the largest at the bottom."""
    chips: list[int] = []
    dollars = max(cents // DOLLAR, 1)
    for value in _CHIPS:
        count, dollars = divmod(dollars, value)
        chips += [value] * min(count, most)
    for height, value in enumerate(chips[:most]):
        clay, spot = _CHIPS[value]
        for across, part in enumerate(("c.ccc.c", "cc.c.cc")[height % 2]):
            plain = "▆" if part == "c" or canvas.has_colour else "▁"
            canvas.text(x + across, bottom - height, plain, clay if part == "c" else spot)


def draw_chip(canvas: Canvas, x: int, y: int, cents: int, label: str) -> int:
    """One chip with its value. Gives the column after it."""
    clay, spot = chip_colours(cents)
    left, right = "▐▌" if canvas.has_colour else "()"
    x = canvas.text(x, y, left, clay)
    x = canvas.text(x, y, label, spot, clay, bold=True)
    return canvas.text(x, y, right, clay)
