"""The bodies of the three machines, around their screens."""

from collections.abc import Callable
from typing import NamedTuple

from textual.geometry import Offset, Region, Size

from upcard.terminal.toolkit.canvas import Canvas
from upcard.terminal.toolkit.palette import INK, MUTED, PAPER, RAIL, RAIL_EDGE, TEXT, Colour
from upcard.vintage import Display
from upcard.vintage.cells import CellRow
from upcard.vintage.screen import soft_key

_HP_CASE = Colour("#332d28", "black")
_HP_ORANGE = Colour("#f09a36", "bright_yellow")
_HP_BLUE = Colour("#6db3dc", "bright_cyan")
_TI_CASE = Colour("#252e50", "blue")
_TI_KEY = Colour("#9db4d8", "white", lit=True)
_TI_YELLOW = Colour("#e9d24a", "bright_yellow")
_WHITE_KEY = Colour("#e4e0d4", "white", lit=True)
_BEZEL = Colour("#0a0a0b", "bright_black")
_SILVER = Colour("#b4b6ba", "white")
_STRIPES = (
    *(Colour("#2440d0", "blue"), Colour("#d02424", "red"), Colour("#c030c0", "magenta")),
    *(Colour("#24a838", "green"), Colour("#28b8c0", "cyan"), Colour("#dcc828", "yellow")),
)
_HP_KEYS = ("MTH PRG CST VAR ▲ NXT", "' STO EVAL ◀ ▼ ▶", "SIN COS TAN √x yˣ 1/x")
_TI_KEYS = ("2nd MODE DEL ◀ ▶", "ALPHA X,T,θ STAT ▲ ▼", "MATH APPS PRGM VARS CLEAR")
_PRESSES = {"▲": "up", "▼": "down", "◀": "left", "▶": "right", "DEL": "backspace"}


class Body(NamedTuple):
    """How a machine's case is drawn, and the room that it takes round the screen."""

    draw: Callable[[Canvas, Region, Region, Display], None]
    beside: tuple[int, int]  # columns to the left and right of the screen
    least: tuple[int, int]  # rows above and below it, at the least
    most: tuple[int, int]  # rows above and below it, at the most


def least_size(display: Display, screen: Size) -> Size:
    body = _BODIES[display.name]
    return Size(screen.width + sum(body.beside), screen.height + sum(body.least))


def draw_machine(
    canvas: Canvas, area: Region, display: Display, rows: list[CellRow], owner: str
) -> Region:
    """Draw a machine with as much of its body as there is room for, and give its place."""
    body = _BODIES[display.name]
    size = Size(sum(len(run.text) for run in rows[0]), len(rows))
    width, least = least_size(display, size)
    spare = max(area.height - least, 0)
    above = min(body.least[0] + spare // 2, body.most[0])
    below = min(body.least[1] + spare - (above - body.least[0]), body.most[1])
    height = above + size.height + below
    corner = area.offset + Offset((area.width - width) // 2, max(area.height - height, 0) // 2)
    case = Region(*corner, width, height)
    screen = Region(case.x + body.beside[0], case.y + above, *size)
    body.draw(canvas, case, screen, display)
    _draw_screen(canvas, screen, display, rows)
    _name_tag(canvas, case, screen, display, owner)
    return case


def _name_tag(canvas: Canvas, case: Region, screen: Region, display: Display, owner: str) -> None:
    """Write the player's name over a calculator's screen, or at the television's foot."""
    if display.is_calculator:
        tag = Region(screen.x + 8, screen.y - 2, screen.width - 32, 1)
    else:
        tag = Region(screen.right + 3, screen.bottom - 1, case.right - screen.right - 4, 1)
    canvas.centre(tag, tag.y, owner, TEXT)


def _paper(display: Display) -> Colour:
    return Colour(display.paper, "white")


def _draw_screen(canvas: Canvas, screen: Region, display: Display, rows: list[CellRow]) -> None:
    paper, ink = _paper(display), Colour(display.ink, "black", lit=True)
    looks = {"inverse": (paper, ink), "red": (Colour(display.red, "red"), paper)}
    for y, row in enumerate(rows, screen.y):
        x = screen.x
        for text, style, key in row:
            canvas.text(x, y, text, *looks.get(style, (ink, paper)), bold=style == "bold")
            if key:
                canvas.clickable(Region(x, y, len(text), 1), key)
            x += len(text)


def _slab(canvas: Canvas, area: Region, colour: Colour) -> None:
    """Fill an area, with its corners rounded off."""
    if not canvas.has_colour:
        return
    canvas.fill(area.shrink((0, 1, 0, 1)), colour)
    for half_row in range(2 * area.y + 1, 2 * area.bottom - 1):
        canvas.dot(area.x, half_row, colour)
        canvas.dot(area.right - 1, half_row, colour)


def _glass(canvas: Canvas, screen: Region, display: Display) -> None:
    """A dark frame, and a margin of blank screen inside it."""
    frame = screen.grow((1, 2, 1, 2))
    if not canvas.has_colour:
        canvas.box(frame, TEXT)
        return
    canvas.fill(frame, _BEZEL)
    canvas.fill(screen.grow((0, 1, 0, 1)), _paper(display))
    for x in range(screen.x - 1, screen.right + 1):
        canvas.dot(x, 2 * screen.y - 1, _paper(display))
        canvas.dot(x, 2 * screen.bottom, _paper(display))


def _keypad(
    canvas: Canvas,
    case: Region,
    screen: Region,
    display: Display,
    soft: Colour,
    rows: tuple[str, ...],
) -> None:
    """The soft keys under their tabs, and below them as many rows of other keys as fit."""
    count = len(display.soft_keys)
    gap = 3 if count > 5 else 2

    def key_at(place: int, y: int) -> Region:
        left, right = screen.width * place // count, screen.width * (place + 1) // count
        return Region(screen.x + left + 1, y, right - left - gap, 1)

    for place in range(count):
        key = key_at(place, screen.bottom + 1)
        canvas.text(key.x, key.y, soft_key(place).center(key.width), INK, soft, bold=True)
        canvas.clickable(key, soft_key(place))
    for row, y in zip(rows, range(screen.bottom + 3, case.bottom - 1, 2), strict=False):
        for place, label in enumerate(row.split()):
            key = key_at(place, y)
            canvas.text(key.x, y, label.center(key.width), MUTED, _BEZEL)
            if label in _PRESSES:
                canvas.clickable(key, _PRESSES[label])


def _hp48(canvas: Canvas, case: Region, screen: Region, display: Display) -> None:
    _slab(canvas, case, _HP_CASE)
    _glass(canvas, screen, display)
    x = canvas.text(screen.x - 1, screen.y - 2, "HP", _HP_BLUE, bold=True)
    canvas.text(x, screen.y - 2, "-48", TEXT, bold=True)
    canvas.right(screen.right + 1, screen.y - 2, "B L A C K J A C K   4 8", _HP_ORANGE)
    _keypad(canvas, case, screen, display, _WHITE_KEY, _HP_KEYS)


def _ti83(canvas: Canvas, case: Region, screen: Region, display: Display) -> None:
    _slab(canvas, case, _TI_CASE)
    _glass(canvas, screen, display)
    canvas.text(screen.x - 1, screen.y - 2, "TI-83", TEXT, bold=True)
    canvas.right(screen.right + 1, screen.y - 2, "prgmBLACKJACK", _TI_YELLOW)
    _keypad(canvas, case, screen, display, _TI_KEY, _TI_KEYS)
    on = Region(case.x + 1, screen.bottom + 1, 4, 1)
    canvas.text(on.x, on.y, " ON ", TEXT, _BEZEL, bold=True)
    canvas.clickable(on, "on")


def _ts2068(canvas: Canvas, case: Region, screen: Region, display: Display) -> None:
    """A television, with the computer under it where there is room."""
    margin = min(screen.y - case.y, 2)
    television = case._replace(height=screen.height + 2 * margin)
    _slab(canvas, television, RAIL)
    tube = screen.grow((max(margin - 1, 0), 2, max(margin - 1, 0), 2))
    canvas.fill(tube, _paper(display))
    panel = Region(tube.right + 1, screen.y, case.right - tube.right - 2, screen.height)
    if not canvas.has_colour:
        canvas.box(screen.grow((1, 2, 1, 2)), TEXT)
    for y, word in enumerate(("TIMEX", "sinclair", "2068"), panel.y + 1):
        canvas.centre(panel, y, word, PAPER, bold=word != "sinclair")
    for place, stripe in enumerate(_STRIPES, panel.x + 1):
        canvas.text(place, panel.y + 4, "▄", stripe)
    for y in (panel.y + 6, panel.y + 10):
        knob = (".oooo.", "oooioo", "oooioo", "oooooo", "oooooo", ".oooo.")
        colours = {"o": _SILVER, "i": INK} if canvas.has_colour else {"o": _SILVER}
        canvas.sprite(panel.x + 1, 2 * y, knob, colours)
    for y in range(panel.y + 14, panel.bottom - 1):
        canvas.text(panel.x + 1, y, "═" * 6, RAIL_EDGE)
    computer = Region(case.x + 4, television.bottom + 1, case.width - 8, 7)
    if computer.bottom <= case.bottom:
        _slab(canvas, computer, _SILVER)
        for row, letters in enumerate(("QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM")):
            for place, letter in enumerate(letters):
                key = Region(computer.x + 6 + 2 * row + 6 * place, computer.y + 1 + 2 * row, 5, 1)
                canvas.text(key.x, key.y, letter.center(key.width), INK, PAPER._replace(lit=True))
                canvas.clickable(key, letter.lower())


_BODIES = {
    "hp48": Body(_hp48, (4, 4), (2, 2), (3, 9)),
    "ti83": Body(_ti83, (6, 6), (2, 2), (3, 9)),
    "ts2068": Body(_ts2068, (4, 12), (0, 0), (2, 10)),
}
