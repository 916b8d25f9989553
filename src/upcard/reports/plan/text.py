"""Plans as text for 80 columns: the answer, then the figures."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from textwrap import TextWrapper, fill

from rich.cells import chop_cells, set_cell_size

from upcard.analysis.planning.plan import Plan, TripSummary
from upcard.engine.errors import counted
from upcard.reports.plan import rows
from upcard.reports.plan.words import answer_in_sentences, at_table
from upcard.sim.money import money

_WIDTH, _LABEL_WIDTH, _COLUMN_WIDTH = 80, 32, 24
_PLOT_ROWS, _PLOT_COLUMNS = 11, 64
_SIDE_BY_SIDE = (_WIDTH - _LABEL_WIDTH) // _COLUMN_WIDTH
_UNBREAKABLE_SPACE = "\N{NO-BREAK SPACE}"


def plans_text(plans: Sequence[Plan]) -> str:
    best, is_comparison = plans[0], len(plans) > 1
    parts = [paragraph(" ".join(answer_in_sentences(plans)))]
    for plan in plans:
        parts += _bets_and_plays(plan, f" {at_table(plan)}" if is_comparison else "")
    for first in range(0, len(plans), _SIDE_BY_SIDE):
        parts.append(_figures(plans[first : first + _SIDE_BY_SIDE], with_titles=is_comparison))
    for plan in plans[1:]:
        differences = "; ".join(rows.difference_lines(plan)) or "nothing that matters"
        line = f"{plan.table.title} differs from {best.table.title} in: {differences}."
        parts.append(paragraph(line, indent="  "))
    if best.trip:
        heading = f"At {best.table.title}:\n" if is_comparison else ""
        parts.append(heading + _plot(best.trip))
    return "\n\n".join([*parts, paragraph(rows.small_print(plans))])


def paragraph(text: str, indent: str = "") -> str:
    return fill(text, _WIDTH, subsequent_indent=indent, break_on_hyphens=False)


def _bets_and_plays(plan: Plan, where: str) -> Iterator[str]:
    """The bets and the index plays, if the plan has any."""
    bets = rows.bet_rows(plan)
    if not plan.count or not bets:
        return
    heading = f"{plan.count.noun.capitalize():<15}Bet{where}"
    yield "\n".join([heading, *(f"  {counts:<13}{bet}" for counts, bet in bets)])
    if plays := [line.replace(" ", _UNBREAKABLE_SPACE) for line in rows.index_lines(plan)]:
        heading = f"{counted(len(plays), 'index play')}, each from its count up"
        listed = paragraph(f"{heading}: {', '.join(plays)}.", "  ")
        yield listed.replace(_UNBREAKABLE_SPACE, " ")


def _figures(plans: Sequence[Plan], *, with_titles: bool) -> str:
    lines = [
        f"{label:<{_LABEL_WIDTH - 1}} " + "".join(f"{cell:<{_COLUMN_WIDTH - 1}} " for cell in cells)
        for label, *cells in rows.side_by_side(plans)
    ]
    if with_titles:
        lines = [*_headings(plans), *lines]
    return "\n".join(line.rstrip() for line in lines)


def _headings(plans: Sequence[Plan]) -> Iterator[str]:
    """The lines of titles over the columns. A long title wraps, as a cut one could mislead."""
    width = _COLUMN_WIDTH - 2
    wrapper = TextWrapper(width, break_on_hyphens=False)
    # A Chinese letter takes two places, which only `chop_cells` allows for.
    titles = [
        [part for line in wrapper.wrap(plan.table.title) for part in chop_cells(line, width)]
        for plan in plans
    ]
    for parts in zip_longest(*titles, fillvalue=""):
        yield " " * _LABEL_WIDTH + "".join(set_cell_size(part, _COLUMN_WIDTH) for part in parts)


def _plot(trip: TripSummary) -> str:
    """The bands of the bankroll over time, in shades."""
    low, high = min(trip.bands[0]), max(trip.bands[-1])
    step = (high - low) / (_PLOT_ROWS - 1) or 1
    last = len(trip.hours) - 1
    moments = [round(column * last / (_PLOT_COLUMNS - 1)) for column in range(_PLOT_COLUMNS)]
    levels = [[round((band[at] - low) / step) for band in trip.bands] for at in moments]
    labels = {0: low, _PLOT_ROWS - 1: high, round((trip.bankroll - low) / step): trip.bankroll}
    lines = ["Your money:  █ the middle trip   ▒ the middle half   ░ the middle 9 in 10"]
    for row in reversed(range(_PLOT_ROWS)):
        label = money(round(labels[row])) if row in labels else ""
        cells = (_shade(row, *level) for level in levels)
        lines.append(f"{label:>12} │{''.join(cells)}".rstrip())
    end = f"{trip.hours[-1]:,.3g} h" if trip.hours[-1] < 100 else f"{trip.hours[-1]:,.0f} h"
    lines += [f"{'':>12} └{'─' * _PLOT_COLUMNS}", f"{'0':>15}{end:>{_PLOT_COLUMNS - 1}}"]
    return "\n".join(lines)


def _shade(row: int, lowest: int, low: int, middle: int, high: int, highest: int) -> str:
    if row == middle:
        return "█"
    if low <= row <= high:
        return "▒"
    return "░" if lowest <= row <= highest else " "
