"""A simulation's plots."""

import textwrap

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from upcard.counting import signed
from upcard.engine.errors import counted
from upcard.reports.pictures import BLUE, GOLD, GREEN, GREY, RED, find_fonts, put_title
from upcard.reports.sim.text import RARE, count_label, setting_of, with_error
from upcard.sim.figures import AtCount
from upcard.sim.money import money
from upcard.sim.result import Simulation

_PERCENT = FuncFormatter(lambda share, _: f"{round(100 * share, 4):g}%")
_TITLE, _LINE = 0.5, 0.15  # inches of the heading
_HOURS = 200  # of the outlook, for a game with no N0


def sim_figure(result: Simulation) -> Figure:
    rows, count = result.by_count(RARE), result.count
    by_count = count and len(rows) > 1
    lines = [textwrap.shorten(f"{label}: {text}", 170) for label, text in setting_of(result)]
    top, below = _TITLE + _LINE * len(lines), 7.3 if by_count else 4.9  # inches
    figure = Figure((11, top + below), dpi=130, layout="constrained")
    heading, body = figure.subfigures(2, squeeze=False, height_ratios=[top, below]).flat
    title = f"{textwrap.shorten(result.table.name, 70)}: {counted(result.rounds, 'round')}"
    heading.text(0.012, 1 - _LINE / top, title, size=15, weight="bold", va="top", parse_math=False)
    heading.text(0.012, 0, "\n".join(lines), size=8.5, color=GREY, va="bottom", parse_math=False)
    if count and by_count:
        (frequency, advantage), (bets, outlook) = body.subplots(2, 2)
        _frequency(frequency, rows)
        _advantage(advantage, rows)
        _bets(bets, result, rows)
        for axes in (frequency, advantage, bets):
            _label_counts(axes, rows, count.noun)
    else:
        outlook = body.subplots()
    _outlook(outlook, result)
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(axis="y", alpha=0.25)
        axes.set_axisbelow(True)
    find_fonts(figure)
    return figure


def _frequency(axes: Axes, rows: list[AtCount]) -> None:
    values, errors = np.array([row.frequency for row in rows], float).T
    axes.bar(_places(rows), values, yerr=errors, color=BLUE, ecolor=GREY)
    axes.yaxis.set_major_formatter(_PERCENT)
    put_title(axes, "How often each count comes, of all rounds")


def _advantage(axes: Axes, rows: list[AtCount]) -> None:
    values, errors = np.array([row.advantage for row in rows], float).T
    colours = [GREEN if value > 0 else RED for value in values]
    axes.bar(_places(rows), values, yerr=errors, color=colours, ecolor=GREY)
    axes.axhline(0, color=GREY, linewidth=0.8)
    axes.yaxis.set_major_formatter(_PERCENT)
    put_title(axes, "Won, of the initial bet, ± one standard error")


def _bets(axes: Axes, result: Simulation, rows: list[AtCount]) -> None:
    ramps = [] if result.own_bets else [("Your bets", result.ramp, result.unit, BLUE, "-")]
    if best := result.best:
        ramps.append(("Best ramp", best.ramp, best.unit, GOLD, "--"))
    for name, ramp, unit, colour, line in ramps:
        units = [float(ramp.units(count)) for count in _places(rows)]
        label = f"{name}, at {money(unit)} a unit" if unit else name
        axes.step(_places(rows), units, line, where="mid", color=colour, linewidth=2, label=label)
    axes.set_ylim(bottom=0)
    if ramps:
        axes.legend(frameon=False, loc="upper left")
    put_title(axes, "Units bet on each spot" if max(result.spots_by_count) > 1 else "Units bet")


def _outlook(axes: Axes, result: Simulation) -> None:
    """Draws the winnings over time, by the normal approximation, for one who never goes broke."""
    figures = result.figures
    win, swing = figures.win_per_hour, figures.sd_per_hour
    if win and swing:
        span = 2 * (swing.value / win.value) ** 2 if figures.n0 else _HOURS
        axes.yaxis.set_major_formatter(FuncFormatter(lambda amount, _: money(amount)))
        axes.set_xlabel("Hours of play")
        put_title(axes, f"Winnings with your bets: {with_error(win, '+$')} an hour")
    else:
        win, swing = figures.ev, figures.sd
        span = 2 * figures.n0.value if figures.n0 else _HOURS * result.rounds_per_hour
        axes.set_xlabel("Rounds")
        put_title(axes, f"Units won with your bets: {with_error(win, '+')} a round")
    times = span * np.linspace(0, 1, 200) ** 2
    mean, sd = win.value * times, swing.value * np.sqrt(times)
    colour = GREEN if figures.n0 else RED
    axes.plot(times, mean, color=colour, linewidth=2, label="Expected")
    for sds, alpha, label in [(1, 0.25, "2 players in 3"), (2, 0.12, "19 in 20")]:
        low, high = mean - sds * sd, mean + sds * sd
        axes.fill_between(times, low, high, color=colour, alpha=alpha, linewidth=0, label=label)
    axes.axhline(0, color=GREY, linewidth=0.8)
    axes.set_xlim(0, span)
    axes.legend(frameon=False, loc="upper left" if figures.n0 else "lower left")


def _places(rows: list[AtCount]) -> list[int]:
    """The count at which each row is drawn. A pooled row stands next to its neighbour."""
    return [rows[0].highest, *(row.lowest for row in rows[1:])]


def _label_counts(axes: Axes, rows: list[AtCount], noun: str) -> None:
    first, *_, last = _places(rows)
    ticks = MaxNLocator(9, integer=True, steps=[1, 2, 5, 10]).tick_values(first, last)
    room = (last - first) / 12
    labels = {int(at): signed(int(at)) for at in ticks if first + room < at < last - room}
    labels |= {first: count_label(rows[0], rows), last: count_label(rows[-1], rows)}
    axes.set_xticks(list(labels), list(labels.values()))
    axes.set_xlabel(f"{noun.capitalize()} at the bet")
