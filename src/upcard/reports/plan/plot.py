"""A plan's plots: bankrolls over time, and how the trips end."""

import textwrap
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, PercentFormatter

from upcard.analysis.planning.plan import Plan, TripSummary
from upcard.reports.pictures import BLUE, GREEN, GREY, RED, put_title
from upcard.reports.plan.words import answer_in_sentences
from upcard.sim.money import money

_DOLLARS = FuncFormatter(lambda amount, _: money(round(amount)).replace("$", r"\$"))
_LINE, _ROW = 0.24, 3.6  # inches


def plans_figure(plans: Sequence[Plan]) -> Figure:
    lines = textwrap.wrap(" ".join(answer_in_sentences(plans)), 125)
    played = [(plan, plan.trip) for plan in plans if plan.trip]
    heights = [_LINE * (len(lines) + 1), _ROW * len(played) or 0.01]
    figure = Figure((11, sum(heights)), dpi=130, layout="constrained")
    heading, body = figure.subfigures(2, squeeze=False, height_ratios=heights).flat
    heading.text(0.012, 0.85, "\n".join(lines), size=11, va="top", parse_math=False)
    if not played:
        return figure
    rows = body.subplots(len(played), 2, sharey="col", squeeze=False, width_ratios=[3, 2])
    for (plan, trip), (over_time, endings) in zip(played, rows, strict=True):
        _bankrolls(over_time, plan, trip)
        _endings(endings, trip)
    rows[-1, 0].legend(frameon=False, loc="upper center", bbox_to_anchor=(0.5, -0.18), ncols=3)
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
    return figure


def _bankrolls(axes: Axes, plan: Plan, trip: TripSummary) -> None:
    lowest, low, middle, high, highest = trip.bands
    for bottom, top, alpha, label in [
        (lowest, highest, 0.12, "The middle 9 in 10"),
        (low, high, 0.25, "The middle half"),
    ]:
        axes.fill_between(trip.hours, bottom, top, color=BLUE, alpha=alpha, lw=0, label=label)
    for path in trip.paths:
        axes.plot(trip.hours, path, color=GREY, linewidth=0.6, alpha=0.6)
    axes.plot(trip.hours, middle, color=BLUE, linewidth=2.2, label="The middle trip")
    axes.axhline(trip.bankroll, color=GREY, linewidth=0.8, linestyle="--")
    axes.yaxis.set_major_formatter(_DOLLARS)
    axes.set(xlabel="Hours of play", xlim=(0, trip.hours[-1]))
    put_title(axes, f"{plan.table.title}: your bankroll")


def _endings(axes: Axes, trip: TripSummary) -> None:
    for start, end, share in trip.histogram:
        colour = GREEN if start + end > 0 else RED
        axes.bar(start, share, end - start, align="edge", color=colour, edgecolor="white", lw=0.5)
    axes.xaxis.set_major_formatter(_DOLLARS)
    axes.xaxis.get_major_locator().set_params(nbins=5)  # type: ignore[call-arg]
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.set_xlabel("Won or lost")
    put_title(axes, "How the trips end")
