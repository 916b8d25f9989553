"""Bet ramps: how many units to bet at each count."""

from fractions import Fraction
from typing import NamedTuple

from upcard.counting.numbers import MAX_COUNT, entries_in, parse_count, parse_number
from upcard.engine import BadInput
from upcard.engine.errors import quoted

MAX_UNITS = 10_000


class Ramp(NamedTuple):
    """Each step is a count and the units bet from there up. With no steps, a flat bet."""

    steps: tuple[tuple[int, Fraction], ...] = ()
    sit_out_below: int | None = None

    def units(self, count: int) -> Fraction:
        """0 is sitting out. Below the first step it is 1, or 0 if that step sits out."""
        if self.sit_out_below is not None and count < self.sit_out_below:
            return Fraction(0)
        count = max(count, -MAX_COUNT)
        lowest = Fraction(not self.steps or self.steps[0][1] > 0)
        return next((units for at, units in reversed(self.steps) if count >= at), lowest)

    def __str__(self) -> str:
        """The steps, as `parse_ramp` reads them."""
        return ",".join(f"{count}:{float(units):g}" for count, units in self.steps)


def parse_ramp(text: str, sit_out_below: int | str | None = None) -> Ramp:
    """From `1:2,2:4`, in any order. No text is a flat bet."""
    steps: dict[int, Fraction] = {}
    for number, entry in enumerate(entries_in(text), 1):
        try:
            count, units = _step(entry)
            if steps.setdefault(count, units) != units:
                raise BadInput(f"The count {count} already has another bet. Keep one.")
        except BadInput as error:
            raise BadInput(f"Entry {number} of the ramp, {quoted(entry)}: {error}") from None
    floor = None if sit_out_below is None else parse_count(str(sit_out_below))
    return Ramp(tuple(sorted(steps.items())), floor)


def _step(entry: str) -> tuple[int, Fraction]:
    if entry.count(":") != 1:
        raise BadInput('Write count:units, with commas between, like "1:2,2:4,3:8".')
    count, bet = entry.split(":")
    units = parse_number(bet, "a number of units")
    if not 0 <= units <= MAX_UNITS:
        raise BadInput(f"A bet is from 0 units (sitting out) to {MAX_UNITS:,}.")
    return parse_count(count.removesuffix("+")), units
