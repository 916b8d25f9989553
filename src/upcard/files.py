"""Where Upcard keeps things, and reading the files that users write."""

import os
from pathlib import Path

import platformdirs

from upcard.engine import BadInput

MAX_FILE_BYTES = 256 * 1024


def home_folder() -> Path:
    """Saved games and the user's own tables."""
    moved = os.environ.get("UPCARD_HOME")
    if moved:
        return Path(moved).expanduser().absolute()
    return platformdirs.user_data_path("upcard", appauthor=False)


def cache_folder() -> Path:
    """Only what can be worked out again."""
    if os.environ.get("UPCARD_HOME"):
        return home_folder() / "cache"
    return platformdirs.user_cache_path("upcard", appauthor=False)


def read_user_file(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise BadInput(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    if len(text) > MAX_FILE_BYTES:
        raise BadInput(f"{path} is too large: the limit is {MAX_FILE_BYTES // 1024} kB.")
    return text
