"""The result of a run, and what can be worked out from it without playing again."""

from dataclasses import dataclass
from functools import cached_property
from math import floor
from typing import NamedTuple

import numpy as np

from upcard.counting import I18, Count, Ramp, i18_suits
from upcard.sim.best_ramp import best_ramp, ramp_of
from upcard.sim.figures import AtCount, Floats, Performance, Stakes, by_count, performance
from upcard.sim.game import Game, Tallies

_NOISY = 0.1  # an error this large a share of the win


class BestRamp(NamedTuple):
    ramp: Ramp
    spread: int
    unit: float  # dollars: the Kelly size for the bankroll, rounded down
    figures: Performance


@dataclass(frozen=True, eq=False)
class Simulation:
    table: str
    game: Game
    own_chart: bool
    ramp: Ramp
    spread: int
    stakes: Stakes
    seed: int
    rounds_asked: int
    seconds: float  # simulating only
    counts: range
    tallies: Tallies  # in bets, with no empty batch

    @property
    def rounds(self) -> int:
        return int(self.tallies[..., 0].sum())

    @property
    def ev(self) -> float:
        """Units won a round, rounds sat out included."""
        return self.figures.ev.value

    @property
    def stderr(self) -> float | None:
        return self.figures.ev.stderr

    @property
    def sd(self) -> float:
        return self.figures.sd.value

    @cached_property
    def figures(self) -> Performance:
        return self.with_ramp(self.ramp)

    def with_ramp(self, ramp: Ramp) -> Performance:
        """The same rounds, bet another way."""
        return performance(self.tallies, self._units(ramp), self.stakes)

    def by_count(self, rare: float = 0.0) -> list[AtCount]:
        """Empty without a count. Each end is pooled until it has the share `rare` of the rounds."""
        return by_count(self.tallies, self.counts, rare) if self.game.count else []

    @cached_property
    def best(self) -> BestRamp | None:
        """For the spread and bankroll, sitting out as `ramp` does. None if no ramp wins."""
        units = best_ramp(self.tallies, self.counts, self._units(self.ramp) > 0, self.spread)
        if units is None or not self.game.count:
            return None
        ramp = ramp_of(units, self.counts, self.ramp.sit_out_below)
        figures = self.with_ramp(ramp)
        if not figures.n0:
            return None
        kelly = self.stakes.bankroll * figures.ev.value / figures.sd.value**2
        unit = floor(kelly) if kelly >= 1 else max(0.01, floor(kelly * 100) / 100)
        stakes = self.stakes._replace(unit=unit)
        return BestRamp(
            ramp, self.spread, unit, performance(self.tallies, self._units(ramp), stakes)
        )

    @property
    def notes(self) -> list[str]:
        """What a reader should know before trusting the figures."""
        (rules, strategy, count), notes = self.game, []
        if self.rounds < self.rounds_asked:
            notes.append(f"Stopped after {self.rounds:,} of {self.rounds_asked:,} rounds.")
        if not count:
            return notes
        if not rules.shoe_size:
            notes.append("Infinite decks have nothing to count, so the count is always 0.")
        elif rules.cut <= 3:
            notes.append("The shoe is shuffled every round, so every bet is at the same count.")
        if not count.system.is_balanced and count.deck_estimate != Count().deck_estimate:
            notes.append("An unbalanced count is not divided, so the deck estimate is not used.")
        whole = not count.system.is_balanced and count.system.scale == 1
        if whole and count.rounding != Count().rounding:
            notes.append("This count is always a whole number, so the rounding is not used.")
        if strategy.indices == I18 and not i18_suits(rules, count.system):
            notes.append(
                "i18 is made for Hi-Lo, six decks and a dealer who peeks and stands on soft 17, "
                "with no Charlie or free double. "
                "`upcard indices` makes plays for this table and count."
            )
        if self.best and (ev := self.best.figures.ev) and (ev.stderr or 1) > _NOISY * ev.value:
            notes.append("The best ramp is partly fitted to luck. More rounds will settle it.")
        return notes

    def _units(self, ramp: Ramp) -> Floats:
        return np.array([float(ramp.units(count)) for count in self.counts])

    def __repr__(self) -> str:
        error = "" if self.stderr is None else f" ± {self.stderr:.5f}"
        return f"<Simulation of {self.rounds:,} rounds: {self.ev:+.5f}{error} units a round>"
