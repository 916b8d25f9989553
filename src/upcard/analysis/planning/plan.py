"""A finished plan, as plain data. Money is dollars."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from upcard.analysis.planning.request import PlanRequest
from upcard.analysis.planning.typed import Bet
from upcard.counting import Count, IndexPlay
from upcard.sim.options import SURE
from upcard.tables import Table

SHARES = (0.05, 0.25, 0.5, 0.75, 0.95)  # the percentiles that are kept


class Estimate(float):
    """A simulated figure: a number like any other, which also has a `stderr`."""

    stderr: float

    def __new__(cls, value: float, stderr: float = 0.0) -> Self:
        estimate = super().__new__(cls, value)
        estimate.stderr = stderr
        return estimate

    @property
    def sign(self) -> int:
        """1 or -1, or 0 if it lies within its error."""
        return (self > SURE * self.stderr) - (self < -SURE * self.stderr)


class Difference(NamedTuple):
    """A rule in which a table differs from the best one."""

    words: str
    worth: float | None  # about what it adds to the return; None if it matters in other ways


class Trip(NamedTuple):
    trips: int  # that were played out
    broke: Estimate
    ahead: Estimate
    reached_goal: Estimate | None
    result: Estimate  # the average
    percentiles: list[float]  # of the result, at `SHARES`
    hours_to_broke: float | None  # the median, of those who went broke
    money_bet: Estimate  # in first bets
    win_per_hour: Estimate | None
    sd_per_hour: Estimate
    return_on_bets: Estimate | None
    covered_return: Estimate | None  # on the bets that left cash for every move
    hours: list[float]
    bands: list[list[float]]  # [one of SHARES, one of `hours`]: the bankroll
    paths: list[list[float]]  # a few whole trips
    histogram: list[tuple[float, float, float]]  # results from, to, and their share


@dataclass(frozen=True, repr=False)
class Plan:
    """Where no schedule keeps to the risk, `bets` is None, and so is all that follows from them."""

    request: PlanRequest
    table: Table
    index_plays: tuple[IndexPlay, ...]
    flat_return: Estimate  # of a flat bet, with cash for every move
    bets: list[Bet] | None = None
    win_per_hour: Estimate | None = None
    sd_per_hour: Estimate | None = None
    risk_of_ruin: Estimate | None = None  # playing for ever
    bankroll_needed: Estimate | None = None  # for the risk asked; None in a losing game
    trip: Trip | None = None
    safest_bets: list[Bet] | None = None  # without `bets`: those that need the least bankroll
    differences: list[Difference] = field(default_factory=list)
    notes: tuple[str, ...] = ()

    @property
    def rounds(self) -> int:
        return self.request.rounds

    @property
    def count(self) -> Count | None:
        return self.request.count

    @property
    def indices(self) -> Any:
        """As they were asked for."""
        return self.request.indices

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

        A progression bets alike at every table, and a flat bet's return is far surer than its own.
        """
        if self.request.progression == "flat":
            return self.win_per_hour
        return Estimate(100 * self.flat_return, 100 * self.flat_return.stderr)

    def __repr__(self) -> str:
        win = (
            "no bets" if self.win_per_hour is None else f"{self.win_per_hour:+.2f} dollars an hour"
        )
        return f"<Plan for {self.table.name}: {win}>"
