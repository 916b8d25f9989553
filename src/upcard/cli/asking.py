"""Asking before something is destroyed."""

import sys

import typer

from upcard.engine import BadInput
from upcard.engine.errors import printable


def agrees(loss: str, question: str) -> bool:
    """Says what would be lost, and asks. With nobody there to answer, it refuses."""
    if not sys.stdin.isatty():
        raise BadInput(f"{loss} Nothing has changed. Add --yes to go ahead.")
    return typer.confirm(printable(f"{loss} {question}"))
