"""Whether everything on a screen can be read, in pixels and in cells."""

from itertools import combinations

from tests.vintage.playing import lines
from upcard.vintage.art import font
from upcard.vintage.card_faces import sprites
from upcard.vintage.layout import lines_of, soft_label
from upcard.vintage.screen import SOFT_KEY_HEIGHT, CardFan, SoftKeys, Text


def check_fits(screen):
    display, rows = screen.display, lines(screen)
    assert [len(row) for row in rows] == [display.columns] * display.rows
    words, places = " ".join(" ".join(rows).split()), []
    for shape in screen.shapes:
        if isinstance(shape, Text):
            face = font(shape.font)
            assert all({it, it.upper()} & face.glyphs.keys() for it in shape.text.replace("\n", ""))
            assert all(word in words for word in shape.text.split()), shape
            places += [(x, y, face.width(line), face.height) for x, y, line in lines_of(shape)]
        elif isinstance(shape, CardFan) and shape.cards:
            outlines = [sprite.outline for sprite in sprites(display, shape)]
            assert len(outlines) == len(shape.cards)
            right = max(x + width for x, _, width, _ in outlines)
            places.append((shape.x, shape.y, right - shape.x, display.card[1]))
        elif isinstance(shape, SoftKeys):
            places.append((0, display.height - SOFT_KEY_HEIGHT, display.width, SOFT_KEY_HEIGHT))
            for label, (_, width) in zip(shape.labels, display.soft_keys, strict=True):
                assert font("small").width(soft_label(label, width)) <= width - 2
    for x, y, width, height in places:
        assert 0 <= x <= x + width <= display.width, screen
        assert 0 <= y <= y + height <= display.height, screen
    for one, other in combinations(places, 2):
        assert _apart(one, other) or _apart(other, one), screen


def _apart(one, other):
    x, y, width, height = one
    return x + width < other[0] or y + height <= other[1]
