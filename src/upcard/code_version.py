"""Which code a result came from. Importing this does not load Numba."""

from functools import cache
from hashlib import sha256
from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOMS = ("engine", "strategy", "counting", "jit", "tabulate", "solver", "sim", "indices")


@cache
def code_version() -> str:
    """A digest of all that a run or generated indices depend on, the same on any system."""
    digest = sha256()
    for room in _ROOMS:
        for path in sorted((_PACKAGE / room).rglob("*.py"), key=Path.as_posix):
            digest.update(path.read_text(encoding="utf-8").encode())
    return digest.hexdigest()
