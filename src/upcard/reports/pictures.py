"""Saving a figure in the format that its file's name asks for."""

import io
from pathlib import Path
from typing import TYPE_CHECKING

from upcard.engine import BadInput
from upcard.engine.errors import one_of, quoted
from upcard.files import write_user_file

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def picture_format(path: Path, *others: str) -> str:
    """From the ending of the name. `others` are the endings that the caller also writes."""
    from matplotlib.backend_bases import FigureCanvasBase

    formats = sorted(FigureCanvasBase.get_supported_filetypes())
    ending = path.suffix.lower().removeprefix(".")
    if ending not in formats:
        endings = one_of(f".{ending}" for ending in (*others, *formats))
        raise BadInput(f"{quoted(path.name)} names no known format. End it in {endings}.")
    return ending


def save_figure(figure: "Figure", path: Path) -> None:
    """Draws it first, so that a failure leaves any old file as it was."""
    picture, ending = io.BytesIO(), picture_format(path)
    try:
        figure.savefig(picture, format=ending)
    except (RuntimeError, KeyError, OSError) as error:  # .pgf needs LaTeX, and .avif a codec
        cause = str(error).splitlines()[0].rstrip(".")
        raise BadInput(f"Cannot draw .{ending} here: {cause}. Try .pdf or .png.") from None
    write_user_file(path, picture.getvalue())
