"""A grid of pixels to draw on, in plain Python: the browser game has no imaging library."""

import re
import struct
import zlib
from collections.abc import Sequence
from functools import lru_cache

from upcard.vintage.art import Bitmap

_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS_A_PIXEL, _WITH_PALETTE = 8, 3


class Raster:
    """Each pixel is a place in a palette. What is drawn past an edge is left out."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.rows = [bytearray(width) for _ in range(height)]

    def fill(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        left, right = max(x, 0), min(x + width, self.width)
        if left < right:
            line = bytes([colour]) * (right - left)
            for row in self.rows[max(y, 0) : max(y + height, 0)]:
                row[left:right] = line

    def stamp(self, x: int, y: int, bitmap: Bitmap, colour: int) -> None:
        """Draw a bitmap's ink, and leave what is under its paper."""
        line, rows = bytes([colour]) * self.width, self.rows
        if x < 0 or x + len(bitmap[0]) > self.width:
            bitmap = tuple(row[max(-x, 0) : max(self.width - x, 0)] for row in bitmap)
            x = max(x, 0)
        for down, start, end in _strokes(bitmap):
            if 0 <= y + down < self.height:
                rows[y + down][x + start : x + end] = line[start:end]

    def png(self, palette: Sequence[str]) -> bytes:
        """The raster as a PNG file. The palette's colours are written like `#aebb9b`."""
        header = struct.pack(">IIBB3x", self.width, self.height, _BITS_A_PIXEL, _WITH_PALETTE)
        chunks = {
            b"IHDR": header,
            b"PLTE": bytes.fromhex("".join(palette).replace("#", "")),
            # The byte before each row says that it is not filtered.
            b"IDAT": zlib.compress(b"\0" + b"\0".join(self.rows), 1),
            b"IEND": b"",
        }
        return _PNG_SIGNATURE + b"".join(
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
            for kind, data in chunks.items()
        )


@lru_cache(maxsize=256)
def _strokes(bitmap: Bitmap) -> list[tuple[int, int, int]]:
    """Each run of ink: its row, and where it starts and ends."""
    return [(y, *ink.span()) for y, row in enumerate(bitmap) for ink in re.finditer("#+", row)]
