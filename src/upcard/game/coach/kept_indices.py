"""The index plays that suit a table and a count. They take seconds to find, so they are kept."""

from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

from msgspec import DecodeError, json

from upcard.counting import I18, Count, IndexPlay, i18_suits
from upcard.engine import Rules
from upcard.system.code_version import code_version
from upcard.system.files import cache_folder


def kept_plays(rules: Rules, count: Count) -> tuple[IndexPlay, ...] | None:
    """The published plays where they were made for the game, and otherwise as many of our own."""
    if i18_suits(rules, count.system):
        return I18
    with suppress(OSError, DecodeError, UnicodeDecodeError):  # not there, or cut short
        return json.decode(path_of(rules, count).read_bytes(), type=tuple[IndexPlay, ...])
    return None


def generate_plays(rules: Rules, count: Count) -> tuple[IndexPlay, ...]:
    plays, path = _most_valuable(rules, count), path_of(rules, count)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(json.encode(plays))
    return plays


@lru_cache(maxsize=16)
def _most_valuable(rules: Rules, count: Count) -> tuple[IndexPlay, ...]:
    from upcard.analysis.indices.generate import generate_indices

    return generate_indices(rules, count)[: len(I18)]


def path_of(rules: Rules, count: Count) -> Path:
    # Not repr, which shows a default value again once it has been pickled.
    digest = sha256(json.encode((code_version("analysis.indices"), rules, count), enc_hook=str))
    return cache_folder() / f"indices-{digest.hexdigest()[:24]}.json"
