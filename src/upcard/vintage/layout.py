"""Where text falls in pixels, and which key a click on a pixel means."""

from collections.abc import Iterator
from typing import NamedTuple

from upcard.vintage.art import font
from upcard.vintage.screen import SOFT_KEY_HEIGHT, Screen, SoftKeys, Text, left_edge, soft_key

_LEADING = 2
_REACH = 4  # a finger is wider than a soft key is tall


class Zone(NamedTuple):
    x: int
    y: int
    width: int
    height: int
    key: str


def lines_of(text: Text) -> Iterator[tuple[int, int, str]]:
    """The top left corner of each line, and its words."""
    face, y = font(text.font), text.y
    for paragraph in text.text.splitlines():
        for line in face.wrapped(paragraph, text.wrap) if text.wrap else [paragraph]:
            yield left_edge(text.x, face.width(line), text.align), y, line
            y += face.height + _LEADING
        y += _LEADING


def soft_label(label: str, width: int) -> str:
    """The label as it fits a soft key. B is a pixel wider than 8, unless the key is full."""
    return label if font("small").width(label) <= width - 2 else label.replace("B", "ʙ")


def zones(screen: Screen) -> list[Zone]:
    """What can be clicked. The first zone that holds a pixel counts."""
    display, found = screen.display, []
    for shape in screen.shapes:
        if isinstance(shape, SoftKeys):
            height = SOFT_KEY_HEIGHT + _REACH
            found += [
                Zone(x, display.height - height, width, height, soft_key(place))
                for place, (x, width) in enumerate(display.soft_keys)
                if shape.labels[place]
            ]
        elif isinstance(shape, Text) and shape.links:
            face, (x, y, line) = font(shape.font), next(lines_of(shape))
            for word, key in shape.links:
                before = face.width(line[: line.index(word)])
                found.append(Zone(x + before, y, face.width(word) + face.gap, face.height, key))
    if screen.any_key:
        found.append(Zone(0, 0, display.width, display.height, screen.any_key))
    return found


def key_at(clickable: list[Zone], x: int, y: int) -> str:
    """The key that a click on this pixel presses, or ""."""
    for left, top, width, height, key in clickable:
        if top <= y < top + height and left <= x < left + width:
            return key
    return ""
