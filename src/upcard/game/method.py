"""How a player counts: the system, ramp and indices of their settings."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from upcard.counting import (
    I18,
    SYSTEMS,
    Count,
    IndexPlay,
    Ramp,
    load_indices,
    parse_ramp,
    parse_system,
)
from upcard.engine import Rules
from upcard.engine.money import parse_money
from upcard.game.settings import Settings, indices_folder


class Method(NamedTuple):
    count: Count  # type: ignore[assignment]
    ramp: Ramp
    unit: int
    indices: tuple[IndexPlay, ...] | None  # None: whatever suits the table

    def bet(self, count: int) -> int:
        return int(self.ramp.units(count) * Fraction(self.unit))

    def plays(self, rules: Rules) -> tuple[IndexPlay, ...]:
        """It may have to generate them, so only the analyst calls this."""
        return _suited(rules, self.count) if self.indices is None else self.indices


def count_of(settings: Settings) -> Count:
    return Count(parse_system(settings.system))


def method_of(settings: Settings) -> Method:
    named = {"auto": None, "i18": I18, "none": ()}
    name = settings.indices
    indices = named[name] if name in named else load_indices(indices_folder() / name)
    return Method(
        count_of(settings), parse_ramp(settings.ramp), parse_money(settings.unit), indices
    )


@lru_cache(maxsize=16)
def _suited(rules: Rules, count: Count) -> tuple[IndexPlay, ...]:
    """The published plays where they were made for the game, and otherwise as many of our own."""
    like_published = (
        rules.shoe_size >= Rules(decks=4).shoe_size
        and rules.peeks
        and not (rules.hit_soft_17 or rules.charlie or rules.free_double)
    )
    if like_published and count.system == SYSTEMS["hilo"]:
        return I18
    from upcard.sim.indices import generate_indices

    return generate_indices(rules, count)[: len(I18)]
