"""The few index plays that the coach and a plan use, kept so that reading them needs no NumPy."""

from pathlib import Path

from msgspec import json
from msgspec.structs import replace

from upcard.counting import I18, Count, IndexPlay, i18_suits
from upcard.engine import Rules
from upcard.sim.options import OnProgress, no_progress
from upcard.system import cache


def kept_plays(rules: Rules, count: Count) -> tuple[IndexPlay, ...] | None:
    """The published plays where they were made for the game, and otherwise as many of our own."""
    if i18_suits(rules, count.system):
        return I18
    kept = cache.load(path_of(rules, count))
    return None if kept is None else json.decode(kept, type=tuple[IndexPlay, ...])


def generate_plays(
    rules: Rules, count: Count, progress: OnProgress = no_progress
) -> tuple[IndexPlay, ...]:
    """Finds the most valuable plays, and keeps them."""
    plays = _most_valuable(rules, _for_plays(count), progress)
    cache.save(path_of(rules, count), json.encode(plays))
    return plays


def _most_valuable(rules: Rules, count: Count, progress: OnProgress) -> tuple[IndexPlay, ...]:
    from upcard.analysis.indices.generate import generate_indices

    return generate_indices(rules, count, progress=progress).top(len(I18))


def path_of(rules: Rules, count: Count) -> Path:
    return cache.path_for((rules, _for_plays(count)), code="analysis.indices", suffix=".indices")


def _for_plays(count: Count) -> Count:
    """A side count changes no play, so a system shares its indices with and without one."""
    return replace(count, system=count.system.for_plays)
