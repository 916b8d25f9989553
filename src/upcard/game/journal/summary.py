"""What the visits come to, beside what was to be expected, in figures and in words."""

from collections.abc import Sequence
from math import ceil, erfc, sqrt
from typing import NamedTuple

from upcard.engine.errors import counted
from upcard.engine.money import DOLLAR, format_money
from upcard.game.view.words import one_in
from upcard.store.visits import Visit

_ORDINARY = 2.0  # standard deviations
_BEYOND_BELIEF = 4.0
_POINTS_IN_A_PLOT = 60  # at least, so that the band is a curve


class JournalTotals(NamedTuple):
    """Money is dollars."""

    hours: float = 0.0
    result: float = 0.0
    expected: float = 0.0
    variance: float = 0.0

    @property
    def sd(self) -> float:
        return sqrt(self.variance)

    def after(self, visit: Visit, share: float = 1.0) -> "JournalTotals":
        """The totals with a visit added, or that share of it."""
        return JournalTotals(
            self.hours + share * visit.hours,
            round(self.result + share * visit.result / DOLLAR, 2),
            self.expected + share * visit.expected,
            self.variance + share * visit.variance,
        )


def totals_of(visits: Sequence[Visit]) -> JournalTotals:
    totals = JournalTotals()
    for visit in visits:
        totals = totals.after(visit)
    return totals


def running_totals(visits: Sequence[Visit]) -> list[JournalTotals]:
    """The totals from the start to the end of the last visit, for a plot."""
    points = [JournalTotals()]
    for visit in visits:
        before, steps = points[-1], ceil(_POINTS_IN_A_PLOT / len(visits))
        points += [before.after(visit, step / steps) for step in range(1, steps + 1)]
    return points


def summary_of(visits: Sequence[Visit]) -> list[str]:
    """Three sentences or so: the result, what was to be expected, and how unusual the gap is."""
    if not visits:
        return []
    totals = totals_of(visits)
    result, expected = round(totals.result), round(totals.expected)
    played = f"In {counted(len(visits), 'visit')} and {counted(totals.hours, 'hour')}"
    if totals.result:
        verb = "won" if totals.result > 0 else "lost"
        outcome = f"{played} you {verb} {format_money(round(abs(totals.result) * DOLLAR))}."
    else:
        outcome = f"{played} you broke even."
    if expected < 0:
        average = f"On average, that play loses {_dollars(expected)}: the price of the game."
    elif expected > 0:
        average = f"On average, that play wins {_dollars(expected)}."
    else:
        average = "On average, that play about breaks even."
    return [outcome, average, _how_unusual(result - expected, totals.sd)]


def _how_unusual(gap: int, sd: float) -> str:
    if not gap or not sd:
        return "Your result is that average."
    did = f"You did {_dollars(gap)} {'better' if gap > 0 else 'worse'} than that."
    if abs(gap) >= _BEYOND_BELIEF * sd:
        return (
            f"{did} Luck almost never makes so wide a gap, so check the hours, bets and tables "
            "that you entered."
        )
    chance = erfc(abs(gap) / sd / sqrt(2))
    if chance >= 0.95:
        often = "nearly every time"
    elif chance >= 0.25:
        often = f"about {round(10 * chance)} times in 10"
    else:
        often = f"about 1 time in {one_in(chance)}"
    luck = f"Luck alone makes a gap at least that wide, one way or the other, {often}"
    if abs(gap) <= _ORDINARY * sd:
        return f"{did} {luck}, so it says nothing about how you played."
    return f"{did} {luck}. That is unusual, but it happens."


def _dollars(whole: int) -> str:
    return format_money(abs(whole) * DOLLAR)
