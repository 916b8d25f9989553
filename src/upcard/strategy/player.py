"""Whoever decides is a `Player`, and decides from an `Observation`."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from msgspec import Struct

from upcard.engine import Card, Hand, Move, Round, Rules, Shoe, dealer_draws


class Observation(Struct, frozen=True):
    """What can be seen from a seat at one decision. It holds neither the round nor the shoe."""

    rules: Rules
    hand: Hand
    dealer: Hand  # the face-up cards: the upcard, and the hole card only where that is exposed
    legal_moves: tuple[Move, ...]
    hands: int = 1  # how many this spot holds
    seen: tuple[Card, ...] = ()  # every card shown since the shuffle, these among them

    @property
    def total(self) -> int:
        return self.hand.total

    @property
    def soft(self) -> bool:
        """An ace is counting as 11."""
        return self.hand.is_soft

    @property
    def pair(self) -> int | None:
        """The value of a pair's cards, with 1 for aces."""
        return self.hand.cards[0].value if self.hand.is_pair else None

    @property
    def size(self) -> int:
        """How many cards the hand has."""
        return len(self.hand.cards)

    @property
    def upcard(self) -> int:
        """The value of the dealer's first card, from 1 for an ace to 10."""
        return self.dealer.cards[0].value

    @property
    def other_cards(self) -> list[Card]:
        """The cards seen besides this hand and the dealer's."""
        if not self.seen:
            return []
        others = list(self.seen)
        for card in (*self.hand.cards, *self.dealer.cards):
            others.remove(card)
        return others


@runtime_checkable
class Player(Protocol):
    def choose(self, observation: Observation, /) -> Move:
        """Returns one of `observation.legal_moves`."""


def observe(round: Round, shoe: Shoe | Sequence[Card] = ()) -> Observation:
    """The decision that the round waits for. `shoe` may also be just the cards seen."""
    seen = shoe.seen(round) if isinstance(shoe, Shoe) else shoe
    return Observation(
        round.rules, round.hand, round.dealer_shown, round.legal_moves, len(round.hands), (*seen,)
    )


class MimicDealer:
    """Plays as the dealer does, and declines insurance."""

    def choose(self, observation: Observation) -> Move:
        legal = observation.legal_moves
        if Move.DECLINE in legal:
            return Move.DECLINE
        hits = Move.HIT in legal and dealer_draws(observation.rules, observation.hand)
        return Move.HIT if hits else Move.STAND
