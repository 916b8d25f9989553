"""How a player counts: the system, ramp and indices of their settings."""

from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from hashlib import sha256
from math import ceil
from typing import NamedTuple

from msgspec import DecodeError, json

from upcard.code_version import code_version
from upcard.counting import (
    I18,
    SYSTEMS,
    Count,
    IndexPlay,
    Ramp,
    System,
    i18_suits,
    load_indices,
    parse_ramp,
    parse_system,
)
from upcard.engine import DECK, Rules
from upcard.engine.money import parse_money
from upcard.files import cache_folder
from upcard.game.settings import HILO_RAMP, Settings, indices_folder


class Method(NamedTuple):
    count: Count  # type: ignore[assignment]
    ramp: Ramp | None  # None: whatever suits the table
    unit: int
    indices: tuple[IndexPlay, ...] | None  # likewise

    def ramp_at(self, rules: Rules) -> Ramp:
        return _suited_ramp(rules, self.count.system) if self.ramp is None else self.ramp

    def plays(self, rules: Rules) -> tuple[IndexPlay, ...]:
        """It may have to generate them, so only the solver calls this."""
        return _suited_plays(rules, self.count) if self.indices is None else self.indices


def count_of(settings: Settings) -> Count:
    return Count(parse_system(settings.system))


def method_of(settings: Settings) -> Method:
    count, name = count_of(settings), settings.indices
    named = {"auto": None, "none": ()}
    source = name if name == "i18" else indices_folder() / name
    indices = named[name] if name in named else load_indices(source, count.system)
    ramp = None if settings.ramp == "auto" else parse_ramp(settings.ramp)
    return Method(count, ramp, parse_money(settings.unit), indices)


def _suited_ramp(rules: Rules, system: System) -> Ramp:
    """The Hi-Lo ramp, with each step moved to the count that means the same in this system."""
    tags = [(system.tag(card.value), SYSTEMS["hilo"].tag(card.value)) for card in DECK]
    points = sum(own * hilo for own, hilo in tags) / Fraction(sum(hilo**2 for _, hilo in tags))
    if points <= 0:  # its high counts are not the good ones
        return Ramp()
    # A running count is read with half of the shoe left. It equals the true count at the pivot.
    decks = 1 if system.is_balanced else Fraction(rules.shoe_size, 2 * len(DECK))
    pivot = system.imbalance
    steps = {
        ceil(pivot + (points * true - pivot) * decks - Fraction(1, 2)): units
        for true, units in parse_ramp(HILO_RAMP).steps
    }
    return Ramp(tuple(steps.items()))


@lru_cache(maxsize=16)
def _suited_plays(rules: Rules, count: Count) -> tuple[IndexPlay, ...]:
    """The published plays where they were made for the game, and otherwise as many of our own."""
    if i18_suits(rules, count.system):
        return I18
    return _generated(rules, count)[: len(I18)]


def _generated(rules: Rules, count: Count) -> tuple[IndexPlay, ...]:
    """It takes seconds, so the answer is kept on disk until the code behind it changes."""
    digest = sha256(repr((code_version(), rules, count)).encode())
    path = cache_folder() / f"indices-{digest.hexdigest()[:24]}.json"
    with suppress(OSError, DecodeError, UnicodeDecodeError):  # not there, or cut short
        return json.decode(path.read_bytes(), type=tuple[IndexPlay, ...])
    from upcard.indices.generate import generate_indices

    plays = generate_indices(rules, count)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(json.encode(plays))
    return plays
