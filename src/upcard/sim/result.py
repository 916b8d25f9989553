"""The result of a run, and what can be worked out from it without playing again."""

from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import ceil, floor, inf, lcm
from typing import Literal, NamedTuple

import numpy as np

from upcard.counting import MAX_COUNT, Count, IndexPlay, Ramp, Step, signed
from upcard.engine import BadInput, Rules
from upcard.engine.money import DOLLAR, format_money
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
from upcard.sim.options import USUAL_SPREAD, USUAL_UNIT
from upcard.tables.house import House

_NOISY = 0.1  # an error this large a share of the win
_ONE_ROUND = 3  # a cut this near the top is reached in every round


class BestRamp(NamedTuple):
    ramp: Ramp
    spread: int  # as asked, or as much of it as the table's limits allow
    unit: float  # dollars: the Kelly size for the bankroll, or the nearest within the limits
    figures: Performance


class OwnBets(NamedTuple):
    """The bets of a player who bets as it likes, and follows no ramp."""

    wagers: Wagers
    sizes: frozenset[float]  # in units


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Simulation:
    """A run's `tallies`, by `counts_at(rules, count)`, with the settings that they came from."""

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
    miscounts: float = 0  # in 100 rounds
    ramp: Ramp = Ramp()  # noqa: RUF009
    own_bets: OwnBets | None = None
    spread: int = USUAL_SPREAD
    spots: int = 1  # the player's, where the ramp names none
    others: int = 0
    unit_asked: float | None = None  # dollars
    bankroll: float = 10_000.0
    rounds_per_hour: float = 100
    rounds_asked: int | None = None
    precision_asked: float | None = None
    complete: bool = True  # False if it was stopped
    remarks: tuple[str, ...] = ()  # on its settings, for the `notes`
    log_csv: bytes | None = None  # every round, if the log was kept in memory

    @property
    def counts(self) -> range:
        return counts_at(self.rules, self.count)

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

    @property
    def limits(self) -> tuple[float, float]:
        """The table's least and greatest bet, in dollars."""
        least, most = self.house.min_bet, self.house.max_bet
        return least / DOLLAR, inf if most == "none" else most / DOLLAR

    @cached_property
    def unit(self) -> float | None:
        """The dollars in a unit. None if the bets do not fit the table's limits."""
        return _unit_for(self._bet_sizes, self.house, self.unit_asked)

    @cached_property
    def stakes(self) -> Stakes:
        unit = self.unit_asked or self.unit or USUAL_UNIT
        spots = self.ramp.spots_by_count(self.counts, self.spots)
        return Stakes(unit, self.bankroll, self.rounds_per_hour, spots, self.others)

    @cached_property
    def figures(self) -> Performance:
        if not self.own_bets:
            return self.with_ramp(self.ramp)
        figures = performance_of(self.own_bets.wagers, self.stakes)
        return figures if self.unit else figures.without_dollars()

    def with_ramp(self, ramp: Ramp) -> Performance:
        """The figures for the same rounds, bet another way.

        The spots and the leaving decided the cards, so the ramp may repeat them or leave them out.
        """
        own = self.ramp
        leaves_alike = (ramp.leave_below, ramp.walk) == (own.leave_below, own.walk)
        leaves_alike |= ramp.leave_below is None
        ramp = ramp._replace(leave_below=own.leave_below, walk=own.walk)
        spots = ramp.spots_by_count(self.counts, self.spots)
        names_spots = any(step.spots for step in ramp.steps)
        if not leaves_alike or (names_spots and spots != self.stakes.spots):
            raise BadInput(
                "That ramp takes other spots, or leaves at another count, so it would be dealt "
                "other cards. Simulate it afresh."
            )
        units = self._units(ramp)
        unit = _unit_for(set(units.tolist()), self.house, self.unit_asked)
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
        played = self._units(self.ramp) > 0
        found = best_ramp(self.tallies, played, self.spread, self.bankroll, self.limits)
        if not found:
            return None
        ramp = self._ramp_betting(found.units)
        stakes = self.stakes._replace(unit=found.unit)
        figures = performance(self.tallies, self._units(ramp), stakes, self.luck)
        return BestRamp(ramp, found.spread, found.unit, figures) if figures.n0 else None

    @property
    def notes(self) -> list[str]:
        """What a reader should know before trusting the figures."""
        notes = [*self._notes_on_length(), *self._notes_on_unit(), *self._notes_on_count()]
        notes += self.remarks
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

    def _notes_on_unit(self) -> list[str]:
        if self.unit == (self.unit_asked or USUAL_UNIT):
            return []
        house, sizes = self.house, self._bet_sizes - {0}
        takes = f"{format_money(house.min_bet)} or more"
        if house.max_bet != "none":
            takes = f"{format_money(house.min_bet)} to {format_money(house.max_bet)}"
        if house.whole_dollar_bets:
            takes += ", in whole dollars"
        if self.unit:
            return [f"The unit is {dollars(self.unit)}, as this table takes bets of {takes}."]
        ends = sorted({min(sizes), max(sizes)})
        if self.unit_asked:
            bets = " to ".join(dollars(size * self.unit_asked) for size in ends)
            why = f"a unit of {dollars(self.unit_asked)} makes bets of {bets}"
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

    def _ramp_betting(self, units: Floats) -> Ramp:
        """The ramp that bets these units at each count, and is otherwise the player's own."""
        own = self.ramp
        floors = [count for count in (own.sit_out_below, own.leave_below) if count is not None]
        bets = ramp_of(units, self.counts, max(floors, default=None))
        if not any(step.spots for step in own.steps):
            return own._replace(steps=bets.steps)
        steps: list[Step] = []
        before = Fraction(1), self.spots
        for count in range(max([-MAX_COUNT, *floors]), MAX_COUNT + 1):
            bet, spots = bets.units(count), own.spots(count, self.spots)
            if (bet, spots) != before:
                steps.append(Step(count, bet, None if spots == self.spots else spots))
            before = bet, spots
        return own._replace(steps=tuple(steps))

    def __repr__(self) -> str:
        error = "" if self.stderr is None else f" ± {self.stderr:.5f}"
        return f"<Simulation of {self.rounds:,} rounds: {self.ev:+.5f}{error} units a round>"


def dollars(amount: float) -> str:
    return format_money(round(amount * DOLLAR))


def _unit_for(sizes: Collection[float], house: House, asked: float | None) -> float | None:
    """The unit in dollars at which the table takes bets of all these sizes, or None.

    It is the one `asked` for, or else the nearest to the usual, in whole dollars if it can be.
    """
    bets = [Fraction(size).limit_denominator() for size in sizes if size]
    if not bets or not house.money:
        return asked or USUAL_UNIT
    least = house.min_bet / min(bets)  # in cents
    most = inf if house.max_bet == "none" else house.max_bet / max(bets)
    if asked:
        cents = round(asked * DOLLAR)
        has_cents = any(bet * cents % DOLLAR for bet in bets)
        fits = least <= cents <= most and not (house.whole_dollar_bets and has_cents)
        return asked if fits else None
    whole = DOLLAR * lcm(*(bet.denominator for bet in bets))
    for step in [whole] if house.whole_dollar_bets else [DOLLAR, 1]:
        cents = max(step * ceil(least / step), step * floor(min(USUAL_UNIT * DOLLAR, most) / step))
        if cents <= most:
            return cents / DOLLAR
    return None
