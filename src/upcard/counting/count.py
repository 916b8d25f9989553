"""The count that bets and plays go by: a system, and a convention for the true count."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from upcard.counting.systems import FULL_DECK, SYSTEMS, CardsOfEachValue, System, by_value
from upcard.engine import BadInput, Card, Round, Rules, Shoe
from upcard.engine.errors import quoted, way_out

# Into how many steps a deck is cut when the unseen decks are estimated; 0 is card by card.
DECK_ESTIMATES = {"half": 2, "whole": 1, "quarter": 4, "exact": 0}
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
    deck: CardsOfEachValue = FULL_DECK

    def __post_init__(self) -> None:
        for what, typed, choices in [
            ("deck estimate", self.deck_estimate, list(DECK_ESTIMATES)),
            ("rounding", self.rounding, list(ROUNDINGS)),
        ]:
            if typed not in choices:
                raise BadInput(f"There is no {what} {quoted(typed)}. {way_out(typed, choices)}")

    def at(self, rules: Rules) -> "Count":
        """The same count, for the kind of deck that this table deals."""
        return replace(self, deck=by_value(rules.deck))

    @property
    def deck_size(self) -> int:
        return sum(self.deck)

    @property
    def drift(self) -> Fraction:
        """What one whole deck adds to the running count: for Hi-Lo, 0, or 4 on Spanish decks."""
        return self.system.sum_over(self.deck)

    @property
    def is_true(self) -> bool:
        """The running count is divided by the decks left. An unbalanced one is used as it is."""
        return self.system.is_balanced or not self.drift

    @property
    def noun(self) -> str:
        return "true count" if self.is_true else "running count"

    @property
    def convention(self) -> str:
        """In words, for reports."""
        rounded = ROUNDINGS[self.rounding]
        if not self.is_true:
            return "running count as it stands" + f", {rounded}" * (self.system.scale > 1)
        shift = f", {'plus' if self.drift > 0 else 'minus'} {float(abs(self.drift)):g}"
        by = "exact decks" if self.deck_estimate == "exact" else "the nearest {} deck"
        return f"true count by {by.format(self.deck_estimate)}{shift * bool(self.drift)}, {rounded}"

    def running_count(self, seen: Iterable[int], decks: int) -> Fraction:
        """After these card values. A true count ends the shoe at 0, and any other at `drift`."""
        return self.system.sum_of(seen) + self.drift * ((not self.is_true) - decks)

    def decks_left(self, unseen: int) -> Fraction:
        """The estimate, which is never zero. Halfway between two steps goes up."""
        steps = DECK_ESTIMATES[self.deck_estimate] or self.deck_size
        step = self.deck_size // steps
        return Fraction(max(1, (2 * unseen + step) // (2 * step)), steps)

    def true_count(self, running: Fraction | int, unseen: int) -> int:
        """What bets and plays go by. For an unbalanced system, that is the running count."""
        return int(self.true_counts(running.numerator, running.denominator, unseen))

    def true_counts(self, points: Any, scale: int, unseen: int) -> Any:
        """For a running count of points/scale. `points` may be a whole array of integers."""
        above, below = points, scale
        if self.is_true:
            decks, drift = self.decks_left(unseen), self.drift
            above, below = above * decks.denominator, below * decks.numerator
            if drift:
                above = above * drift.denominator + drift.numerator * below
                below *= drift.denominator
        if self.rounding == "truncate":
            return (above + (above < 0) * (below - 1)) // below
        if self.rounding == "round":  # halves go away from zero
            return (2 * above + below - (above < 0)) // (2 * below)
        return above // below

    def read(self, shoe: Shoe, round: Round | None = None) -> Reading:
        """The count now: within `round`, or else for the next bet, after any due shuffle."""
        return self.after(shoe.rules, shoe.seen(round))

    def after(self, rules: Rules, seen: Iterable[Card]) -> Reading:
        """The count once these cards of the table's shoe are seen. Infinite decks read 0."""
        if not rules.shoe_size:
            return Reading(Fraction(0), 0, Fraction(0), 0)
        count, values = self.at(rules), [card.value for card in seen]
        running = count.running_count(values, rules.shoe_size // count.deck_size)
        unseen = rules.shoe_size - len(values)
        return Reading(running, unseen, count.decks_left(unseen), count.true_count(running, unseen))
