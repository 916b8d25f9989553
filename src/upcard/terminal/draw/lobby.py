"""The lobby's masthead, and what it says of the table that is marked."""

from rich.cells import cell_len
from textual.geometry import Region

from upcard.engine import Card
from upcard.game.records import Listing, Statistics
from upcard.terminal.draw.cards import NORMAL, SLIM, draw_card
from upcard.terminal.draw.plot import draw_bankroll
from upcard.terminal.toolkit.canvas import Canvas, clip, wrap
from upcard.terminal.toolkit.keys import button_width, draw_button
from upcard.terminal.toolkit.palette import BAD, FAINT, FELT, GOLD, MUTED, NIGHT, TEXT

_LOGO = (
    "oo..oo.ooooo...oooo...oooo..ooooo..ooooo.",
    "oo..oo.oo..oo.oo..oo.oo..oo.oo..oo.oo..oo",
    "oo..oo.oo..oo.oo.....oo..oo.oo..oo.oo..oo",
    "oo..oo.ooooo..oo.....oooooo.ooooo..oo..oo",
    "oo..oo.oo.....oo..oo.oo..oo.oo..oo.oo..oo",
    ".oooo..oo......oooo..oo..oo.oo..oo.ooooo.",
)
_LESSON = ("l", "New? First lesson")


def draw_masthead(canvas: Canvas, area: Region, name: str, *, offers_lesson: bool) -> None:
    canvas.fill(Region(0, 0, canvas.width, area.height), FELT)
    size = NORMAL if area.height > NORMAL.height else SLIM
    y = (area.height - size.height) // 2
    x, middle, end = area.x + 1, area.height // 2, area.right - 1
    draw_card(canvas, x, y, Card("J", "♥"), size, covered=True)
    across, down = (3, 1) if size == SLIM else (4, 0)
    draw_card(canvas, x + across, y + down, Card("A", "♠"), size)
    x += across + size.width + 3
    canvas.sprite(x, 2 * middle - 2, _LOGO, {"o": GOLD})
    if offers_lesson:
        draw_button(canvas, end - button_width(*_LESSON), middle - 1, *_LESSON)
    else:
        canvas.right(end, middle - 1, "Play-money blackjack", FAINT)
    room = end - x - len(_LOGO[0]) - 2
    name = clip(name, room - len("Playing as "))
    canvas.right(end - cell_len(name), middle + 1, "Playing as ", FAINT)
    canvas.right(end, middle + 1, name, TEXT, bold=True)
    canvas.clickable(Region(end - room, middle + 1, room, 1), "p")


def draw_unusable(canvas: Canvas, area: Region, problem: str) -> None:
    canvas.text(area.x, area.y, "This table cannot be used", BAD, bold=True)
    canvas.paragraph(area, area.y + 2, problem)


def draw_about(canvas: Canvas, area: Region, table: Listing, bankroll: Statistics | None) -> None:
    """The rules come first: the blurb and the plot give way to them."""
    played = f"{table.played:,} played" if table.played else ""
    note = "a round is waiting" if table.in_round else played
    canvas.right(area.right, area.y, note, MUTED)
    canvas.text(area.x, area.y, clip(table.title, area.width - len(note) - 1), GOLD, bold=True)
    y = canvas.paragraph(area, area.y + 1, table.blurb, MUTED)
    if table.shorthand:
        y = canvas.paragraph(area, y, table.shorthand, MUTED)
    y += 1
    listed = area.shrink((0, 0, 0, 2))
    rules = " ".join(table.rules)
    top = area.bottom - len(wrap(rules, area.width))
    if top <= area.y:
        canvas.paragraph(area.shrink((0, 0, 1, 0)), y, rules)
        draw_button(canvas, area.x, area.bottom - 1, "r", "All the rules")
        return
    if y + sum(len(wrap(rule, listed.width)) for rule in table.rules) > area.bottom:
        y = min(y, top) if top >= y - 1 else area.y + 1
        canvas.fill(area.shrink((y - area.y, 0, 0, 0)), NIGHT)
        canvas.paragraph(area, y, rules)
        return
    for rule in table.rules:
        canvas.text(area.x, y, "♦", GOLD)
        y = canvas.paragraph(listed, y, rule)
    below = Region(area.x, y + 1, area.width, min(area.bottom - y - 1, 16))
    if bankroll and below.height >= 6:
        draw_bankroll(canvas, below, bankroll, has_money=bool(table.cash))
