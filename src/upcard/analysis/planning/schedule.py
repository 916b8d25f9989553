"""The search for a counter's bets: whole chips and few steps, within a risk of ruin.

A round's mean is the sum over the counts of bet × won, and its mean square that of bet² × squares.
The risk limits their ratio. For a given `boldness`, the bets with the greatest

    mean − mean square / (2 × boldness)

can be found exactly, a count at a time, and no other bets win as much with so little risk. So the
search looks for the greatest boldness that keeps to the risk. Whole chips leave gaps between one
boldness's bets and the next, and the runners-up at that boldness fill them.
"""

from collections.abc import Callable, Sequence
from math import ceil, floor, inf, log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.analysis.planning.reading import MAX_DOLLARS
from upcard.analysis.planning.request import PlanRequest
from upcard.engine.money import DOLLAR
from upcard.sim.figures import Floats, Tallies
from upcard.sim.money import bet_limits

_RARE = 0.002  # the highest counts share one bet, until they have this share of the rounds
_MOST_AMOUNTS = 150  # different bets that are tried; beyond that, some chips are passed over
_LOWEST_BETS_TRIED = 8
_RUNNERS_UP = 400
_BOLDNESS_RANGE, _HALVINGS = 1000, 10


class Schedule(NamedTuple):
    dollars: Floats  # on each spot, at each count
    bankroll_needed: float  # for the risk asked, by the rounds that it is scored on


class _Returns(NamedTuple):
    """What $1 bet at each count adds to a round's mean, and to its mean square."""

    won: Floats
    squares: Floats

    def mean(self, bets: Floats) -> Floats:
        mean: Floats = (bets * self.won).sum(axis=-1)
        return mean

    def risk_ratio(self, bets: Floats) -> Floats:
        """The mean square over the mean, to which the bankroll needed is in proportion."""
        mean, square = self.mean(bets), (bets**2 * self.squares).sum(axis=-1)
        ratio: Floats = np.divide(square, mean, out=np.full_like(mean, inf), where=mean > 0)
        return ratio


class ScheduleSearch:
    """A search that chooses bets on some rounds, and holds them to the risk on others.

    `played` says at which counts a bet is made. A row of `bets` has one for each group of counts.
    """

    def __init__(
        self, request: PlanRequest, played: Sequence[bool], chosen_on: Tallies, scored_on: Tallies
    ) -> None:
        self._request, self._played = request, np.array(played)
        self._groups = _group_counts(chosen_on.sum(axis=0)[self._played])
        self._for_choosing, self._for_scoring = self._returns(chosen_on), self._returns(scored_on)
        self._bankroll_for_ratio = -log(request.risk) / 2

    def safest(self) -> Schedule | None:
        """The bets that need the least bankroll. None if no bets win."""
        amounts = self._amounts(*bet_limits(self._request.table.house))
        amounts = self._amounts(amounts[0], min(amounts[-1], amounts[0] * self._request.spread))
        bets, ratio = self._best_at_boldness(amounts, inf, 1)[0], inf
        # Dinkelbach's method: each ratio gives the boldness at which to look for a lower one.
        while (lower := float(self._for_choosing.risk_ratio(bets))) < ratio:
            ratio, bets = lower, self._best_at_boldness(amounts, lower / 2, 1)[0]
        return None if ratio == inf else self._schedule(bets)

    def best(self, bankroll: float) -> Schedule | None:
        """The bets with the greatest win that keep to the risk. None if none were found."""
        if not (self._for_choosing.won > 0).any():
            return None
        greatest_ratio = bankroll / self._bankroll_for_ratio
        best, best_mean = None, 0.0
        for bound, low, high in self._bet_ranges(bankroll, greatest_ratio)[:_LOWEST_BETS_TRIED]:
            if bound <= best_mean:
                break
            bets = self._best_with_amounts(self._amounts(low, high), greatest_ratio)
            if bets is not None and self._for_choosing.mean(bets) > best_mean:
                best, best_mean = bets, float(self._for_choosing.mean(bets))
        return None if best is None else self._schedule(best)

    def _bet_ranges(
        self, bankroll: float, greatest_ratio: float
    ) -> list[tuple[float, float, float]]:
        """The ranges of bets worth searching, as (best possible win, lowest bet, top bet).

        The most promising is first. Its bound is the win of bets that need not be whole chips.
        """
        request = self._request
        least, most = bet_limits(request.table.house)
        most = max(least, min(most, bankroll / request.setup.most_spots))
        lows = self._amounts(least, min(most, max(least, most / request.spread) + request.chip))
        highs = np.minimum(most, lows * request.spread)
        won, squares = self._for_choosing
        edges = np.maximum.accumulate(won / squares)

        def smooth_bets(boldness: Floats) -> Floats:
            bets: Floats = np.clip(boldness[:, None] * edges, lows[:, None], highs[:, None])
            return bets

        def keeps_to_risk(boldness: Floats) -> NDArray[np.bool]:
            return self._for_scoring.risk_ratio(smooth_bets(boldness)) <= greatest_ratio

        bets = smooth_bets(_boldest(keeps_to_risk, np.full(len(lows), greatest_ratio / 2)))
        fits = self._for_scoring.risk_ratio(bets) <= greatest_ratio
        fits[0] = True  # whole chips may just fit where these bets just do not
        bounds = self._for_choosing.mean(bets)[fits].tolist()
        return sorted(zip(bounds, lows[fits], highs[fits], strict=True), reverse=True)

    def _best_with_amounts(self, amounts: Floats, greatest_ratio: float) -> Floats | None:
        """The bets of these amounts that win the most within the risk, if any keep to it."""

        def keeps_to_risk(boldness: Floats) -> NDArray[np.bool]:
            leader = self._best_at_boldness(amounts, boldness.item(), 1)
            return self._for_scoring.risk_ratio(leader) <= greatest_ratio

        boldness = _boldest(keeps_to_risk, np.array([greatest_ratio / 2])).item()
        leaders = self._best_at_boldness(amounts, boldness, _RUNNERS_UP)
        leaders = leaders[self._for_scoring.risk_ratio(leaders) <= greatest_ratio]
        return leaders[self._for_choosing.mean(leaders).argmax()] if len(leaders) else None

    def _best_at_boldness(self, amounts: Floats, boldness: float, how_many: int) -> Floats:
        """The schedules of these amounts that are best at this boldness, one in each row."""
        won, squares = self._for_choosing
        gains = np.outer(won, amounts) - np.outer(squares, amounts**2) / (2 * boldness)
        return amounts[_best_rising_paths(gains, self._request.steps, how_many)]

    def _amounts(self, low: float, high: float) -> Floats:
        """The bets in whole chips from `low` to `high`, or just `low` if there are none."""
        chip = round(self._request.chip * DOLLAR)
        fewest = ceil(round(low * DOLLAR) / chip)
        most = floor(round(min(high, MAX_DOLLARS) * DOLLAR) / chip)
        if most < fewest:
            return np.array([low])
        if most - fewest < _MOST_AMOUNTS:
            chips = np.arange(fewest, most + 1, dtype=np.float64)
        else:
            chips = np.unique(np.geomspace(fewest, most, _MOST_AMOUNTS).round())
        return chips * chip / DOLLAR

    def _returns(self, tallies: Tallies) -> _Returns:
        rounds, won, squares = tallies.sum(axis=0).T
        by_group = (np.bincount(self._groups, each[self._played]) for each in (won, squares))
        return _Returns(*(sums / rounds.sum() for sums in by_group))

    def _schedule(self, bets: Floats) -> Schedule:
        dollars = np.zeros(len(self._played))
        dollars[self._played] = bets[self._groups]
        return Schedule(
            dollars, self._bankroll_for_ratio * float(self._for_scoring.risk_ratio(bets))
        )


def _group_counts(tallies: Floats) -> NDArray[np.intp]:
    """Numbers the counts so that those which are to share a bet have one number.

    The losing counts share the lowest bet. The rarest high ones share the top bet, which keeps
    luck out of the choice.
    """
    rounds, won = tallies.T[:2]
    places = np.arange(len(rounds), dtype=np.intp)
    last_losing = max(won.cumsum().argmin(), (rounds > 0).argmax())
    from_here_up = rounds[::-1].cumsum()[::-1]
    starts_group = (places > last_losing) & (rounds > 0) & (from_here_up > _RARE * rounds.sum())
    return np.cumsum(starts_group, dtype=np.intp)


def _boldest(keeps_to_risk: Callable[[Floats], NDArray[np.bool]], least: Floats) -> Floats:
    """The greatest boldness from `least` up that keeps to the risk, in several searches at once."""
    low, high = least, least * _BOLDNESS_RANGE
    for _ in range(_HALVINGS):
        middle = np.sqrt(low * high)
        keeps = keeps_to_risk(middle)
        low, high = np.where(keeps, middle, low), np.where(keeps, high, middle)
    return low


def _best_rising_paths(gains: Floats, steps: int, how_many: int) -> NDArray[np.intp]:
    """The ways of taking a column from each row of `gains` that have the greatest sums.

    A path never moves to a lower column, and uses at most `steps` different ones.
    """
    rows, columns = gains.shape
    # ahead[row, rises, column] is the most that the rows from this one on can add, for a path
    # that has come to that column and may rise so many more times.
    ahead = np.zeros((rows + 1, steps, columns))
    for row in reversed(range(rows)):
        ahead[row] = staying = gains[row] + ahead[row + 1]
        rising = np.maximum.accumulate(staying[:-1, ::-1], axis=1)[:, ::-1]
        ahead[row, 1:] = np.maximum(staying[1:], rising)
    every_column = np.arange(columns, dtype=np.intp)
    paths = np.full((1, 1), -1, np.intp)  # before the first column, so that taking any is a step
    rises, sums = np.array([steps], np.intp), np.zeros(1)
    for row in range(rows):
        last = paths[:, -1:]
        rises_after = np.where(every_column > last, rises[:, None] - 1, rises[:, None])
        path, column = np.nonzero((every_column >= last) & (rises_after >= 0))
        rises, sums = rises_after[path, column], sums[path] + gains[row, column]
        promise = sums + ahead[row + 1, rises, column]
        kept = np.argpartition(-promise, min(how_many, len(promise)) - 1)[:how_many]
        paths = np.column_stack([paths[path[kept]], column[kept]])
        rises, sums = rises[kept], sums[kept]
    return paths[:, 1:]
