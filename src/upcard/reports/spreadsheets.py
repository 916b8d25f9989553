"""Keeping users' text as text in a file that a spreadsheet opens."""

from functools import lru_cache


@lru_cache(maxsize=64)
def as_text(text: str) -> str:
    """The text for a cell of CSV. A spreadsheet would run text that starts like a formula."""
    return f"'{text}" if text.startswith(tuple("=+-@\t\r")) else text
