"""A finished plan, as plain data. Money is dollars."""

from dataclasses import dataclass
from math import hypot
from typing import NamedTuple, Self

from upcard.analysis.planning.reading import Bet
from upcard.analysis.planning.request import PlanRequest
from upcard.counting import Count, IndexPlay
from upcard.sim.options import SURE
from upcard.strategy.policy import Policy
from upcard.tables import Table

PERCENTILES = (0.05, 0.25, 0.5, 0.75, 0.95)


class Estimate(float):
    """A simulated figure: a number like any other, which also has a `stderr`."""

    stderr: float

    def __new__(cls, value: float, stderr: float = 0.0) -> Self:
        estimate = super().__new__(cls, value)
        estimate.stderr = stderr
        return estimate

    @property
    def sign(self) -> int:
        """1 for a sure gain, -1 for a sure loss, and 0 for a figure that lies within its error."""
        if abs(self) <= SURE * self.stderr:
            return 0
        return 1 if self > 0 else -1

    def minus(self, other: "Estimate") -> "Estimate":
        """The difference between this estimate and one whose error is unrelated."""
        return Estimate(self - other, hypot(self.stderr, other.stderr))

    def times(self, factor: float) -> "Estimate":
        return Estimate(self * factor, self.stderr * abs(factor))


class Hourly(NamedTuple):
    """What an hour of play brings, with cash for every move."""

    win_per_hour: Estimate
    sd_per_hour: Estimate


class Difference(NamedTuple):
    """A way in which a table differs from the best one."""

    words: str
    worth: float | None  # what it adds to the return; None if the table cannot be played


class ErrorCosts(NamedTuple):
    """What a profile's measured errors cost, in dollars an hour."""

    flawless_win: Estimate  # with the same bets
    gain_by_drill: dict[str, float]  # by the drill's title, the greatest first


class TripSummary(NamedTuple):
    """How the trips went that began with this `bankroll`."""

    bankroll: float
    trips: int  # how many were played out
    broke: Estimate
    ahead: Estimate
    reached_goal: Estimate | None
    hours_to_broke: float | None  # the median, of those who went broke
    money_bet: Estimate  # in first bets, without side bets
    result: Estimate  # the average, with the luck of the cards taken out
    short_of_cash: float  # the part of `result` due to moves that the cash did not cover
    from_side_bets: float  # the part of `result` that is due to side bets
    hourly: Hourly  # for the hours that were played, with the cash that there was
    percentiles: list[float]  # of the result, at `PERCENTILES`
    hours: list[float]  # the moments at which the cash was noted
    bands: list[list[float]]  # for each of `PERCENTILES`, the cash at each of `hours`
    paths: list[list[float]]  # for a few whole trips, the cash at each of `hours`
    histogram: list[tuple[float, float, float]]  # each bar's least and greatest result, and share

    @property
    def return_on_bets(self) -> Estimate | None:
        """What the hands win for each dollar of first bets. None if no bet was ever made."""
        on_hands = Estimate(self.result - self.from_side_bets, self.result.stderr)
        return on_hands.times(1 / self.money_bet) if self.money_bet else None


@dataclass(frozen=True, repr=False)
class Plan:
    """The answer for one table.

    Where no schedule keeps to the risk, `bets` is None, and so is all that follows from them.
    """

    request: PlanRequest
    chart: Policy
    index_plays: tuple[IndexPlay, ...]
    flat_return: Estimate  # of a flat bet, with cash for every move
    fresh_shoe_return: float | None = None  # the same, just after a shuffle; only for the chart
    notes: tuple[str, ...] = ()
    bets: list[Bet] | None = None
    safest_bets: list[Bet] | None = None  # those that need the least bankroll, if that was asked
    win_per_hour: Estimate | None = None
    sd_per_hour: Estimate | None = None
    bet_per_hour: float | None = None  # in first bets
    score: Estimate | None = None  # a million over N0
    n0: Estimate | None = None  # the rounds until the expected win is one standard deviation
    risk_of_ruin: Estimate | None = None  # playing for ever
    bankroll_needed: Estimate | None = None  # for ever, at the risk asked; None in a losing game
    trip_bankroll: Estimate | None = None  # how much to bring, if no bankroll was given
    trip: TripSummary | None = None
    without_sides: "Plan | None" = None  # the same plan, if this one has side bets
    error_costs: ErrorCosts | None = None
    differences: tuple[Difference, ...] = ()

    @property
    def table(self) -> Table:
        return self.request.table

    @property
    def rounds(self) -> int:
        return self.request.rounds

    @property
    def count(self) -> Count | None:
        return self.request.setup.count

    @property
    def broke(self) -> Estimate | None:
        return self.trip.broke if self.trip else None

    @property
    def ahead(self) -> Estimate | None:
        return self.trip.ahead if self.trip else None

    @property
    def reached_goal(self) -> Estimate | None:
        return self.trip.reached_goal if self.trip else None

    @property
    def merit(self) -> Estimate | None:
        """What tables are compared by: the win an hour, or under a progression that on $100 bet.

        A progression's bets depend on the cash, and it changes no table's return.
        """
        if self.request.progression == "flat":
            return self.win_per_hour
        return self.flat_return.times(100)

    def __repr__(self) -> str:
        if self.win_per_hour is None:
            return f"<Plan for {self.table.name}: no bets>"
        return f"<Plan for {self.table.name}: {self.win_per_hour:+.2f} dollars an hour>"
