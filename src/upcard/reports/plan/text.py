"""Plans as text for 80 columns: the answer, then the figures."""

from collections.abc import Iterator, Sequence
from textwrap import fill

from rich.text import Text

from upcard.analysis.planning import plan_rows, words
from upcard.analysis.planning.plan import Plan

_WIDTH, _LABEL, _COLUMN = 80, 32, 24
_PLOT_ROWS, _PLOT_COLUMNS = 11, 64
_SIDE_BY_SIDE = (_WIDTH - _LABEL) // _COLUMN


def plans_text(plans: Sequence[Plan]) -> str:
    best = plans[0]
    parts = [fill(" ".join(words.lead(plans)), _WIDTH, break_on_hyphens=False), *_bets(best)]
    for first in range(0, len(plans), _SIDE_BY_SIDE):
        parts.append(_figures(plans[first : first + _SIDE_BY_SIDE], headed=len(plans) > 1))
    for plan in plans[1:]:
        differences = ", ".join(plan_rows.difference_lines(plan)) or "nothing that matters"
        line = f"{plan.table.title} differs from {best.table.title} in: {differences}."
        parts.append(fill(line, _WIDTH, subsequent_indent="  "))
    parts += _plot(best)
    trips = f"{best.trip.trips:,} trips of " if best.trip else ""
    method = f"{trips}{plan_rows.setting(best.request)}. ± is one standard error."
    return "\n\n".join([*parts, fill(method, _WIDTH)])


def _bets(plan: Plan) -> Iterator[str]:
    if plan.count and (rows := plan_rows.bet_rows(plan)):
        where = f" at {plan.table.title}" * (len(plan.request.tables) > 1)
        heading = f"{plan.count.noun.capitalize():<15}Bet{where}"
        yield "\n".join([heading, *(f"  {counts:<13}{bet}" for counts, bet in rows)])


def _figures(plans: Sequence[Plan], *, headed: bool) -> str:
    titles = "".join(_heading(plan.table.title) for plan in plans)
    rows = [
        f"{label:<{_LABEL}}{''.join(f'{cell:<{_COLUMN - 1}} ' for cell in cells)}"
        for label, *cells in plan_rows.side_by_side(plans)
    ]
    return "\n".join(row.rstrip() for row in [" " * _LABEL + titles] * headed + rows)


def _heading(title: str) -> str:
    """As wide as a column, though a Chinese letter takes two places."""
    heading = Text(title)
    heading.truncate(_COLUMN - 2, overflow="ellipsis", pad=True)
    return f"{heading.plain}  "


def _plot(plan: Plan) -> Iterator[str]:
    """The bands of the bankroll over time, in shades."""
    if not (trip := plan.trip):
        return
    low, high = min(trip.bands[0]), max(trip.bands[-1])
    step = (high - low) / (_PLOT_ROWS - 1) or 1
    last = len(trip.hours) - 1
    moments = [round(column * last / (_PLOT_COLUMNS - 1)) for column in range(_PLOT_COLUMNS)]
    levels = [[round((band[at] - low) / step) for band in trip.bands] for at in moments]
    start = round((plan.request.bankroll - low) / step)
    labels = {0: low, _PLOT_ROWS - 1: high, start: plan.request.bankroll}
    lines = ["Bankroll:  █ the middle trip   ▒ half of trips   ░ 9 trips in 10"]
    for row in reversed(range(_PLOT_ROWS)):
        label = plan_rows.money(round(labels[row])) if row in labels else ""
        cells = (_shade(row, *level) for level in levels)
        lines.append(f"{label:>12} │{''.join(cells)}".rstrip())
    end = f"{plan.request.hours:,.4g} h"
    yield "\n".join(
        [*lines, f"{'':>12} └{'─' * _PLOT_COLUMNS}", f"{'0':>15}{end:>{_PLOT_COLUMNS - 1}}"]
    )


def _shade(row: int, lowest: int, low: int, middle: int, high: int, highest: int) -> str:
    if row == middle:
        return "█"
    return "▒" if low <= row <= high else "░" if lowest <= row <= highest else " "
