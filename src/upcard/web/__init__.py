"""The game in a browser."""

from pathlib import Path

STATIC = Path(__file__).with_name("static")
