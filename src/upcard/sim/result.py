"""The result of a run, and what can be worked out from it without playing again."""

from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import Literal, NamedTuple

import numpy as np

from upcard.counting import Count, IndexPlay, Ramp
from upcard.engine import Rules
from upcard.engine.money import DOLLAR
from upcard.sim.best_ramp import best_ramp, ramp_of
from upcard.sim.figures import (
    AtCount,
    Floats,
    Performance,
    Stakes,
    Tallies,
    Wagers,
    by_count,
    performance,
    performance_of,
)
from upcard.sim.game import Game, counts_at
from upcard.sim.options import USUAL_SPREAD
from upcard.tables.house import House

_NOISY = 0.1  # an error this large a share of the win
_ONE_ROUND = 3  # a cut this near the top is reached in every round


class BestRamp(NamedTuple):
    ramp: Ramp
    spread: int  # as asked, or as much of it as the table's limits allow
    unit: float  # dollars: the Kelly size for the bankroll, or the nearest within the limits
    figures: Performance


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Simulation:
    """Any way of playing rounds can make one, from its `tallies` by `counts_at(rules, count)`."""

    table: str
    rules: Rules
    tallies: Tallies  # with no empty batch
    seed: int
    seconds: float  # simulating only
    luck: Floats | None = None  # [batch, count]: taken out of the wins; None for plain means
    game: Game | None = None  # what the kernel played
    house: House = House()  # noqa: RUF009 - frozen
    played_by: Literal["basic", "own", "player"] = "basic"
    indices: tuple[IndexPlay, ...] = ()
    count: Count | None = None
    ramp: Ramp = Ramp()  # noqa: RUF009
    own_bets: Wagers | None = None  # of a player who bets as it likes, in place of the ramp
    spread: int = USUAL_SPREAD
    stakes: Stakes = Stakes()  # noqa: RUF009
    others: int = 0
    rounds_asked: int | None = None
    precision_asked: float | None = None
    complete: bool = True  # False if it was stopped
    remarks: tuple[str, ...] = ()  # on its settings, for the `notes`

    @property
    def counts(self) -> range:
        return counts_at(self.rules, self.count)

    @property
    def rounds(self) -> int:
        return int(self.tallies[..., 0].sum())

    @property
    def ev(self) -> float:
        """Units won a round on all the player's spots, rounds sat out included."""
        return self.figures.ev.value

    @property
    def stderr(self) -> float | None:
        return self.figures.ev.stderr

    @property
    def sd(self) -> float:
        return self.figures.sd.value

    @property
    def limits(self) -> tuple[float, float]:
        """The table's least and greatest bet, in dollars."""
        least, most = self.house.min_bet, self.house.max_bet
        return least / DOLLAR, inf if most == "none" else most / DOLLAR

    @cached_property
    def figures(self) -> Performance:
        if self.own_bets:
            return performance_of(self.own_bets, self.stakes)
        return self.with_ramp(self.ramp)

    def with_ramp(self, ramp: Ramp) -> Performance:
        """The same rounds, bet another way."""
        return performance(self.tallies, self._units(ramp), self.stakes, self.luck)

    def by_count(self, rare: float = 0.0) -> list[AtCount]:
        """Empty without a count. Each end is pooled until it has the share `rare` of the rounds."""
        if not self.count:
            return []
        return by_count(self.tallies, self.counts, rare, self.stakes.spots, self.luck)

    @cached_property
    def best(self) -> BestRamp | None:
        """Within the table's limits, sitting out as `ramp` does. None if none is shown to win."""
        played, stakes = self._units(self.ramp) > 0, self.stakes
        found = self.count and best_ramp(
            self.tallies, played, self.spread, stakes.bankroll, self.limits
        )
        if not found:
            return None
        ramp = ramp_of(found.units, self.counts, self.ramp.sit_out_below)
        stakes = stakes._replace(unit=found.unit)
        figures = performance(self.tallies, self._units(ramp), stakes, self.luck)
        return BestRamp(ramp, found.spread, found.unit, figures) if figures.n0 else None

    @property
    def notes(self) -> list[str]:
        """What a reader should know before trusting the figures."""
        notes = [*self._notes_on_length(), *self._notes_on_count(), *self.remarks]
        if self.best and (ev := self.best.figures.ev) and (ev.stderr or 1) > _NOISY * ev.value:
            notes.append("The best ramp is partly fitted to luck. More rounds will settle it.")
        return notes

    def _notes_on_length(self) -> list[str]:
        if not self.complete:
            asked = f" of {self.rounds_asked:,}" if self.rounds_asked else ""
            return [f"Stopped after {self.rounds:,}{asked} rounds."]
        if self.precision_asked and (self.stderr is None or self.stderr > self.precision_asked):
            return ["The rounds ran out before the precision asked for was reached."]
        return []

    def _notes_on_count(self) -> list[str]:
        count, notes = self.count, []
        if not count:
            return []
        if not self.rules.shoe_size:
            notes.append("Infinite decks have nothing to count, so the count is always 0.")
        elif self.rules.cut <= _ONE_ROUND:
            notes.append("The shoe is shuffled every round, so every bet is at the same count.")
        if not count.is_true and count.deck_estimate != Count().deck_estimate:
            notes.append("An unbalanced count is not divided, so the deck estimate is not used.")
        if not count.is_true and count.system.scale == 1 and count.rounding != Count().rounding:
            notes.append("This count is always a whole number, so the rounding is not used.")
        return notes

    def _units(self, ramp: Ramp) -> Floats:
        return np.array([float(ramp.units(count)) for count in self.counts])

    def __repr__(self) -> str:
        error = "" if self.stderr is None else f" ± {self.stderr:.5f}"
        return f"<Simulation of {self.rounds:,} rounds: {self.ev:+.5f}{error} units a round>"
