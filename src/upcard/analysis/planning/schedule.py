"""A counter's bets in dollars: the greatest win that keeps to a risk of ruin."""

from math import log
from typing import NamedTuple

import numpy as np

from upcard.analysis.planning.request import PlanRequest
from upcard.analysis.planning.typed import Bet
from upcard.engine.money import DOLLAR
from upcard.sim.best_ramp import halves, mean_and_variance, rising_bets
from upcard.sim.figures import Floats, Tallies
from upcard.tables import House

_CHIP = 5 * DOLLAR
_LEAST_BETS = 100  # tried as the least of a schedule
_TRIES = 400  # schedules for each of them
_RARE = 0.002  # the highest counts share one bet, until they have this share of the rounds


class Schedule(NamedTuple):
    dollars: Floats  # for each count
    keeps_to_risk: bool  # if not, it is the one that needs the least bankroll


def best_schedule(request: PlanRequest, house: House, tallies: Tallies, counts: range) -> Schedule:
    """It is chosen on the first of the tallies' `halves`, and is to be scored on the second."""
    chosen_on, scored_on = halves(tallies)
    bets = _candidates(request, house, _pooled(chosen_on), counts)
    mean, variance = mean_and_variance(chosen_on, bets)
    needed = bankroll_needed(mean, variance, request.risk)
    # The other rounds only have a veto, so that the risk reported is within the one asked for.
    also_needed = bankroll_needed(*mean_and_variance(scored_on, bets), request.risk)
    keeps = np.maximum(needed, also_needed) <= request.bankroll
    best = np.argmax(np.where(keeps, mean, -np.inf)) if keeps.any() else np.argmin(needed)
    return Schedule(bets[best], bool(keeps.any()))


def bankroll_needed(mean: Floats | float, variance: Floats | float, risk: float) -> Floats:
    """For that risk of ruin, playing for ever, from a round's mean and variance in dollars."""
    with np.errstate(all="ignore"):
        return np.where(mean > 0, -log(risk) * variance / (2 * mean), np.inf)


def bets_of(dollars: Floats, counts: range) -> list[Bet]:
    """The count at which each bet starts. The first stands at the last count that it holds for."""
    (changes,) = np.diff(dollars).nonzero()
    if not len(changes):
        return [Bet(0, float(dollars[0]))]
    return [Bet(counts[place], float(dollars[place])) for place in (changes[0], *changes + 1)]


def _candidates(request: PlanRequest, house: House, tallies: Tallies, counts: range) -> Floats:
    chip = DOLLAR if house.min_bet % _CHIP else _CHIP
    least = -(-house.min_bet // chip)
    cash = round(request.bankroll * DOLLAR) // request.spots
    most = max(least, (cash if house.max_bet == "none" else min(cash, house.max_bet)) // chip)
    widest = least * request.spread  # so that a small bankroll is told what it would need
    if house.max_bet != "none":
        widest = max(least, min(widest, house.max_bet // chip))
    most = max(most, widest)
    floor = counts[0] if request.sit_out_below is None else request.sit_out_below
    played = np.array(counts) >= floor
    lows = np.unique(np.geomspace(least, most, _LEAST_BETS).round()).astype(int).tolist()
    found = [
        rising_bets(tallies, played, low, min(most, low * request.spread), _TRIES) for low in lows
    ]
    dollars: Floats = np.concatenate(found) * chip / DOLLAR
    return dollars


def _pooled(tallies: Tallies) -> Tallies:
    """With the rarest high counts taken as one, which keeps luck out and the schedule short."""
    sums: Tallies = tallies.sum(axis=0, keepdims=True)
    from_here_up = sums[0, ::-1, 0].cumsum()[::-1]
    top = np.flatnonzero(from_here_up > _RARE * from_here_up[0])[-1]
    sums[0, top], sums[0, top + 1 :] = sums[0, top:].sum(axis=0), 0
    return sums
