"""Answers on disk: a file for each table, named for its rules and for the code that solved it."""

import os
import zlib
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from msgspec import json, msgpack
from msgspec.structs import replace

from upcard.engine import Rules
from upcard.solver.answers.parts import (
    CELLS,
    PLACES,
    SUMMARY,
    CompactNumbers,
    DealerPart,
    Part,
    packed,
    unpacked,
)
from upcard.system.code_version import code_version
from upcard.system.files import cache_folder, replacing

BY_HAND = ".dealer"
MOST_BYTES = 200_000_000  # in all; the tables that were read longest ago go first

_CHECK_BYTES = 4


class Parts:
    def __init__(self, data: dict[str, bytes]) -> None:
        self.data, self._decoded = data, dict[str, Any]()

    def read(self, name: str, kind: type[Part]) -> Part:
        if name not in self._decoded:
            self._decoded[name] = unpacked(self.data[name], kind)
        found: Part = self._decoded[name]
        return found

    def __reduce__(self) -> tuple[type["Parts"], tuple[dict[str, bytes]]]:
        return Parts, (self.data,)


def essentials(rules: Rules) -> Rules:
    """No figure from a full shoe hangs on where the cut card is."""
    return replace(rules, penetration=Rules().penetration)


def path_of(rules: Rules, suffix: str = ".answers") -> Path:
    return cache_folder() / "answers" / (_name_of(rules) + suffix)


def _name_of(rules: Rules) -> str:
    version = code_version("solver.answers").encode()
    return sha256(version + json.encode(essentials(rules))).hexdigest()[:24]


def load(path: Path, *, only_summary: bool = False) -> Parts | None:
    try:
        return _load_summary(path) if only_summary else _load(path)
    except (OSError, ValueError):
        return None


@lru_cache(32)  # every round reads one, and a server may have many tables in play
def _load_summary(path: Path) -> Parts:
    return Parts({SUMMARY: _load(path).data[SUMMARY]})


@lru_cache(2)  # a failure is not kept, so a file that comes later is found
def _load(path: Path) -> Parts:
    content = memoryview(path.read_bytes())
    if content[:_CHECK_BYTES] != _check(path, content[_CHECK_BYTES:]):
        raise ValueError("damaged")
    with suppress(OSError):
        os.utime(path)
    return Parts(msgpack.decode(content[_CHECK_BYTES:], type=dict[str, bytes]))


def save(path: Path, parts: Parts) -> None:
    """Whole or not at all, so that it is safe beside other readers and writers."""
    with suppress(OSError):  # then the table is solved again next time
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as draft:
            draft.write_bytes(_content(path, parts.data))
        _load.cache_clear()
        _make_room(path.parent)


def compact(rules: Rules) -> bytes:
    """The saved file of a solved table, made small for downloading. Hands keep seven digits."""
    path, smaller = path_of(rules), {}
    for name, data in _load(path).data.items():
        if name in (SUMMARY, CELLS, PLACES):
            smaller[name] = zlib.compress(zlib.decompress(data))
        else:
            part = unpacked(data, DealerPart)
            if isinstance(part.numbers, list):
                part.numbers = CompactNumbers.of(part.numbers)
            smaller[name] = packed(part, zlib.Z_BEST_COMPRESSION)
    return _content(path, smaller)


def _content(path: Path, data: dict[str, bytes]) -> bytes:
    body = msgpack.encode(data)
    return _check(path, body) + body


def _check(path: Path, body: bytes | memoryview) -> bytes:
    """It covers the name too, so that one table's file cannot pass for another's."""
    return zlib.crc32(body, zlib.crc32(path.name.encode())).to_bytes(_CHECK_BYTES)


def _make_room(folder: Path) -> None:
    files, room = {path: path.stat() for path in folder.iterdir()}, MOST_BYTES
    for path in sorted(files, key=lambda path: -files[path].st_mtime):
        room -= files[path].st_size
        if room < 0:
            path.unlink()
