"""Saying that Numba is about to compile. Importing this does not load Numba."""

import sys
from collections.abc import Callable


def _to_stderr(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


_listener: Callable[[str], object] = _to_stderr
_announced: set[str] = set()  # several compiled functions can go by one name


def on_compile(listener: Callable[[str], object]) -> None:
    """Send the notice to `listener`, on the compiling thread, instead of to stderr."""
    global _listener
    _listener = listener


def announce(what: str) -> None:
    if what in _announced:
        return
    _announced.add(what)
    _listener(f"Compiling {what} for this computer. It takes a few seconds, the first time only.")
