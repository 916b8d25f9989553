"""The colours.

They are chosen to stay apart when rounded to 256. The nearest of sixteen is often unreadable, so
each names its own.
"""

from functools import cache
from typing import Any, Literal, NamedTuple

from rich.style import Style
from textual.app import App

ColourDepth = Literal["full", "sixteen", "none"]


class Colour(NamedTuple):
    rgb: str
    of_sixteen: str
    lit: bool = False  # as a background it means something: without colours, reverse video


NIGHT = Colour("#121416", "black")
PANEL = Colour("#26282b", "black")
RULE = Colour("#4a4d52", "bright_black")
TEXT = Colour("#e8e6df", "bright_white")
MUTED = Colour("#a0a3a6", "white")
GOLD = Colour("#f0c75e", "bright_yellow", lit=True)
GOOD = Colour("#7fdc8c", "bright_green")
BAD = Colour("#ff8b7d", "bright_red")
ALARM = Colour("#8f1d1d", "red", lit=True)
BUTTON = Colour("#3c4046", "blue")
COACH = Colour("#142e5c", "blue")

FELT = Colour("#0b5f2e", "green")
SHADE = Colour("#062f17", "black")
PRINT = Colour("#d8c377", "black")
FAINT = Colour("#8fc79c", "black")
RAIL = Colour("#5c2e17", "yellow")
RAIL_EDGE = Colour("#96602d", "yellow")

PAPER = Colour("#fbf9f2", "bright_white")
EDGE = Colour("#a9a69c", "bright_black")
INK = Colour("#17181c", "black")
RED = Colour("#cc1f2d", "red")
BLUE = Colour("#24499c", "blue")
SKY = Colour("#7c9ae0", "bright_blue")
SKIN = Colour("#f2c9a0", "white")
BRASS = Colour("#dba520", "yellow")

VERDICTS = {"win": GOOD, "push": TEXT, "lose": BAD}
_GROUNDS = {"night": NIGHT, "panel": PANEL, "button": BUTTON, "gold": GOLD}
_INKS = {"text": TEXT, "muted": MUTED, "rule": RULE, "ink": INK, "bad": BAD}


def depth_of(app: App[Any]) -> ColourDepth:
    if app.no_color:
        return "none"
    return "sixteen" if app.console.color_system in ("standard", "windows") else "full"


def css_variables(depth: ColourDepth) -> dict[str, str]:
    """The colours by name, for the style sheet and styled text: `$up-gold` and so on."""
    colours = {
        f"up-{name}": colour.rgb if depth == "full" else f"ansi_{colour.of_sixteen}"
        for name, colour in (_GROUNDS | _INKS | VERDICTS).items()
    }
    return colours | {"up-lit": "reverse" if depth == "none" else "none"}


@cache
def style_of(ink: Colour, ground: Colour, bold: bool, depth: ColourDepth) -> Style:
    if depth == "none":
        return Style(bold=bold, reverse=ground.lit)
    if depth == "sixteen":
        # Many such terminals show bold black as grey.
        bold = bold and ink.of_sixteen.startswith("bright")
        return Style(color=ink.of_sixteen, bgcolor=ground.of_sixteen, bold=bold)
    return Style(color=ink.rgb, bgcolor=ground.rgb, bold=bold)
