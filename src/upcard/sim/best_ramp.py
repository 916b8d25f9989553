"""The ramp with the highest SCORE, from a run's tallies by count."""

from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from upcard.counting import MAX_COUNT, Ramp
from upcard.sim.figures import Floats
from upcard.sim.game import Tallies

_TRIES = 2000


def best_ramp(
    tallies: Tallies, counts: range, played: NDArray[np.bool], spread: int
) -> Floats | None:
    """Whole units for each count: 1 to `spread` where `played`, and never fewer at a higher count.

    At the best ramp every bet that is not at a limit is in proportion to its count's mean over
    its mean square, so only that proportion has to be searched for. None if no ramp wins.
    """
    _, won, squares = tallies.sum(axis=0).T * played
    met = squares > 0
    if not met.any():
        return None
    worth = _rising(won[met], squares[met])
    if worth.max() <= 0:
        return None
    factors = np.geomspace(0.5 / worth.max(), spread / worth[worth > 0].min(), _TRIES)
    ramps = np.clip(np.rint(factors[:, None] * worth), 1, spread)
    merit = (ramps * won[met]).sum(axis=1) / np.sqrt((ramps**2 * squares[met]).sum(axis=1))
    if merit.max() <= 0:
        return None
    units = np.ones(len(counts))
    units[met] = ramps[merit.argmax()]
    best: Floats = np.maximum.accumulate(units) * played
    return best


def ramp_of(units: Floats, counts: range, sit_out_below: int | None) -> Ramp:
    """The fewest steps that bet these units, where the player is not sitting out anyway."""
    ramp = Ramp((), sit_out_below)
    for count, bet in zip(counts, units.tolist(), strict=True):
        if abs(count) <= MAX_COUNT and ramp.units(count) != bet:
            ramp = ramp._replace(steps=(*ramp.steps, (count, Fraction(bet))))
    return ramp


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
