"""No key makes a move that the player could not see."""

from math import inf
from time import monotonic

GLANCE = 0.15  # seconds to notice a card that has only just landed
REPEAT = 0.1  # a key held down comes again sooner than this, and a finger does not


class Gate:
    """Shut from each move until its outcome is on the screen. A held key counts once."""

    def __init__(self) -> None:
        self._opens_at, self._ticket = -inf, 0
        self._last_key, self._last_time = "", -inf
        self._is_held = False

    @property
    def is_open(self) -> bool:
        """For the key last noted."""
        return self._last_time >= self._opens_at and not self._is_held

    def note(self, key: str) -> None:
        now = monotonic()
        self._is_held = key == self._last_key and now - self._last_time < REPEAT
        self._last_key, self._last_time = key, now

    def shut(self) -> int:
        """Gives the ticket that opens it, until it is shut again."""
        self._opens_at = inf
        self._ticket += 1
        return self._ticket

    def open(self, ticket: int, after: float = 0) -> None:
        if ticket == self._ticket:
            self._opens_at = monotonic() + after
