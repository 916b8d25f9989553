"""Bet ramps: at each count, how many units to bet, on how many spots, and when to leave."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from upcard.sheets.numbers import MAX_COUNT, signed

MAX_UNITS = 10_000
USUAL_WALK = 6  # rounds


class Step(NamedTuple):
    """From this count up, so many units are bet on each of so many spots."""

    count: int  # type: ignore[assignment]
    units: Fraction
    spots: int | None = None  # None leaves it to the player's usual number

    def __str__(self) -> str:
        spots = f"{self.spots}x" if self.spots else ""
        return f"{self.count}:{spots}{float(self.units):g}"


class Ramp(NamedTuple):
    """A counter's bets. The steps are in order of count, and no steps is a flat bet."""

    steps: tuple[Step, ...] = ()
    sit_out_below: int | None = None
    leave_below: int | None = None  # for a fresh shoe
    walk: int = USUAL_WALK  # the rounds that leaving takes

    @classmethod
    def of(cls, steps: Sequence[Step]) -> "Ramp":
        """A ramp of these steps, without a first one that goes without saying, like `<=0: 1`."""
        shorter = cls(tuple(steps[1:]))
        if steps and steps[0] == Step(-MAX_COUNT, shorter.units(-MAX_COUNT)):
            return shorter
        return cls(tuple(steps))

    def units(self, count: int) -> Fraction:
        """The bet on each spot, which is 0 at a count where the player sits out or leaves."""
        sits_out = self.sit_out_below is not None and count < self.sit_out_below
        if sits_out or self.leaves(count):
            return Fraction(0)
        return self._step_at(count).units

    def spots(self, count: int, usual: int = 1) -> int:
        """How many spots are dealt to the player. A round sat out is dealt to the fewest."""
        if self.units(count):
            return self._step_at(count).spots or usual
        return min([usual, *(step.spots for step in self.steps if step.spots)])

    def spots_by_count(self, counts: Sequence[int], usual: int = 1) -> tuple[int, ...]:
        """The spots at each count. Where the player leaves, they are the fewest ever dealt."""
        dealt = {count: self.spots(count, usual) for count in counts if not self.leaves(count)}
        fewest = min(dealt.values(), default=usual)
        return tuple(dealt.get(count, fewest) for count in counts)

    def leaves(self, count: int) -> bool:
        """Whether the player leaves for a fresh shoe at this count, in place of betting."""
        return self.leave_below is not None and count < self.leave_below

    def _step_at(self, count: int) -> Step:
        count = max(count, -MAX_COUNT)
        for step in reversed(self.steps):
            if count >= step.count:
                return step
        # Below the first step the bet is one unit, unless that step itself sits out.
        sits_out = self.steps and not self.steps[0].units
        return Step(count, Fraction(0 if sits_out else 1))

    def __str__(self) -> str:
        """The steps, as `parse_ramp` reads them."""
        return ",".join(map(str, self.steps))


def counts_in_words(low: int | None, high: int | None) -> str:
    """A run of counts, such as `+2 to +3`. None is an open end: `+4 or more`."""
    if low is None:
        return "Any" if high is None else f"{signed(high)} or less"
    if high is None:
        return f"{signed(low)} or more"
    return signed(low) if low == high else f"{signed(low)} to {signed(high)}"
