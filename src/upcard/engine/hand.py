"""One hand of cards, the player's or the dealer's."""

from msgspec import Struct
from msgspec.structs import replace

from upcard.engine.cards import VALUE_OF, Card, card_of


class Hand(Struct, frozen=True, repr_omit_defaults=True):
    """A hand has one stake, and each double matches all that it has.

    The first two stakes may be the house's. Any others are the player's.
    """

    cards: tuple[Card, ...] = ()
    split: bool = False  # came from a split; its first card is the one that was split
    doubled: bool = False
    surrendered: bool = False
    free_split: bool = False  # its first stake is the house's
    free_double: bool = False  # its second stake is the house's
    redoubles: int = 0  # doubles after the first

    @classmethod
    def of(cls, *values: int, split: bool = False) -> "Hand":
        """A hand of suitless cards; an ace is 1."""
        return cls(tuple(map(card_of, values)), split)

    def add(self, card: Card) -> "Hand":
        return replace(self, cards=(*self.cards, card))

    @property
    def values(self) -> list[int]:
        return [VALUE_OF[card.rank] for card in self.cards]

    @property
    def total(self) -> int:
        hard, has_ace = 0, False
        for card in self.cards:  # one plain loop: nearly every rule asks for this
            hard += (value := VALUE_OF[card.rank])
            if value == 1:
                has_ace = True
        return hard + 10 if has_ace and hard <= 11 else hard

    @property
    def is_soft(self) -> bool:
        """An ace is counting as 11."""
        values = self.values
        return 1 in values and sum(values) <= 11

    @property
    def is_bust(self) -> bool:
        return self.total > 21

    @property
    def has_two_cards(self) -> bool:
        return len(self.cards) == 2

    @property
    def is_pair(self) -> bool:
        cards = self.cards
        return len(cards) == 2 and VALUE_OF[cards[0].rank] == VALUE_OF[cards[1].rank]

    @property
    def is_natural(self) -> bool:
        """21 on the first two cards: a blackjack, at a table that has them."""
        return self.has_two_cards and not self.split and self.total == 21

    @property
    def is_split_ace(self) -> bool:
        return self.split and self.cards[0].rank == "A"

    @property
    def doubles(self) -> int:
        """How many times the hand has doubled."""
        return 1 + self.redoubles if self.doubled else 0

    @property
    def stakes(self) -> int:
        """How many bets the hand wins."""
        return 1 << self.doubles

    @property
    def free_stakes(self) -> int:
        """How many of its bets the house put up."""
        return (self.free_split, self.free_double).count(True)

    @property
    def own_stakes(self) -> int:
        """How many bets the hand loses."""
        return self.stakes - self.free_stakes
