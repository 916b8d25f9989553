"""Bet ramps: how many units to bet at each count."""

from fractions import Fraction
from typing import NamedTuple

from upcard.sheets.numbers import MAX_COUNT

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
