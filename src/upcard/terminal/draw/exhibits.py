"""What the counting drills put on the felt."""

from collections.abc import Sequence

from textual.geometry import Region

from upcard.engine import DECK, Card
from upcard.game.view.model import Tray
from upcard.terminal.draw.canvas import Canvas, centred
from upcard.terminal.draw.cards import LARGE, NORMAL, draw_card
from upcard.terminal.draw.fan import draw_fan
from upcard.terminal.draw.palette import FAINT
from upcard.terminal.draw.shoe import draw_pile, draw_tray


def draw_one_card(canvas: Canvas, area: Region, card: Card | None, turn: int = 0) -> None:
    """It moves a little from one turn to the next, so that two alike are seen as two."""
    place = centred(area, *LARGE)
    draw_card(canvas, place.x + (0, 2, 0, -2)[turn % 4], place.y, card, LARGE)


def draw_run(canvas: Canvas, area: Region, cards: Sequence[Card]) -> None:
    draw_fan(canvas, centred(area, area.width - 4, NORMAL.height), cards, NORMAL)


def draw_discards(canvas: Canvas, area: Region, tray: Tray) -> None:
    """In a tray as tall as the whole shoe, beside one deck to measure it by."""
    place = centred(area, 22, 24)
    walls = place.shrink((0, 0, 1, 0))
    draw_tray(canvas, walls, tray.discarded / tray.size)
    canvas.centre(place, place.bottom - 1, "The discards", FAINT)
    canvas.text(place.right, place.y, "▔ the whole shoe", FAINT)
    deck = Region(place.x - 20, place.y, 14, walls.height - 1)
    draw_pile(canvas, deck, len(DECK) / tray.size)
    canvas.text(deck.x, deck.bottom, "▔" * deck.width, FAINT)
    canvas.centre(deck, place.bottom - 1, "One deck", FAINT)
