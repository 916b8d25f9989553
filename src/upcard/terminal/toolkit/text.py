"""Text for Textual's widgets. It is only ever text: no markup is read, no control code sent."""

from textual.content import Content
from textual.style import Style

from upcard.terminal.toolkit.canvas import clip, printable

BOLD, QUIET, ACCENT = "bold", "$up-muted", "$up-gold"


def styled(text: str, *styles: str | Style) -> Content:
    content = Content("".join(char if char == "\n" else printable(char) for char in text))
    for style in styles:
        content = content.stylize(style)
    return content


def column(text: str, width: int, *styles: str | Style) -> Content:
    """The text, cut or padded to be exactly `width` cells wide."""
    content = styled(clip(text, width), *styles)
    return content.pad_right(width - content.cell_length)
