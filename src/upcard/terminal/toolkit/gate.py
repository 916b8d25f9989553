"""The one gate that every key and click passes, so that none acts on something unseen.

The app first sets aside the repeats of a held key, and the later clicks of a double click. Each
page then has a `Gate`, which is shut from the moment something new is shown until it can be seen.
"""

from collections.abc import Callable
from functools import partial
from math import inf
from time import monotonic
from typing import Literal

from upcard.game.view.pacing import GLANCE

REPEAT_GAP = 0.11  # a key held down comes again sooner than this, and a finger does not
_FIRST_REPEAT = (0.2, 1.05)  # how long systems wait before a held key starts to repeat
_CLICK_RUN = 0.5  # between the clicks of a double or triple click

# Unsure: a second press, or the first repeat of a held key. Only what follows can tell.
Keystroke = Literal["press", "unsure", "repeat"]


def now() -> float:
    return monotonic()


class Gate:
    """It starts shut, as nothing has been drawn yet."""

    def __init__(self) -> None:
        self._opens_at = inf
        self._times_shut = 0

    def allows(self, pressed_at: float) -> bool:
        return pressed_at >= self._opens_at

    def shut(self) -> Callable[[], None]:
        """Shut it, and give what to call once what is new has been drawn."""
        self._opens_at = inf
        self._times_shut += 1
        return partial(self._drawn, self._times_shut)

    def _drawn(self, time_shut: int) -> None:
        if time_shut == self._times_shut:  # or something newer is still to be drawn
            self._opens_at = now() + GLANCE


class HeldKeys:
    """A terminal does not say when a key is let go, so a held one is known by its timing."""

    def __init__(self) -> None:
        self._key, self._time = "", -inf
        self._page: object = None
        self._last: Keystroke = "press"
        self._may_repeat = False

    def classify(self, key: str, page: object, *, may_repeat: bool) -> Keystroke:
        """A key that may repeat, such as an arrow or a digit, is a press every time."""
        gap = now() - self._time if key == self._key else inf
        if may_repeat and self._may_repeat:
            stroke: Keystroke = "press"
        elif gap < REPEAT_GAP and (self._last != "press" or page is self._page):
            stroke = "repeat"
        elif _FIRST_REPEAT[0] <= gap <= _FIRST_REPEAT[1]:
            stroke = "unsure"
        else:
            stroke = "press"
        self._may_repeat = may_repeat and stroke == "press"
        self._key, self._time, self._page, self._last = key, now(), page, stroke
        return stroke


class ClickRuns:
    """The later clicks of a double or triple click count only on what the first one hit."""

    def __init__(self) -> None:
        self._place, self._time, self._target = (-1, -1), -inf, ""

    def allows(self, place: tuple[int, int], target: str) -> bool:
        if place != self._place or now() - self._time > _CLICK_RUN:
            self._target = target
        self._place, self._time = place, now()
        return target == self._target
