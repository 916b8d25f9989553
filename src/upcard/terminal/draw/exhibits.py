"""What the drills put on the felt: cards, the discard tray, and the pictures of the lesson at
a real table. In those, the player sits at the right.
"""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from upcard.engine import Card, parse_cards
from upcard.game.view.model import Tray
from upcard.terminal.draw.cards import LARGE, NORMAL
from upcard.terminal.draw.hands import draw_fan
from upcard.terminal.draw.shoe import draw_pile, draw_tray
from upcard.terminal.toolkit.canvas import Canvas, centred
from upcard.terminal.toolkit.palette import (
    FAINT,
    GOLD,
    INK,
    PAPER,
    PRINT,
    RED,
    SKIN,
    TEXT,
    Colour,
)

_IN_A_ROW = 22  # cards
_PICTURE_WIDTH, _PICTURE_HEIGHT = 64, 11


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


class _Art(NamedTuple):
    """Lines of characters. Each line covers what is under it, from its first mark to its last."""

    x: int
    y: int
    lines: str
    ink: Colour
    ground: Colour | None = None

    def draw(self, canvas: Canvas, area: Region) -> None:
        for y, line in enumerate(self.lines.strip("\n").splitlines(), area.y + self.y):
            x = area.x + self.x + len(line) - len(line.lstrip())
            canvas.text(x, y, line.strip(), self.ink, self.ground, bold=self.ground is None)


class _Cards(NamedTuple):
    x: int
    y: int
    cards: str  # with none, two lie face down

    def draw(self, canvas: Canvas, area: Region) -> None:
        cards = parse_cards(self.cards) or (None, None)
        place = Region(area.x + self.x, area.y + self.y, NORMAL.width + 5, NORMAL.height)
        draw_fan(canvas, place, cards, NORMAL)


_POINTING = """
           ╭────╮
╭──────────┴─╮  ╰───╮
╰─────────╮  ╵      ╰────
        ╭─┴──
        ╰╮───
         ╰╮──       ╭────
          ╰─────────╯
"""
_TWO_FINGERS = """
╭─╮
╰╮╰──╮     ╭────╮
 ╰──╮╰─────┴─╮  ╰───╮
    ╰───╮    ╵      ╰────
    ╭───╯
 ╭──╯╭────╮──
╭╯╭──╯   ╰╮──       ╭────
╰─╯       ╰─────────╯
"""
_FLAT = """
          ╭─────╮
          ╰───╮ ╰───╮
  ╭───────────╯     ╰────
╭─┴─────────
╰╮──────────
 ╰─╮────────        ╭────
   ╰────────────────╯
"""
_PINCHING = """
    ╭────────╮
╭───┴─────╮  ╰──╮
╰──────╮  ╵     ╰────
     ╭─┴──
     ╰╮───
      ╰╮──      ╭────
       ╰────────╯
"""
_CIRCLE = """
  ╭───────╮
╭─╯       ╰─╮
│           │
╰─╮       ╭─╯
  ╰───────╯
"""
_STACK = """
╭───╮
│ $ │
╰───╯
"""
_NOTES = """
┌───────────────┐
│ 100  ($)  100 │
└┬──────────────┴┐
 │ 100  ($)  100 │
 └───────────────┘
"""
_SIGN = """
┌──────────────────────┐
│     $25 - $2,000     │
│  Blackjack pays 6:5  │
└──────────────────────┘
"""


def _felt(x: int, heading: str, pays: str) -> _Art:
    rows = (heading, "", f"BLACKJACK PAYS {pays}", "Dealer hits soft 17", "INSURANCE PAYS 2 TO 1")
    sides = "\n".join(f"│{row:^27}│" for row in rows)
    return _Art(x, 1, f"┌{'─' * 27}┐\n{sides}\n╰─╮{' ' * 23}╭─╯\n  ╰{'─' * 23}╯", PRINT)


def _hand(x: int, y: int, shape: str) -> _Art:
    return _Art(x, y, shape, SKIN)


def _motion(x: int, y: int, marks: str) -> _Art:
    return _Art(x, y, marks, GOLD)


_SPOT = _Art(17, 3, _CIRCLE, FAINT)
_BET = (_SPOT, _Art(21, 4, _STACK, PAPER, RED))
_TWO_BETS = (*_BET, _Art(21, 8, _STACK, PAPER, RED))

PICTURES: dict[str, tuple[_Art | _Cards, ...]] = {
    "two-felts": (_felt(1, "TABLE A", "6 TO 5"), _felt(34, "TABLE B", "3 TO 2")),
    "sign": (
        _Art(4, 2, "INSURANCE PAYS 2 TO 1\n╰───────────────────╯", PRINT),
        _Art(8, 5, _CIRCLE, FAINT),
        _Art(36, 3, _SIGN, INK, PAPER),
    ),
    "circle": (_SPOT._replace(x=25),),
    "cash": (_SPOT._replace(x=14), _Art(33, 3, _NOTES, INK, PAPER)),
    "face-up": (_Cards(2, 2, "Ks 9h"), *_BET),
    "tap": (
        _Cards(2, 2, "7c 5h"),
        *_BET,
        _hand(38, 2, _POINTING),
        _motion(32, 2, "  ╲\n── ●\n  ╱"),
    ),
    "wave": (
        _Cards(2, 2, "Ks 9h"),
        *_BET,
        _hand(38, 2, _FLAT),
        _motion(34, 1, "▲\n" + "┊\n" * 7 + "▼"),
    ),
    "one-finger": (_Cards(2, 2, "6d 5s"), *_TWO_BETS, _hand(36, 2, _POINTING)),
    "two-fingers": (_Cards(2, 2, "8d 8s"), *_TWO_BETS, _hand(36, 1, _TWO_FINGERS)),
    "line": (
        _Cards(2, 2, "Kd 6s"),
        *_BET,
        _hand(36, 2, _POINTING),
        _motion(34, 1, "┃\n" * 8 + "▼"),
    ),
    "holding": (
        *(it._replace(x=it.x - 12) for it in _BET),
        _Cards(26, 2, "7c 5h"),
        _hand(39, 2, _PINCHING),
    ),
    "scrape": (
        *(it._replace(x=it.x - 12) for it in _BET),
        _Cards(26, 1, "7c 5h"),
        _hand(39, 1, _PINCHING),
        _motion(26, 9, "┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄▶ you"),
    ),
    "tuck": (
        _SPOT,
        _Cards(24, 2, ""),
        _BET[1],
        _hand(38, 2, _PINCHING),
        _motion(30, 10, "◀┄┄┄┄┄┄┄┄┄┄┄┄"),
    ),
    "turn-over": (_Cards(2, 2, "6d 5s"), *_TWO_BETS),
    "blackjack": (
        _Art(12, 1, "Dealer", TEXT),
        _Cards(8, 2, "Ad"),
        _Art(41, 1, "You", TEXT),
        _Cards(36, 2, "As Kh"),
    ),
}


def draw_picture(canvas: Canvas, area: Region, name: str) -> None:
    place = centred(area, _PICTURE_WIDTH, _PICTURE_HEIGHT)
    for piece in PICTURES[name]:
        piece.draw(canvas, place)
