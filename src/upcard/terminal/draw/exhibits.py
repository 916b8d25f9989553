"""What the counting drills put on the felt."""

from collections.abc import Sequence

from textual.geometry import Region

from upcard.engine import Card
from upcard.game.view.model import Tray
from upcard.terminal.draw.cards import LARGE, NORMAL
from upcard.terminal.draw.hands import draw_fan
from upcard.terminal.draw.shoe import draw_pile, draw_tray
from upcard.terminal.toolkit.canvas import Canvas, centred
from upcard.terminal.toolkit.palette import FAINT

_IN_A_ROW = 22  # cards


def draw_cards(canvas: Canvas, area: Region, cards: Sequence[Card | None], turn: int = 0) -> None:
    """Draw flashed cards. They move a little each turn, so that two alike are seen as two."""
    place = centred(area, len(cards) * (LARGE.width + 1), LARGE.height)
    draw_fan(canvas, place.translate(((0, 2, 0, -2)[turn % 4], 0)), cards, LARGE)


def draw_run(canvas: Canvas, area: Region, cards: Sequence[Card]) -> None:
    """Draw a run of cards, in tiers if it is long."""
    height = NORMAL.height if len(cards) < _IN_A_ROW else min(area.height, 10)
    draw_fan(canvas, centred(area, area.width - 4, height), cards, NORMAL)


def draw_discards(canvas: Canvas, area: Region, tray: Tray) -> None:
    """Draw the discards in a tray as tall as the whole shoe, beside one deck for scale."""
    place = centred(area, 22, 24)
    walls = place.shrink((0, 0, 1, 0))
    draw_tray(canvas, walls, tray.dealt)
    canvas.centre(place, place.bottom - 1, "The discards", FAINT)
    canvas.text(place.right, place.y, "▔ the whole shoe", FAINT)
    deck = Region(place.x - 20, place.y, 14, walls.height - 1)
    draw_pile(canvas, deck, tray.one_deck)
    canvas.text(deck.x, deck.bottom, "▔" * deck.width, FAINT)
    canvas.centre(deck, place.bottom - 1, "One deck", FAINT)
