"""One hand of cards, the player's or the dealer's."""

from msgspec import Struct
from msgspec.structs import replace

from upcard.engine.cards import VALUE_OF, Card, card_of


class Hand(Struct, frozen=True, repr_omit_defaults=True):
    cards: tuple[Card, ...] = ()
    split: bool = False  # came from a split; its first card is the one that was split
    doubled: bool = False
    surrendered: bool = False

    @classmethod
    def of(cls, *values: int, split: bool = False) -> "Hand":
        """A hand of suitless cards; an ace is 1."""
        return cls(tuple(map(card_of, values)), split)

    def add(self, card: Card) -> "Hand":
        return replace(self, cards=(*self.cards, card))

    @property
    def values(self) -> list[int]:
        return [VALUE_OF[rank] for rank, _ in self.cards]  # hot: tabulating calls it 10^5 times

    @property
    def total(self) -> int:
        values = self.values
        hard = sum(values)
        return hard + 10 if hard <= 11 and 1 in values else hard

    @property
    def is_soft(self) -> bool:
        """An ace is counting as 11."""
        return self.total > sum(self.values)

    @property
    def is_bust(self) -> bool:
        return sum(self.values) > 21

    @property
    def is_pair(self) -> bool:
        return len(self.cards) == 2 and self.cards[0].value == self.cards[1].value

    @property
    def is_natural(self) -> bool:
        """21 on the first two cards: a blackjack, at a table that has them."""
        return len(self.cards) == 2 and not self.split and self.total == 21

    @property
    def is_split_ace(self) -> bool:
        return self.split and self.cards[0].value == 1
