"""What figures share: colours, titles, and saving in the format that a file's name asks for."""

import io
import logging
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from upcard.engine import BadInput
from upcard.engine.errors import one_of, quoted
from upcard.system.files import write_user_file

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

GREEN, RED, BLUE, GOLD, GREY = "#1f7a4d", "#c0453a", "#2f5f98", "#c98a12", "#5b636a"


def put_title(axes: "Axes", text: str) -> None:
    axes.set_title(text, loc="left", size=11, weight="bold", parse_math=False)


def picture_format(path: Path, *others: str) -> str:
    """The format that the name ends in. A refusal also lists the caller's `others`."""
    from matplotlib.backend_bases import FigureCanvasBase

    formats = sorted(FigureCanvasBase.get_supported_filetypes())
    ending = path.suffix.lower().removeprefix(".")
    if ending not in formats:
        endings = one_of(f".{ending}" for ending in (*others, *formats))
        raise BadInput(f"{quoted(path.name)} names no known format. End it in {endings}.")
    return ending


def save_figure(figure: "Figure", path: Path) -> None:
    """Saves the figure. It is drawn first, so that a failure leaves any old file as it was."""
    write_user_file(path, figure_bytes(figure, picture_format(path)))


def figure_bytes(figure: "Figure", ending: str) -> bytes:
    find_fonts(figure)
    picture = io.BytesIO()
    try:
        figure.savefig(picture, format=ending)
    except (RuntimeError, KeyError, OSError) as error:  # .pgf needs LaTeX, and .avif a codec
        cause = str(error).splitlines()[0].rstrip(".")
        raise BadInput(f"Cannot draw .{ending} here: {cause}. Try .pdf or .png.") from None
    return picture.getvalue()


def find_fonts(figure: "Figure") -> None:
    """Gives a font to text that Matplotlib's own cannot show, such as Chinese."""
    from matplotlib.text import Text

    for text in figure.findobj(Text):
        letters = {letter for letter in text.get_text() if not letter.isascii()}
        if others := sorted({font for letter in letters if (font := _font_with(letter))}):
            text.set_fontfamily(["sans-serif", *others])
            logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)  # it may lack bold


@cache
def _font_with(letter: str) -> str:
    """An installed family that has the letter, or "" if the usual one has it or none does."""
    from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font

    if get_font(findfont(FontProperties())).get_char_index(ord(letter)):
        return ""
    for font in sorted(fontManager.ttflist, key=lambda font: ("Sans" not in font.name, font.name)):
        with suppress(OSError, RuntimeError):  # it was removed after Matplotlib listed it
            if "Last Resort" not in font.name and get_font(font.fname).get_char_index(ord(letter)):
                return font.name
    return ""
