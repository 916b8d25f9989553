"""The search for good bets, from a run's tallies by count. `sim` and `plan` both choose from it."""

from fractions import Fraction
from math import floor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.counting import MAX_COUNT, Ramp, Step
from upcard.sim.figures import Floats, Tallies
from upcard.sim.options import SURE

_TRIES = 2000


class SizedRamp(NamedTuple):
    units: Floats  # for each count
    unit: float  # dollars
    spread: int  # as asked, or as much of it as the table's limits allow


def rising_bets(
    tallies: Tallies, played: NDArray[np.bool], least: int, most: int, tries: int = _TRIES
) -> Floats:
    """[candidate, count]: whole bets from `least` to `most` where `played`, and else 0.

    They never fall as the count rises. Whatever is asked of the mean and the variance, each bet
    that is not at a limit should be in proportion to its count's mean over its mean square. So
    only that proportion has to be searched for.
    """
    _, won, squares = tallies.sum(axis=0).T[:3] * played
    met, worth = squares > 0, np.full(len(played), -np.inf)
    worth[met] = _rising(won[met], squares[met])
    worth = np.maximum.accumulate(worth).clip(0)
    if not worth.any():
        return np.array([least * played], float)
    factors = np.geomspace((least - 0.5) / worth.max(), most / worth[worth > 0].min(), tries)
    bets: Floats = np.clip(np.rint(factors[:, None] * worth), least, most) * played
    return bets.compress(np.append(True, np.diff(bets, axis=0).any(axis=1)), axis=0)


def mean_and_variance(tallies: Tallies, bets: Floats) -> tuple[Floats, Floats]:
    """Of a round, for each row of `bets`."""
    rounds, won, squares = tallies.sum(axis=0).T[:3]
    mean = (bets * won).sum(axis=-1) / rounds.sum()
    return mean, (bets**2 * squares).sum(axis=-1) / rounds.sum() - mean**2


def halves(tallies: Tallies) -> tuple[Tallies, Tallies]:
    """Two runs that share no shoe: one to choose bets on, and one to score them on."""
    return tallies[::2], tallies[1::2]


def best_ramp(
    tallies: Tallies,
    played: NDArray[np.bool],
    spread: int,
    bankroll: float,
    limits: tuple[float, float],
) -> SizedRamp | None:
    """The highest SCORE for the spread, with the Kelly unit or the nearest that `limits` allow.

    `limits` are the table's least and greatest bet in dollars. None if it cannot be shown to win.
    """
    least, most = limits
    spread = int(min(spread, round(most / least, 9)))
    if not _wins_on_other_rounds(tallies, played, spread):
        return None
    units = _highest_score(tallies, played, spread)
    mean, variance = mean_and_variance(tallies, units)
    if mean <= 0:
        return None
    kelly = bankroll * float(mean / variance)
    return SizedRamp(units, max(least, floor(min(kelly, most / units.max()))), spread)


def ramp_of(units: Floats, counts: range, sit_out_below: int | None) -> Ramp:
    """The fewest steps that bet these units, where the player is not sitting out anyway."""
    ramp = Ramp((), sit_out_below)
    for count, bet in zip(counts, units.tolist(), strict=True):
        if abs(count) <= MAX_COUNT and ramp.units(count) != bet:
            # A first step of 0 would sit out every lower count too.
            before = ramp.steps
            if not before and not bet and count > -MAX_COUNT:
                before = (Step(count - 1, Fraction(1)),)
            ramp = ramp._replace(steps=(*before, Step(count, Fraction(bet))))
    return ramp


def _highest_score(tallies: Tallies, played: NDArray[np.bool], spread: int) -> Floats:
    ramps = rising_bets(tallies, played, 1, spread)
    mean, variance = mean_and_variance(tallies, ramps)
    best: Floats = ramps[np.argmax(mean / np.sqrt(variance.clip(1e-300)))]
    return best


def _wins_on_other_rounds(tallies: Tallies, played: NDArray[np.bool], spread: int) -> bool:
    """A ramp looks good on the rounds that it was fitted to, so each half tries the other's."""
    if len(tallies) < 4:
        return False
    one, other = halves(tallies)
    won = np.concatenate(
        [
            (scored[..., 1] * _highest_score(chosen, played, spread)).sum(axis=1)
            for chosen, scored in ((one, other), (other, one))
        ]
    )
    return bool(won.mean() > SURE * won.std(ddof=1) / np.sqrt(len(won)))


def _rising(won: Floats, squares: Floats) -> Floats:
    """won/squares, with neighbours pooled wherever chance has made a higher count look worse."""
    pools: list[tuple[float, float, int]] = []
    for top, bottom in zip(won, squares, strict=True):
        size = 1
        while pools and pools[-1][0] * bottom > top * pools[-1][1]:
            above, below, pooled = pools.pop()
            top, bottom, size = top + above, bottom + below, size + pooled
        pools.append((top, bottom, size))
    return np.array([top / bottom for top, bottom, size in pools for _ in range(size)])
