"""Answers on disk: a file for each table, named for its rules and for the code that solved it."""

import zlib
from functools import lru_cache
from pathlib import Path
from typing import Any

from msgspec import msgpack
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
from upcard.system import cache

BY_HAND, RETURNS = ".dealer", ".returns"  # the suffixes of a table's other files


class Parts:
    """The named parts of one file, each decoded when it is first read."""

    def __init__(self, data: dict[str, bytes]) -> None:
        self.data, self._decoded = data, dict[str, Any]()

    def read(self, name: str, kind: type[Part]) -> Part:
        if name not in self._decoded:
            self._decoded[name] = unpacked(self.data[name], kind)
        found: Part = self._decoded[name]
        return found

    def __reduce__(self) -> tuple[type["Parts"], tuple[dict[str, bytes]]]:
        """Only the undecoded parts go to another process."""
        return Parts, (self.data,)


def with_usual_cut_card(rules: Rules) -> Rules:
    """The rules with the usual cut card, on which no figure from a full shoe hangs."""
    return replace(rules, penetration=Rules().penetration)


def path_of(rules: Rules, suffix: str = ".answers") -> Path:
    return cache.path_for(with_usual_cut_card(rules), code="solver.answers", suffix=suffix)


def load(path: Path, *, only_summary: bool = False) -> Parts | None:
    """The parts in a file, or None if it is missing or damaged."""
    try:
        return _load_summary(path) if only_summary else _load(path)
    except FileNotFoundError:
        return None


@lru_cache(32)  # every round reads one, and a server may have many tables in play
def _load_summary(path: Path) -> Parts:
    return Parts({SUMMARY: _load(path).data[SUMMARY]})


@lru_cache(2)  # a failure is not kept, so a file that comes later is found
def _load(path: Path) -> Parts:
    content = cache.load(path)
    if content is None:
        raise FileNotFoundError(path)
    return Parts(msgpack.decode(content, type=dict[str, bytes]))


def save(path: Path, parts: Parts) -> None:
    cache.save(path, msgpack.encode(parts.data))
    _load.cache_clear()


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
    return cache.with_checksum(path, msgpack.encode(smaller))
