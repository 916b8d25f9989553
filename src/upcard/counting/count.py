"""The count that bets and plays go by: a system, and a convention for the true count."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from upcard.counting.systems import FULL_DECK, SYSTEMS, CardsOfEachValue, System, by_value
from upcard.engine import BadInput, Card, Round, Rules, Shoe
from upcard.engine.errors import quoted, way_out
from upcard.sheets.numbers import MAX_COUNT, signed

COUNTS = range(-MAX_COUNT - 1, MAX_COUNT + 2)  # the ends stand for all that lies beyond
# Into how many steps a deck is cut when the unseen decks are estimated; 0 is card by card.
DECK_ESTIMATES = {"half": 2, "whole": 1, "quarter": 4, "exact": 0}
ROUNDINGS = {"floor": "floored", "truncate": "truncated", "round": "rounded"}


class Reading(NamedTuple):
    """The count at one moment. Plays go by `true`, and bets and leaving by `for_bet`."""

    running: Fraction
    unseen: int  # cards, a face-down hole card among them
    decks: Fraction  # as estimated
    true: int
    for_bet: int  # differs from `true` only with a side count of aces
    aces_seen: int
    surplus_aces: int  # those unseen, less their usual share of the unseen cards


class Count(Struct, frozen=True, repr_omit_defaults=True):
    """A system's tags, and how its running count becomes the count that bets and plays go by."""

    system: System = SYSTEMS["hilo"]
    deck_estimate: str = "half"
    rounding: str = "floor"
    deck: CardsOfEachValue = FULL_DECK
    start: int | None = None  # an unbalanced system's count after a shuffle, if not its usual one

    def __post_init__(self) -> None:
        for what, typed, choices in [
            ("deck estimate", self.deck_estimate, list(DECK_ESTIMATES)),
            ("rounding", self.rounding, list(ROUNDINGS)),
        ]:
            if typed not in choices:
                raise BadInput(f"There is no {what} {quoted(typed)}. {way_out(typed, choices)}")
        if self.start is not None and self.system.is_balanced:
            raise BadInput(
                f"{self.system.title} is balanced, so its start cannot be moved. A starting count "
                "is for an unbalanced system, such as ko or red7."
            )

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
        """Whether the running count is divided by the decks left. An unbalanced one is not."""
        return self.system.is_balanced or (not self.drift and self.start is None)

    @property
    def noun(self) -> str:
        return "true count" if self.is_true else "running count"

    @property
    def convention(self) -> str:
        """How the count is worked out, in words, for reports."""
        return self._convention_from(self.start)

    def convention_at(self, rules: Rules) -> str:
        """The `convention`, with where the running count starts at this table."""
        start = self.after(rules, ()).running if rules.shoe_size else None
        if self.is_true and start:
            return f"{self.convention}, with the running count from {signed(start)}"
        return self._convention_from(start)

    def _convention_from(self, start: Fraction | int | None) -> str:
        rounded = ROUNDINGS[self.rounding]
        if not self.is_true:
            whence = "as it stands" if start is None else f"from {signed(start)}"
            has_fractions = self.system.scale > 1
            return f"running count {whence}" + (f", {rounded}" if has_fractions else "")
        estimate = self.deck_estimate
        by = "exact decks" if estimate == "exact" else f"the nearest {estimate} deck"
        if self.drift:
            by += f", {'plus' if self.drift > 0 else 'minus'} {float(abs(self.drift)):g}"
        return f"true count by {by}, {rounded}"

    def running_count(self, seen: Iterable[Card | int], decks: int) -> Fraction:
        """The running count after these cards, or card values, have come from so many decks."""
        start = self.system.start(decks, self.deck) if self.start is None else self.start
        return start + self.system.sum_of(seen)

    def decks_left(self, unseen: int) -> Fraction:
        """The estimate of the unseen decks, which is never zero. Halfway between steps goes up."""
        steps = DECK_ESTIMATES[self.deck_estimate] or self.deck_size
        step = self.deck_size // steps
        return Fraction(max(1, (2 * unseen + step) // (2 * step)), steps)

    def usual_aces(self, unseen: int) -> int:
        """The aces that so many unseen cards hold on average, to the nearest whole."""
        return (2 * unseen * self.deck[0] + self.deck_size) // (2 * self.deck_size)

    def true_count(self, running: Fraction | int, unseen: int) -> int:
        """The whole number that plays go by. For an unbalanced system, it is the running count."""
        return int(self.true_counts(running.numerator, running.denominator, unseen))

    def true_counts(self, points: Any, scale: int, unseen: int) -> Any:
        """`true_count` for a running count of points/scale. `points` may be an integer array."""
        above, below = points, scale
        if self.is_true:
            decks, drift = self.decks_left(unseen), self.drift
            above, below = above * decks.denominator, below * decks.numerator
            if drift:
                above = above * drift.denominator + drift.numerator * below
                below *= drift.denominator
        if self.rounding == "floor":
            return above // below
        sign = 1 - 2 * (above < 0)  # no `if`, as this may be an array
        if self.rounding == "truncate":
            return sign * (abs(above) // below)
        return sign * ((2 * abs(above) + below) // (2 * below))  # halves go away from zero

    def read(self, shoe: Shoe, round: Round | None = None) -> Reading:
        """The count now: within `round`, or else for the next bet, after any due shuffle."""
        return self.after(shoe.rules, shoe.seen(round))

    def after(self, rules: Rules, seen: Iterable[Card], error: Fraction | int = 0) -> Reading:
        """The count once these cards of the table's shoe are seen. Infinite decks read 0.

        `error` is how far the player's running count has gone wrong.
        """
        cards = list(seen)
        aces = sum(card.rank == "A" for card in cards)
        return self.reading(rules, self.system.sum_of(cards) + error, aces, len(cards))

    def reading(self, rules: Rules, tags: Fraction, aces_seen: int, cards_seen: int) -> Reading:
        """The count once so many cards are seen, whose tags add up to `tags`."""
        if not rules.shoe_size:
            return Reading(Fraction(0), 0, Fraction(0), 0, 0, 0, 0)
        count = self.at(rules)
        decks, unseen = rules.decks_in_shoe, rules.shoe_size - cards_seen
        running = count.running_count((), decks) + tags
        surplus = decks * count.deck[0] - aces_seen - count.usual_aces(unseen)
        return Reading(
            running,
            unseen,
            count.decks_left(unseen),
            true=count.true_count(running, unseen),
            for_bet=count.true_count(running + surplus * self.system.per_surplus_ace, unseen),
            aces_seen=aces_seen,
            surplus_aces=surplus,
        )

    def check_leaving(self, rules: Rules, leave_below: int | None) -> None:
        """Refuses a count to leave below that would have the player leave a fresh shoe too."""
        fresh = self.after(rules, ()).for_bet
        if leave_below is not None and leave_below > fresh:
            raise BadInput(
                f"A fresh shoe counts {signed(fresh)}, so leaving below {signed(leave_below)} "
                f"would leave every shoe unplayed. Leave below {signed(fresh)} or less."
            )


def check_countable(rules: Rules) -> None:
    if not rules.shoe_size:
        raise BadInput("Infinite decks have nothing to count. Try --set decks=6.")
