"""What the tallies say, each figure with its standard error.

Rounds from one shoe are related, but batches of whole shoes are not. So an error comes from
working the figure out again with each batch left out in turn: the jackknife.
"""

from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.sim.options import SURE

Floats = NDArray[np.float64]
# [batch, count at the bet, rounds or won or squares], for a bet of 1 on each of the spots.
# What was won has any luck taken out; the squares are of the real pays.
Tallies = NDArray[np.float64]


class Figure(NamedTuple):
    value: float
    stderr: float | None  # None if there were too few shoes to tell

    @property
    def is_sure(self) -> bool:
        """Whether the figure is exact, or too far from 0 for its error to account for it."""
        return self.stderr is not None and abs(self.value) >= SURE * self.stderr

    def times(self, factor: float) -> "Figure":
        return Figure(self.value * factor, None if self.stderr is None else self.stderr * factor)


class Stakes(NamedTuple):
    """What turns units a round into dollars an hour."""

    unit: float  # dollars
    bankroll: float
    rounds_per_hour: float  # with the player's fewest spots
    spots: tuple[int, ...]  # the player's at each count
    others: int

    @property
    def round_lengths(self) -> Floats:
        """How long a round takes at each count, where one with the fewest spots takes 1."""
        hands = np.array(self.spots, np.float64) + self.others + 1  # the dealer's too
        return hands / float(hands.min())


class Performance(NamedTuple):
    """The figures for one way of betting. Each is None where it has no meaning.

    "A round" is any round dealt: played, sat out, or missed on the walk to another shoe.
    """

    ev: Figure  # units won a round
    sd: Figure  # of a round, in units
    played: Figure  # the share of rounds not sat out
    average_bet: Figure | None  # units on all the spots, in the rounds played
    advantage: Figure | None  # won for each unit of the initial bets
    win_per_100: Figure | None  # dollars
    win_per_hour: Figure | None  # dollars
    sd_per_hour: Figure | None  # dollars
    n0: Figure | None  # rounds until the expected win equals one standard deviation
    desirability: Figure | None
    score: Figure | None
    risk_of_ruin: Figure | None

    def without_dollars(self) -> "Performance":
        """The same figures, without those that depend on the size of a unit."""
        return self._replace(
            win_per_100=None, win_per_hour=None, sd_per_hour=None, risk_of_ruin=None
        )


class AtCount(NamedTuple):
    """The rounds that began at a count from `lowest` to `highest`."""

    lowest: int
    highest: int
    rounds: int
    frequency: Figure  # of all rounds
    advantage: Figure  # won for each unit of the initial bets
    sd: Figure  # of a round, in initial bets


class Wagers(NamedTuple):
    """Sums for each batch, in units, for one way of betting."""

    dealt: Floats  # rounds
    time: Floats  # in rounds with the fewest spots
    played: Floats
    bet: Floats  # on all the spots
    won: Floats  # with any luck taken out
    paid: Floats  # with it left in
    squares: Floats  # of what was paid


def performance(
    tallies: Tallies, units: Floats, stakes: Stakes, luck: Floats | None
) -> Performance:
    """The figures for betting `units` on each spot at each count.

    `luck[batch, count]` is what was taken out of the wins.
    """
    rounds, won, squares = np.moveaxis(tallies, -1, 0)
    paid = won if luck is None else won + luck
    wagers = Wagers(
        dealt=rounds.sum(axis=-1),
        time=(rounds * stakes.round_lengths).sum(axis=-1),
        played=rounds[:, units > 0].sum(axis=-1),
        bet=(rounds * (units * np.array(stakes.spots))).sum(axis=-1),
        won=(won * units).sum(axis=-1),
        paid=(paid * units).sum(axis=-1),
        squares=(squares * units**2).sum(axis=-1),
    )
    return performance_of(wagers, stakes)


def performance_of(wagers: Wagers, stakes: Stakes) -> Performance:
    """The figures for these wagers. In each array here, place 0 is for the whole run."""
    dealt, time, played, bet, won, paid, squares = _samples(np.stack(wagers))
    with np.errstate(all="ignore"):
        mean, sd = won / dealt, _sd(dealt, paid, squares)
        wins, has_bet = mean[0] > 0 and sd[0] > 0, bet[0] > 0
        ruin = np.where(mean > 0, np.exp(-2 * mean * stakes.bankroll / stakes.unit / sd**2), 1.0)
        ev, hourly = _figure(mean), stakes.rounds_per_hour * (dealt / time)
        win_per_hour = _figure(mean * hourly)
        if ev.stderr is None and dealt[0] > 1:  # one shoe: its rounds are all there is to go by
            ev = Figure(ev.value, float(sd[0] / np.sqrt(dealt[0] - 1)))
            win_per_hour = ev.times(float(hourly[0]))
        return Performance(
            ev=ev,
            sd=_figure(sd),
            played=_figure(played / dealt),
            average_bet=_figure(bet / played) if has_bet else None,
            advantage=_figure(won / bet) if has_bet else None,
            win_per_100=ev.times(100 * stakes.unit),
            win_per_hour=win_per_hour.times(stakes.unit),
            sd_per_hour=_figure(sd * np.sqrt(hourly)).times(stakes.unit),
            n0=_figure((sd / mean) ** 2) if wins else None,
            desirability=_figure(1000 * mean / sd) if sd[0] > 0 else None,
            score=_figure(1e6 * (mean / sd) ** 2) if wins else None,
            risk_of_ruin=_figure(ruin if has_bet else np.zeros_like(ruin)),
        )


def by_count(
    tallies: Tallies, luck: Floats | None, counts: range, spots: Floats, rare: float = 0.0
) -> list[AtCount]:
    """The figures at each count that came up. A count with no `spots` is left out.

    The counts at each end are pooled, until they have the share `rare` of the rounds.
    """
    rounds, won, squares = np.moveaxis(tallies, -1, 0)
    paid = won if luck is None else won + luck
    dealt, bets = rounds.sum(axis=1), spots.clip(1)
    # [sum, batch, count], for one bet in all, whatever the spots.
    sums = np.stack([np.where(spots, rounds, 0), won / bets, paid / bets, squares / bets**2])
    met = sums[0].sum(axis=0)
    enough = rare * met.sum()
    low = int(np.argmax(met.cumsum() > enough))
    high = len(met) - 1 - int(np.argmax(met[::-1].cumsum() > enough))
    places = np.flatnonzero(met).tolist()
    rows = []
    for _, alike in groupby(places, lambda place: min(max(place, low), high)):
        pooled = list(alike)
        first, last = pooled[0], pooled[-1]
        by_batch = np.vstack([dealt, sums[..., first : last + 1].sum(axis=-1)])
        rows.append(_at_counts(counts[first], counts[last], by_batch))
    return rows


def _at_counts(lowest: int, highest: int, by_batch: Floats) -> AtCount:
    dealt, rounds, won, paid, squares = _samples(by_batch)
    with np.errstate(all="ignore"):
        figures = map(_figure, (rounds / dealt, won / rounds, _sd(rounds, paid, squares)))
        return AtCount(lowest, highest, int(rounds[0]), *figures)


def _sd(rounds: Floats, paid: Floats, squares: Floats) -> Floats:
    return np.sqrt(np.maximum(squares / rounds - (paid / rounds) ** 2, 0))


def _samples(sums: Floats) -> Floats:
    """Each of `sums[sum, batch]` over all the batches, and then without each batch in turn."""
    whole = sums.sum(axis=1, keepdims=True)
    return np.hstack([whole, whole - sums])


def _figure(samples: Floats) -> Figure:
    """A figure and its error, from its value over all the batches and then without each one."""
    whole, without = samples[0], samples[1:]
    error = np.sqrt((len(without) - 1) * without.var())
    return Figure(float(whole), float(error) if np.isfinite(error) and len(without) > 1 else None)
