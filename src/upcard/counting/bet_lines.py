"""A counter's bets in dollars, as the lines of a report or a card."""

from collections.abc import Iterable
from itertools import groupby

from upcard.engine.money import DOLLAR, format_money
from upcard.sheets.numbers import signed


def bet_lines(bets: Iterable[tuple[int, float]]) -> list[tuple[str, str]]:
    """Counts and dollars in words. Each bet is from its count up, the first from below too."""
    steps = [next(alike) for _, alike in groupby(sorted(bets), lambda step: step[1])]
    entries = []
    for place, (low, dollars) in enumerate(steps):
        if place + 1 == len(steps):
            counts = f"{signed(low)} or more" if place else "Any"
        elif (high := steps[place + 1][0] - 1) == low and place:
            counts = signed(low)
        else:
            counts = f"{signed(low)} to {signed(high)}" if place else f"{signed(high)} or less"
        entries.append((counts, format_money(round(dollars * DOLLAR)) if dollars else "sit out"))
    return entries
