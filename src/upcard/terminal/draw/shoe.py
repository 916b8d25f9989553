"""The shoe, the discard tray and the shuffle."""

from math import ceil

from textual.geometry import Region

from upcard.game.view.model import Tray
from upcard.terminal.draw.cards import CardSize, draw_card
from upcard.terminal.toolkit.canvas import Canvas
from upcard.terminal.toolkit.palette import EDGE, FAINT, GOLD, PAPER

SHOE_WIDTH = 14
EIGHTHS = " ▁▂▃▄▅▆▇█"


def draw_shoe(canvas: Canvas, area: Region, tray: Tray | None) -> None:
    """The cards on edge, dealt from the left, with the cut card in gold."""
    box = Region(area.x, area.y, area.width, area.height - 1)
    canvas.box(box, FAINT)
    slots = box.shrink((1, 1, 1, 1))
    filled = ceil(slots.width * tray.remaining) if tray else slots.width
    for y in slots.line_range:
        canvas.text(slots.x, y, "║" * filled, EDGE, PAPER if canvas.has_colour else None)
        if tray and tray.cut_at:
            canvas.text(slots.x + min(int(slots.width * tray.cut_at), filled - 1), y, "█", GOLD)
    said = tray.left_text if tray else "Endless shoe"
    canvas.centre(area, box.bottom, said, GOLD if tray and tray.shuffle_next else FAINT)


def draw_tray(canvas: Canvas, area: Region, share: float) -> None:
    """An open box, filled to this share of its height."""
    inside = area.shrink((0, 1, 1, 1))
    for y in inside.line_range:
        canvas.text(area.x, y, f"▕{' ' * inside.width}▏", FAINT)
    canvas.text(inside.x, inside.bottom, "▔" * inside.width, FAINT)
    draw_pile(canvas, inside, share)


def draw_pile(canvas: Canvas, area: Region, share: float) -> None:
    eighths = ceil(share * area.height * 8)
    for level in range(ceil(eighths / 8)):
        y, block = area.bottom - 1 - level, EIGHTHS[min(eighths - 8 * level, 8)]
        if block == "█" and canvas.has_colour:
            canvas.text(area.x, y, "═" * area.width, EDGE, PAPER)
        else:
            canvas.text(area.x, y, block * area.width, PAPER)


def draw_shuffle(canvas: Canvas, area: Region, size: CardSize, progress: float) -> None:
    """Two halves of the pack part and come together, twice."""
    apart = round((size.width + 2) * (1 - abs(progress * 4 % 2 - 1)))
    middle = area.x + (area.width - size.width) // 2
    for layer in (3, 2, 1):
        for side in (-1, 1):
            draw_card(canvas, middle + side * (apart * layer // 3), area.y, None, size)
