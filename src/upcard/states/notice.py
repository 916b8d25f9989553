"""Saying that Numba is about to compile."""

import sys

_announced: set[str] = set()  # several compiled functions can go by one name


def announce(what: str) -> None:
    if what in _announced:
        return
    _announced.add(what)
    notice = f"Compiling {what} for this computer. It takes a few seconds, the first time only."
    print(notice, file=sys.stderr, flush=True)
