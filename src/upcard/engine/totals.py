"""Sets of hand totals as a table's keys name them: "any", "none", "8-11" or "9-11, soft 19-20"."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from upcard.engine.errors import BadInput, one_of, quoted

_HARD, _SOFT = range(4, 22), range(12, 22)
_BETWEEN_RUNS = re.compile(r"[,;]|\s(?=soft|hard)")
_RUN = re.compile(r"(soft|hard)?\s*(\d\d?)(?:\s*(?:[-–—/:]|to)\s*(\d\d?))?")


class Total(NamedTuple):
    soft: bool
    points: int


_EVERY_TOTAL = frozenset(
    [*(Total(False, points) for points in _HARD), *(Total(True, points) for points in _SOFT)]
)


@lru_cache(256)  # every decision asks
def parse_totals(text: str) -> frozenset[Total]:
    """The totals that the text names. A bare number is a hard total."""
    text = text.strip().lower()
    if text == "any":
        return _EVERY_TOTAL
    if text == "none":
        return frozenset()
    runs = [run.strip() for run in _BETWEEN_RUNS.split(text) if run.strip()]
    return frozenset(total for run in runs or [text] for total in _parse_run(run))


def spell_totals(totals: Collection[Total]) -> str:
    """The one way that these totals are written, so that equal rules are equal text."""
    if len(totals) == len(_EVERY_TOTAL):
        return "any"
    return ", ".join(run.removeprefix("hard ") for run in _runs(totals)) or "none"


def totals_in_words(totals: Collection[Total]) -> str:
    """The totals for use in a sentence: "any total", or "hard 9-11 or soft 19-20"."""
    if len(totals) == len(_EVERY_TOTAL):
        return "any total"
    return one_of(_runs(totals)) if totals else "no total"


def _parse_run(text: str) -> list[Total]:
    match = _RUN.fullmatch(text)
    if not match:
        raise BadInput(f"{quoted(text)} is not a total or a range of totals.")
    soft, first, last = match[1] == "soft", int(match[2]), int(match[3] or match[2])
    possible = _SOFT if soft else _HARD
    if first not in possible or last not in possible or first > last:
        kind = "Soft" if soft else "Hard"
        raise BadInput(f"{kind} totals run from {possible[0]} up to {possible[-1]}.")
    return [Total(soft, points) for points in range(first, last + 1)]


def _runs(totals: Collection[Total]) -> list[str]:
    """Each run of consecutive totals, such as "hard 9-11". The hard ones come first."""
    runs = []
    for soft, first in sorted(totals):
        if (soft, first - 1) in totals:
            continue
        last = first
        while (soft, last + 1) in totals:
            last += 1
        points = f"{first}-{last}" if last > first else str(first)
        runs.append(f"{'soft' if soft else 'hard'} {points}")
    return runs
