"""Where Upcard keeps things, and reading and writing users' own files."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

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


def write_user_file(path: Path, content: bytes) -> None:
    """Whole or not at all: half a file of rules or indices would pass for a shorter one."""
    check_writable(path)
    with writing(path):
        if path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
            path.write_bytes(content)
            return
        target = path.resolve()
        with TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder, target.name)
            draft.write_bytes(content)
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)


def check_writable(path: Path) -> None:
    """Before long work, so that a slip in the name does not waste it. Changes no file."""
    with writing(path):
        if not os.path.lexists(path):
            path.touch(exist_ok=False)
            path.unlink()
        elif path.is_file() or path.is_dir():  # opening a pipe would disturb its reader
            path.open("ab").close()
            TemporaryDirectory(dir=path.resolve().parent).cleanup()  # for the draft


def cannot_write(path: Path, error: OSError) -> str:
    return f"Cannot write {path}: {error.strerror}."


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(cannot_write(path, error)) from None
