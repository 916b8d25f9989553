"""The ramp with the highest SCORE, found from a run's tallies by count."""

from fractions import Fraction
from math import floor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.counting import MAX_COUNT, Ramp, Step
from upcard.sim.figures import Floats, Tallies
from upcard.sim.options import SURE

_RAMPS_TRIED = 2000


class SizedRamp(NamedTuple):
    units: Floats  # for each count
    unit: float  # dollars
    spread: int  # as asked, or as much of it as the table's limits allow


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
    mean, variance = _mean_and_variance(tallies, units)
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


def _wins_on_other_rounds(tallies: Tallies, played: NDArray[np.bool], spread: int) -> bool:
    """Whether the ramp fitted to each half of the batches surely wins on the other half.

    Any ramp looks good on the rounds that it was fitted to.
    """
    if len(tallies) < 4:
        return False
    even, odd = tallies[::2], tallies[1::2]
    wins_by_batch = [
        (scored_on[..., 1] * _highest_score(chosen_on, played, spread)).sum(axis=1)
        for chosen_on, scored_on in ((even, odd), (odd, even))
    ]
    won = np.concatenate(wins_by_batch)
    return bool(won.mean() > SURE * won.std(ddof=1) / np.sqrt(len(won)))


def _highest_score(tallies: Tallies, played: NDArray[np.bool], spread: int) -> Floats:
    """The whole units, from 1 to `spread`, to bet at each count that is `played`.

    A bet that is not at either limit should be in proportion to its count's mean over its mean
    square, so only that proportion has to be searched for.
    """
    _, won, squares = np.where(played, tallies.sum(axis=0).T[:3], 0.0)
    came_up, edges = squares > 0, np.zeros(len(played))
    edges[came_up] = _rising_ratios(won[came_up], squares[came_up])
    edges = np.maximum.accumulate(edges.clip(min=0))
    if not edges.any():
        return np.where(played, 1.0, 0.0)
    proportions = np.geomspace(0.5 / edges.max(), spread / edges[edges > 0].min(), _RAMPS_TRIED)
    ramps = np.where(played, np.rint(np.outer(proportions, edges)).clip(1, spread), 0.0)
    mean, variance = _mean_and_variance(tallies, ramps)
    best: Floats = ramps[np.argmax(mean / np.sqrt(variance.clip(1e-300)))]
    return best


def _mean_and_variance(tallies: Tallies, units: Floats) -> tuple[Floats, Floats]:
    """A round's mean and variance, for each row of `units`."""
    rounds, won, squares = tallies.sum(axis=0).T[:3]
    mean = (units * won).sum(axis=-1) / rounds.sum()
    return mean, (units**2 * squares).sum(axis=-1) / rounds.sum() - mean**2


def _rising_ratios(won: Floats, squares: Floats) -> Floats:
    """`won` over `squares`, with neighbours pooled wherever a higher count looks the worse."""
    pools: list[tuple[float, float, int]] = []  # what is won, its squares, and how many counts
    for pool_won, pool_squares in zip(won, squares, strict=True):
        size = 1
        while pools and pools[-1][0] / pools[-1][1] > pool_won / pool_squares:
            lower_won, lower_squares, lower_size = pools.pop()
            pool_won += lower_won
            pool_squares += lower_squares
            size += lower_size
        pools.append((pool_won, pool_squares, size))
    return np.array([top / bottom for top, bottom, size in pools for _ in range(size)])
