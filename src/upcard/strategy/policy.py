"""A fixed way of playing, which the solver and the simulator can follow exactly."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable

from upcard.engine import Hand, Move
from upcard.strategy.player import Observation
from upcard.strategy.rows import DealerShown, Suits


class Policy(ABC):
    """A `Player` with no memory. Immutable, hashable and picklable.

    It goes only by a hand's total, softness, pair, size, stakes and possible bonus, by the
    dealer's column, and by the legal moves. Only a user's function can also go by the count, and
    no other policy insures.
    """

    @abstractmethod
    def move(self, hand: Hand, upcard: DealerShown, legal: Collection[Move]) -> Move:
        """Returns one of the `legal` moves. `upcard` is a value, or the dealer's cards."""

    @abstractmethod
    def column_for(self, dealer: DealerShown) -> Hashable:
        """A key that is equal for the dealer's hands that are played against alike."""

    @property
    @abstractmethod
    def depth(self) -> int:
        """Hands of this many cards or more are played alike."""

    @property
    def goes_by_count(self) -> bool:
        """Whether any move depends on the count. If so, `move` is that at a count of 0."""
        return False

    def move_at(self, hand: Hand, upcard: DealerShown, legal: Collection[Move], count: int) -> Move:
        """The move at this count."""
        return self.move(hand, upcard, legal)

    def turning_counts(self, hand: Hand, upcard: DealerShown, legal: Collection[Move]) -> list[int]:
        """The counts at which the move differs from that at the count below."""
        return []

    def bonus_for(self, hand: Hand) -> Suits:
        """The possible 6-7-8 or 7-7-7 for which this hand has a row of its own, if any."""
        return ""

    def choose(self, observation: Observation) -> Move:
        return self.move(observation.hand, observation.dealer, observation.legal_moves)
