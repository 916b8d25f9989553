"""The ramp with the highest SCORE, found from a run's tallies by count."""

from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from upcard.counting import MAX_COUNT, Ramp, Step
from upcard.sim.figures import Floats, Tallies
from upcard.sim.options import SURE

_RAMPS_TRIED = 2000


def best_units(tallies: Tallies, played: NDArray[np.bool], spread: int) -> Floats | None:
    """The bet at each count that gives the highest SCORE. None if it cannot be shown to win."""
    if not _wins_on_other_rounds(tallies, played, spread):
        return None
    return _highest_score(tallies, played, spread)


def ramp_betting(units: Floats, counts: range, own: Ramp, usual_spots: int) -> Ramp:
    """The fewest steps that bet these units, and sit out, leave and take spots as `own` does."""
    floors = [count for count in (own.sit_out_below, own.leave_below) if count is not None]
    lowest = max([-MAX_COUNT, *floors])
    steps: list[Step] = []
    before = 1.0, usual_spots
    for count, bet in zip(counts, units.tolist(), strict=True):
        spots = own.spots(count, usual_spots)
        if not lowest <= count <= MAX_COUNT or (bet, spots) == before:
            continue
        if not steps and not bet and count > lowest:  # a first step of 0 would hold below it too
            steps.append(Step(count - 1, Fraction(1)))
        steps.append(Step(count, Fraction(bet), None if spots == usual_spots else spots))
        before = bet, spots
    return own._replace(steps=tuple(steps))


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
    rounds, won, squares = tallies.sum(axis=0).T
    came_up, edges = played & (squares > 0), np.zeros(len(played))
    edges[came_up] = _rising_ratios(won[came_up], squares[came_up])
    edges = np.maximum.accumulate(edges.clip(min=0))
    if not edges.any():
        return np.where(played, 1.0, 0.0)
    proportions = np.geomspace(0.5 / edges.max(), spread / edges[edges > 0].min(), _RAMPS_TRIED)
    ramps = np.where(played, np.rint(np.outer(proportions, edges)).clip(1, spread), 0.0)
    mean = (ramps * won).sum(axis=1) / rounds.sum()
    variance = (ramps**2 * squares).sum(axis=1) / rounds.sum() - mean**2
    best: Floats = ramps[np.argmax(mean / np.sqrt(variance.clip(1e-300)))]
    return best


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
