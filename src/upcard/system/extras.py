"""The libraries that are not installed unless they are asked for."""

from importlib.util import find_spec

from upcard.engine import UpcardError


class MissingExtra(UpcardError, ImportError):
    """A library that is not installed by default is needed."""


def require(library: str, *, extra: str, needed_for: str) -> None:
    """Raises MissingExtra, with how to install it, unless the library can be imported."""
    if not find_spec(library):
        raise MissingExtra(
            f"{needed_for} needs {library}, which is not installed. Run: pip install {library} "
            f"(it is the extra upcard[{extra}])."
        )
