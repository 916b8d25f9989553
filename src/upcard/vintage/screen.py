"""What a machine shows: a few kinds of shape, placed in pixels from the top left."""

from typing import Literal

from msgspec import Struct

from upcard.engine import Card

FontName = Literal["small", "large", "timex"]
Align = Literal["left", "centre", "right"]


class Display(Struct, frozen=True):
    name: str
    width: int
    height: int
    columns: int  # its size in character cells
    rows: int
    cell: tuple[int, int]  # the pixels that one cell stands for
    card: tuple[int, int]  # a card's size
    paper: str
    ink: str
    red: str
    soft_keys: tuple[tuple[int, int], ...] = ()  # the left edge and width of each

    @property
    def is_calculator(self) -> bool:
        return bool(self.soft_keys)


SOFT_KEY_HEIGHT = 7

HP48_DISPLAY = Display(
    name="hp48",
    width=131,
    height=64,
    columns=66,
    rows=16,
    cell=(2, 4),
    card=(17, 21),
    paper="#aebb9b",
    ink="#1b2530",
    red="#1b2530",
    soft_keys=tuple((22 * place, 21) for place in range(6)),
)
TI83_DISPLAY = Display(
    name="ti83",
    width=96,
    height=64,
    columns=48,
    rows=16,
    cell=(2, 4),
    card=(15, 19),
    paper="#b7c4ae",
    ink="#1f2621",
    red="#1f2621",
    soft_keys=((0, 17), (18, 22), (41, 17), (59, 17), (77, 19)),
)
TS2068_DISPLAY = Display(
    name="ts2068",
    width=256,
    height=192,
    columns=64,
    rows=20,
    cell=(4, 8),
    card=(41, 57),
    paper="#d7d7d7",
    ink="#000000",
    red="#d70000",
)


class Text(Struct, frozen=True):
    x: int  # of its left edge, middle or right edge
    y: int
    text: str
    font: FontName = "small"
    align: Align = "left"
    inverse: bool = False
    wrap: int = 0  # the width to break lines at; a newline then starts a paragraph
    links: tuple[tuple[str, str], ...] = ()  # words that can be clicked, and their keys


class Box(Struct, frozen=True):
    """A rectangle that hides what is behind it."""

    x: int
    y: int
    width: int
    height: int
    style: Literal["framed", "solid"] = "framed"


class CardFan(Struct, frozen=True):
    """A hand, overlapped as far as it must be to fit `width`."""

    x: int
    y: int
    width: int
    cards: tuple[Card | None, ...]  # None is face down
    pitch: int  # from one card to the next, when there is room


class Picture(Struct, frozen=True):
    name: str
    x: int = 0
    y: int = 0
    inverse: bool = False


class SoftKeys(Struct, frozen=True):
    labels: tuple[str, ...]  # from F1 on; "" is a blank one


Shape = Text | Box | CardFan | Picture | SoftKeys


class LegendKey(Struct, frozen=True):
    """A line of the legend. Pressing `key` or `soft` does the same."""

    key: str  # an ordinary key: a character, "enter" or "backspace"
    label: str
    soft: str = ""  # the machine's own key: "F1" to "F6", or "on"


class Screen(Struct, frozen=True):
    display: Display
    shapes: tuple[Shape, ...]
    spoken: str = ""  # for screen readers
    legend: tuple[LegendKey, ...] = ()
    any_key: str = ""  # where any key goes on: what a click anywhere sends
    # These only change the bet or turn a page of text, so they may repeat and be typed ahead.
    harmless_keys: tuple[str, ...] = ()


def soft_key(place: int) -> str:
    return f"F{place + 1}"


def left_edge(x: int, width: int, align: Align) -> int:
    return x - {"left": 0, "centre": width // 2, "right": width - 1}[align]


def fan(count: int, room: int, card_width: int, pitch: int) -> list[int]:
    """How far along each card of a hand lies."""
    if count > 1:
        pitch = min(pitch, (room - card_width) // (count - 1))
    return [place * pitch for place in range(count)]
