"""Our fonts and pictures: text files in which `#` is ink and `.` is paper."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

Bitmap = tuple[str, ...]

_SPACE = "sp"  # its name in a font file


class Font(NamedTuple):
    glyphs: dict[str, Bitmap]
    gap: int  # pixels between characters
    rise: int  # rows of each glyph that lie above its capitals, and as many below

    @property
    def height(self) -> int:
        return len(self.glyphs["♠"]) - 2 * self.rise

    def glyph(self, character: str) -> Bitmap:
        """A character's picture, or its capital's, as the small font has capitals only."""
        return self.glyphs.get(character) or self.glyphs.get(character.upper()) or self.glyphs["?"]

    def width(self, text: str) -> int:
        return max(0, sum(len(self.glyph(it)[0]) + self.gap for it in text) - self.gap)

    def bitmap(self, text: str) -> Bitmap:
        rows = zip(*map(self.glyph, text), strict=True)
        return tuple(("." * self.gap).join(row) for row in rows)

    def wrapped(self, paragraph: str, width: int) -> Iterator[str]:
        """The paragraph in lines of at most so many pixels."""
        line, *words = paragraph.split(" ")
        for word in words:
            if self.width(f"{line} {word}") > width:
                yield line
                line = word
            else:
                line = f"{line} {word}"
        yield line


@cache
def font(name: str) -> Font:
    """The font of this name. Its file is blocks of glyphs, each under a line that names them."""
    glyphs = {}
    for block in _read("fonts", name).split("\n\n")[1:]:
        names, *rows = map(str.split, block.splitlines())
        for character, *glyph in zip(names, *rows, strict=True):
            glyphs[" " if character == _SPACE else character] = tuple(glyph)
    return Font(glyphs, gap=0 if name == "timex" else 1, rise=1 if name == "small" else 0)


@cache
def picture(name: str) -> Bitmap:
    return tuple(_read("pictures", name).split())


def _read(folder: str, name: str) -> str:
    return (files("upcard.vintage") / folder / f"{name}.txt").read_text("utf-8")
