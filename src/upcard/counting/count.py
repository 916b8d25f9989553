"""The count that bets and plays go by: a system, and a convention for the true count."""

from fractions import Fraction
from typing import Any, NamedTuple

from msgspec import Struct

from upcard.counting.systems import SYSTEMS, System
from upcard.engine import DECK, BadInput, Round, Shoe
from upcard.engine.errors import quoted, way_out

# The step, in cards, to which the unseen decks are estimated.
DECK_ESTIMATES = {"half": 26, "whole": 52, "quarter": 13, "exact": 1}
ROUNDINGS = {"floor": "floored", "truncate": "truncated", "round": "rounded"}


class Reading(NamedTuple):
    running: Fraction
    unseen: int  # cards, a face-down hole card among them
    decks: Fraction  # as estimated
    true: int


class Count(Struct, frozen=True, repr_omit_defaults=True):
    system: System = SYSTEMS["hilo"]
    deck_estimate: str = "half"
    rounding: str = "floor"

    def __post_init__(self) -> None:
        for what, typed, choices in [
            ("deck estimate", self.deck_estimate, list(DECK_ESTIMATES)),
            ("rounding", self.rounding, list(ROUNDINGS)),
        ]:
            if typed not in choices:
                raise BadInput(f"There is no {what} {quoted(typed)}. {way_out(typed, choices)}")

    @property
    def noun(self) -> str:
        return "true count" if self.system.is_balanced else "running count"

    @property
    def convention(self) -> str:
        """In words, for reports."""
        rounded = ROUNDINGS[self.rounding]
        if not self.system.is_balanced:
            return "running count as it stands" + f", {rounded}" * (self.system.scale > 1)
        if self.deck_estimate == "exact":
            return f"true count by exact decks, {rounded}"
        return f"true count by the nearest {self.deck_estimate} deck, {rounded}"

    def decks_left(self, unseen: int) -> Fraction:
        """The estimate, which is never zero. Halfway between two steps goes up."""
        step = DECK_ESTIMATES[self.deck_estimate]
        return Fraction(max(1, (2 * unseen + step) // (2 * step)) * step, len(DECK))

    def true_count(self, running: Fraction | int, unseen: int) -> int:
        """What bets and plays go by. For an unbalanced system, that is the running count."""
        return int(self.true_counts(running.numerator, running.denominator, unseen))

    def true_counts(self, points: Any, scale: int, unseen: int) -> Any:
        """For a running count of points/scale. `points` may be a whole array of integers."""
        decks = self.decks_left(unseen) if self.system.is_balanced else Fraction(1)
        above, below = points * decks.denominator, scale * decks.numerator
        if self.rounding == "truncate":
            return (above + (above < 0) * (below - 1)) // below
        if self.rounding == "round":  # halves go away from zero
            return (2 * above + below - (above < 0)) // (2 * below)
        return above // below

    def read(self, shoe: Shoe, round: Round | None = None) -> Reading:
        """The count now: within `round`, or else for the next bet, after any shuffle that is due.

        Infinite decks have nothing to count, and always read 0.
        """
        size = shoe.rules.shoe_size
        if not size:
            return Reading(Fraction(0), 0, Fraction(0), 0)
        seen = [card.value for card in shoe.seen(round)]
        running, unseen = self.system.running_count(seen, size // len(DECK)), size - len(seen)
        return Reading(running, unseen, self.decks_left(unseen), self.true_count(running, unseen))
