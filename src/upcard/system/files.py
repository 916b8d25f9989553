"""Where Upcard keeps things, and reading and writing users' own files."""

import csv
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from io import BytesIO, StringIO, TextIOWrapper
from itertools import chain, count
from pathlib import Path

from upcard.engine import BadInput

MAX_FILE_BYTES = 256 * 1024


def home_folder() -> Path:
    """The folder of the saved games and the user's own tables."""
    moved = os.environ.get("UPCARD_HOME")
    if moved:
        return Path(moved).expanduser().absolute()
    from platformdirs import user_data_path  # the site has no such folders, nor this library

    return user_data_path("upcard", appauthor=False)


def saves_path() -> Path:
    return home_folder() / "upcard.db"


def cache_folder() -> Path:
    """The folder for what can be worked out again."""
    if os.environ.get("UPCARD_HOME"):
        return home_folder() / "cache"
    from platformdirs import user_cache_path

    return user_cache_path("upcard", appauthor=False)


def read_user_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None
    if len(content) > MAX_FILE_BYTES:
        raise BadInput(f"{path} is too large: the limit is {MAX_FILE_BYTES // 1024} kB.")
    return content


def read_user_file(path: Path) -> str:
    try:
        return TextIOWrapper(BytesIO(read_user_bytes(path)), encoding="utf-8-sig").read()
    except UnicodeDecodeError:
        raise BadInput(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    text = StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


@lru_cache(maxsize=64)
def as_text(text: str) -> str:
    """The text for a cell of CSV. A spreadsheet would run text that starts like a formula."""
    return f"'{text}" if text.startswith(tuple("=+-@\t\r")) else text


def write_user_file(path: Path, content: bytes) -> None:
    """Writes the file whole or not at all, as half a file of rules would pass for a shorter one."""
    check_writable(path)
    with writing(path):
        if path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
            path.write_bytes(content)
        else:
            with replacing(path) as draft:
                draft.write_bytes(content)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields an empty file, which takes the place of `path` if all goes well."""
    target = path.resolve()
    with draft_beside(target) as draft:
        if target.exists():
            shutil.copymode(target, draft)
        yield draft
        flush_to_disk(draft)
        draft.replace(target)


def flush_to_disk(path: Path) -> None:
    """Waits until the file is on the disk, so that a power cut cannot leave it empty."""
    with path.open("ab") as file:
        os.fsync(file.fileno())


@contextmanager
def draft_beside(path: Path) -> Iterator[Path]:
    """Yields a new, empty file in the folder of `path`, and deletes it unless it has been moved.

    It is not from `tempfile`, whose private permissions would stay with the finished file.
    """
    draft = path.with_name(f".upcard-{os.urandom(6).hex()}.tmp")
    draft.touch(exist_ok=False)
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def unused_name(path: Path) -> Path:
    """`path`, or else the first free one of name-2, name-3 and so on."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(name for name in chain([path], numbered) if not os.path.lexists(name))


def check_writable(path: Path) -> None:
    """Refuses a path that cannot be written, before long work is spent on it. Changes no file."""
    with writing(path):
        if not os.path.lexists(path):
            path.touch(exist_ok=False)
            path.unlink()
        elif path.is_file() or path.is_dir():  # opening a pipe would disturb its reader
            with path.open("ab"), draft_beside(path.resolve()):
                pass


def cannot_write(path: Path, error: OSError) -> str:
    return f"Cannot write {path}: {error.strerror}."


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turns a failure to write `path` into a refusal that names the cause."""
    try:
        yield
    except OSError as error:
        raise BadInput(cannot_write(path, error)) from None
