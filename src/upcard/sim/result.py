"""A run's settings and its result, and what can be worked out without playing again."""

from dataclasses import dataclass
from functools import cached_property
from math import floor
from typing import Literal, NamedTuple

import numpy as np

from upcard.counting import COUNTS, Count, IndexPlay, Ramp, signed
from upcard.counting.files.ramps import RampLike, load_ramp
from upcard.engine import BadInput, Rules
from upcard.sim.best_ramp import best_units, ramp_betting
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
from upcard.sim.money import USUAL_UNIT, bet_limits, limits_in_words, money, unit_for
from upcard.tables import Table

_NOISY = 0.1  # an error this large a share of the win
_ONE_ROUND = 3  # a cut this near the top is reached in every round


class BestRamp(NamedTuple):
    ramp: Ramp
    spread: int  # as asked, or as much of it as the table's limits allow
    unit: float  # dollars: the Kelly size, or the nearest whole one within the limits
    kelly: float  # the unit at which the bankroll would grow fastest
    figures: Performance


class OwnBets(NamedTuple):
    """The bets of a player who bets as it likes, and follows no ramp."""

    wagers: Wagers
    sizes: frozenset[float]  # in units


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Settings:
    """What a run is asked to play, and the money that its figures are for."""

    table: Table
    seed: int
    rounds_asked: int | None
    precision_asked: float | None
    count: Count | None
    miscounts: float  # in 100 rounds
    ramp: Ramp
    spots: int  # the player's, where the ramp names none
    others: int
    spread: int  # for the best ramp
    unit_asked: float | None  # dollars
    bankroll: float
    rounds_per_hour: float
    played_by: Literal["basic", "own", "player"] = "basic"
    remarks: tuple[str, ...] = ()  # on these settings, for the result's `notes`

    @property
    def rules(self) -> Rules:
        return self.table.rules

    @property
    def counts(self) -> range:
        return counts_at(self.rules, self.count)

    @property
    def spots_by_count(self) -> tuple[int, ...]:
        return self.ramp.spots_by_count(self.counts, self.spots)


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Simulation(Settings):
    """A run's `tallies` at each of its `counts`, with the settings that they came from."""

    tallies: Tallies  # with no empty batch
    seconds: float  # simulating only
    luck: Floats | None = None  # [batch, count]: taken out of the wins; None for plain means
    game: Game | None = None  # what the kernel played; None if a player played through the engine
    own_bets: OwnBets | None = None
    complete: bool = False  # it was not stopped before its end
    log_csv: bytes | None = None  # every round, if the log was kept in memory

    @property
    def indices(self) -> tuple[IndexPlay, ...]:
        return self.game.strategy.indices if self.game else ()

    @property
    def rounds(self) -> int:
        return int(self.tallies[..., 0].sum())

    @property
    def rounds_walked(self) -> int:
        """How many of the rounds were missed on the way from one shoe to another."""
        return int(self.tallies[:, [*map(self.ramp.leaves, self.counts)], 0].sum())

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

    @cached_property
    def unit(self) -> float | None:
        """The dollars in a unit. None if the bets do not fit the table's limits."""
        return unit_for(self._bet_sizes, self.table.house, self.unit_asked)

    @cached_property
    def stakes(self) -> Stakes:
        unit = self.unit_asked or self.unit or USUAL_UNIT
        return Stakes(unit, self.bankroll, self.rounds_per_hour, self.spots_by_count, self.others)

    @cached_property
    def figures(self) -> Performance:
        if not self.own_bets:
            return self.with_ramp(self.ramp)
        figures = performance_of(self.own_bets.wagers, self.stakes)
        return figures if self.unit else figures.without_dollars()

    def with_ramp(self, ramp: RampLike) -> Performance:
        """The figures for the same rounds, bet another way.

        The spots and the leaving decided the cards, so the ramp may repeat them or leave them out.
        """
        own, ramp = self.ramp, load_ramp(ramp)
        if not self.count and len(set(map(ramp.units, COUNTS))) > 1:
            raise BadInput('That ramp goes by a count, and this run kept none. Add count="hilo".')
        leaving, own_leaving = (ramp.leave_below, ramp.walk), (own.leave_below, own.walk)
        leaves_alike = ramp.leave_below is None or leaving == own_leaving
        ramp = ramp._replace(leave_below=own.leave_below, walk=own.walk)
        spots = ramp.spots_by_count(self.counts, self.spots)
        names_spots = any(step.spots for step in ramp.steps)
        if not leaves_alike or (names_spots and spots != self.stakes.spots):
            raise BadInput(
                "That ramp takes other spots, or leaves at another count, so it would be dealt "
                "other cards. Simulate it afresh."
            )
        units = self._units(ramp)
        unit = unit_for(set(units.tolist()), self.table.house, self.unit_asked)
        stakes = self.stakes._replace(unit=unit or USUAL_UNIT)
        figures = performance(self.tallies, units, stakes, self.luck)
        return figures if unit else figures.without_dollars()

    def by_count(self, rare: float = 0.0) -> list[AtCount]:
        """The figures at each count that a round began at; none if no count was kept.

        The counts at each end are pooled, until they have the share `rare` of the rounds.
        """
        if not self.count:
            return []
        spots = np.where([*map(self.ramp.leaves, self.counts)], 0.0, self.stakes.spots)
        return by_count(self.tallies, self.luck, self.counts, spots, rare)

    @cached_property
    def best(self) -> BestRamp | None:
        """The best ramp within the table's limits, or None if none is shown to win.

        It sits out, leaves and takes spots as `ramp` does.
        """
        if not self.count:
            return None
        least, most = bet_limits(self.table.house)
        spread = int(min(self.spread, round(most / least, 9)))
        units = best_units(self.tallies, self._units(self.ramp) > 0, spread)
        if units is None:
            return None
        in_units = performance(self.tallies, units, self.stakes, self.luck)
        if not in_units.n0:  # it does not win
            return None
        kelly = self.bankroll * in_units.ev.value / in_units.sd.value**2
        unit = max(least, floor(min(kelly, most / units.max())))
        ramp = ramp_betting(units, self.counts, self.ramp, self.spots)
        figures = performance(self.tallies, units, self.stakes._replace(unit=unit), self.luck)
        return BestRamp(ramp, spread, unit, kelly, figures)

    @property
    def notes(self) -> list[str]:
        """What a reader should know before trusting the figures."""
        notes = [*self._notes_on_length(), *self._notes_on_unit(), *self._notes_on_count()]
        notes += self.remarks
        if not self.figures.ev.is_sure:
            notes.append(
                "With your bets these rounds cannot tell a win from a loss, so N0, SCORE and the "
                "risk of ruin are not known. More rounds may settle them."
            )
        ev = self.best.figures.ev if self.best else None
        if ev and (ev.stderr or 1) > _NOISY * ev.value:
            notes.append("The best ramp is partly fitted to luck. More rounds will settle it.")
        return notes

    def _notes_on_length(self) -> list[str]:
        if not self.complete:
            asked = f" of {self.rounds_asked:,}" if self.rounds_asked else ""
            return [f"Stopped after {self.rounds:,}{asked} rounds."]
        if self.precision_asked and (self.stderr is None or self.stderr > self.precision_asked):
            return ["The rounds ran out before the precision asked for was reached."]
        return []

    def _notes_on_unit(self) -> list[str]:
        if self.unit == (self.unit_asked or USUAL_UNIT):
            return []
        house, sizes = self.table.house, self._bet_sizes - {0}
        takes = limits_in_words(house)
        if house.whole_dollar_bets:
            takes += ", in whole dollars"
        if self.unit:
            return [f"The unit is {money(self.unit)}, as this table takes bets of {takes}."]
        ends = sorted({min(sizes), max(sizes)})
        if self.unit_asked:
            bets = " to ".join(money(size * self.unit_asked) for size in ends)
            why = f"a unit of {money(self.unit_asked)} makes bets of {bets}"
        else:
            why = f"no unit makes bets of {' to '.join(f'{size:g}' for size in ends)} units fit"
        return [f"There are no figures in dollars: this table takes bets of {takes}, and {why}."]

    def _notes_on_count(self) -> list[str]:
        count, ramp, notes = self.count, self.ramp, []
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
        if ramp.sit_out_below is not None and ramp.leaves(ramp.sit_out_below - 1):
            notes.append(
                f"No round is sat out below {signed(ramp.sit_out_below)}: you have left by then."
            )
        return notes

    @property
    def _bet_sizes(self) -> frozenset[float]:
        return self.own_bets.sizes if self.own_bets else frozenset(self._units(self.ramp).tolist())

    def _units(self, ramp: Ramp) -> Floats:
        return np.array([float(ramp.units(count)) for count in self.counts])

    def __repr__(self) -> str:
        error = "" if self.stderr is None else f" ± {self.stderr:.5f}"
        return f"<Simulation of {self.rounds:,} rounds: {self.ev:+.5f}{error} units a round>"
