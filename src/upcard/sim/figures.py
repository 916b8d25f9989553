"""What the tallies say, each figure with its standard error.

Rounds from one shoe are related, but batches of whole shoes are not. So an error comes from
working the figure out again with each batch left out in turn: the jackknife.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.solver.arrays.hands import Floats as Floats

# [batch, count at the bet, rounds or won or squares], for a bet of 1 on each of the spots.
# What was won has any luck taken out; the squares are of the real pays.
Tallies = NDArray[np.float64]


class Figure(NamedTuple):
    value: float
    stderr: float | None  # None if there were too few shoes to tell

    def times(self, factor: float) -> "Figure":
        return Figure(self.value * factor, None if self.stderr is None else self.stderr * factor)


class Stakes(NamedTuple):
    unit: float = 25.0  # dollars
    bankroll: float = 10_000.0
    rounds_per_hour: float = 100
    spots: int = 1  # each takes the ramp's bet


class Performance(NamedTuple):
    """Of one ramp. "A round" is any round dealt, played or sat out. None: it has no meaning."""

    ev: Figure  # units won a round
    sd: Figure  # of a round, in units
    played: Figure  # the share of rounds not sat out
    average_bet: Figure | None  # units on all the spots, in the rounds played
    advantage: Figure | None  # won for each unit of the initial bets
    win_per_100: Figure  # dollars
    win_per_hour: Figure  # dollars
    sd_per_hour: Figure  # dollars
    n0: Figure | None  # rounds until the expected win equals one standard deviation
    desirability: Figure | None
    score: Figure | None
    risk_of_ruin: Figure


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
    played: Floats
    bet: Floats  # on one spot
    won: Floats  # with any luck taken out
    paid: Floats  # with it left in
    squares: Floats  # of what was paid


def performance(
    tallies: Tallies, units: Floats, stakes: Stakes, luck: Floats | None = None
) -> Performance:
    """`units` is the bet at each count, and `luck[batch, count]` what was taken out of the wins."""
    rounds, won, squares = np.moveaxis(tallies, -1, 0)
    paid = won if luck is None else won + luck
    bets = rounds, rounds * (units > 0), rounds * units
    by_count = *bets, won * units, paid * units, squares * units**2
    return performance_of(Wagers(*(each.sum(axis=-1) for each in by_count)), stakes)


def performance_of(wagers: Wagers, stakes: Stakes) -> Performance:
    dealt, played, bet, net, real, square = _samples(np.stack(wagers))
    bet = bet * stakes.spots
    with np.errstate(all="ignore"):
        mean, sd = net / dealt, _sd(dealt, real, square)
        wins, has_bet = mean[0] > 0 and sd[0] > 0, bet[0] > 0
        ruin = np.where(mean > 0, np.exp(-2 * mean * stakes.bankroll / stakes.unit / sd**2), 1.0)
        ev = _figure(mean)
        if ev.stderr is None and dealt[0] > 1:  # one shoe: its rounds are all there is to go by
            ev = Figure(ev.value, float(sd[0] / np.sqrt(dealt[0] - 1)))
        return Performance(
            ev=ev,
            sd=_figure(sd),
            played=_figure(played / dealt),
            average_bet=_figure(bet / played) if has_bet else None,
            advantage=_figure(net / bet) if has_bet else None,
            win_per_100=ev.times(100 * stakes.unit),
            win_per_hour=ev.times(stakes.rounds_per_hour * stakes.unit),
            sd_per_hour=_figure(sd).times(np.sqrt(stakes.rounds_per_hour).item() * stakes.unit),
            n0=_figure((sd / mean) ** 2) if wins else None,
            desirability=_figure(1000 * mean / sd) if sd[0] > 0 else None,
            score=_figure(1e6 * (mean / sd) ** 2) if wins else None,
            risk_of_ruin=_figure(ruin if has_bet else np.zeros_like(ruin)),
        )


def by_count(
    tallies: Tallies, counts: range, rare: float = 0.0, spots: int = 1, luck: Floats | None = None
) -> list[AtCount]:
    """Each count that came up. The rarest are pooled, until each end has that share of rounds."""
    paid = tallies[..., 1] if luck is None else tallies[..., 1] + luck
    each = np.dstack([tallies, paid]) / [1, spots, spots**2, spots]
    rounds, in_batch = tallies[..., 0].sum(axis=0), tallies[..., 0].sum(axis=1)
    enough = rare * rounds.sum()
    low = int(np.argmax(rounds.cumsum() > enough))
    high = len(rounds) - 1 - int(np.argmax(rounds[::-1].cumsum() > enough))
    rows = []
    for place in range(low, high + 1):
        first, last = 0 if place == low else place, len(rounds) if place == high else place + 1
        met = [counts[at] for at in range(first, last) if rounds[at]]
        if met:
            sums = np.vstack([each[:, first:last].sum(axis=1).T, in_batch])
            here, net, square, real, dealt = _samples(sums)
            with np.errstate(all="ignore"):
                figures = map(_figure, (here / dealt, net / here, _sd(here, real, square)))
                rows.append(AtCount(met[0], met[-1], int(here[0]), *figures))
    return rows


def _sd(rounds: Floats, net: Floats, square: Floats) -> Floats:
    return np.sqrt(np.maximum(square / rounds - (net / rounds) ** 2, 0))


def _samples(sums: Floats) -> Floats:
    """From [sum, batch]: each sum over all the batches, then without each batch in turn."""
    whole = sums.sum(axis=1, keepdims=True)
    return np.hstack([whole, whole - sums])


def _figure(samples: Floats) -> Figure:
    whole, without = samples[0], samples[1:]
    error = np.sqrt((len(without) - 1) * without.var())
    return Figure(float(whole), float(error) if np.isfinite(error) and len(without) > 1 else None)
