"""The disk cache of figures that take time to work out, such as a table's answers and indices.

A file is named for its question and for the code that answered it, so none is ever out of date.
One that is missing, damaged or cannot be written only means that the work is done again.
"""

import os
import zlib
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from msgspec import json

from upcard.system.code_version import code_version
from upcard.system.files import cache_folder, draft_beside

MAX_BYTES = 200_000_000  # in all; the files that were read longest ago go first

_CHECKSUM_BYTES = 4


def path_for(question: object, *, code: str, suffix: str) -> Path:
    """Where the answer is kept. `code` is the room or module that works it out."""
    digest = sha256(json.encode((code_version(code), question), enc_hook=str))
    return cache_folder() / "answers" / (digest.hexdigest()[:24] + suffix)


def load(path: Path) -> memoryview | None:
    """What was saved there, or None if it is missing or damaged."""
    try:
        file = memoryview(path.read_bytes())
    except OSError:
        return None
    checksum, content = file[:_CHECKSUM_BYTES], file[_CHECKSUM_BYTES:]
    if checksum != _checksum(path, content):
        return None
    with suppress(OSError):
        os.utime(path)
    return content


def save(path: Path, content: bytes) -> None:
    """Writes the file whole or not at all, so that it is safe beside other programs."""
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft_beside(path) as draft:
            draft.write_bytes(with_checksum(path, content))
            draft.replace(path)
        _make_room(path.parent)


def with_checksum(path: Path, content: bytes) -> bytes:
    """The bytes of the file that holds this content."""
    return _checksum(path, content) + content


def _checksum(path: Path, content: bytes | memoryview) -> bytes:
    """A checksum of the content and the name, so that one file cannot pass for another."""
    return zlib.crc32(content, zlib.crc32(path.name.encode())).to_bytes(_CHECKSUM_BYTES)


def _make_room(folder: Path) -> None:
    """Deletes the files that were read longest ago, until the rest fit in `MAX_BYTES`."""
    files, room = {path: path.stat() for path in folder.iterdir()}, MAX_BYTES
    for path in sorted(files, key=lambda path: -files[path].st_mtime):
        room -= files[path].st_size
        if room < 0:
            path.unlink()
