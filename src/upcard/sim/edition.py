"""Which code a result came from. Importing this does not load Numba."""

from functools import cache
from hashlib import sha256
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_ROOMS = ("engine", "states", "solver", "counting", "sim")


@cache
def edition() -> str:
    """A digest of all that a run or generated indices depend on, the same on any system."""
    digest = sha256()
    for room in _ROOMS:
        for path in sorted((_PACKAGE / room).glob("*.py"), key=lambda path: path.name):
            digest.update(path.read_text(encoding="utf-8").encode())
    return digest.hexdigest()
