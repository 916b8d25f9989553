"""Counting systems: a tag for each card, and the running count that they add up to."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from math import lcm
from typing import NamedTuple

from upcard.engine import VALUES, Card, Rules, card_of
from upcard.sheets.numbers import signed

CardsOfEachValue = tuple[int, ...]  # aces first


@cache
def by_value(cards: tuple[Card, ...]) -> CardsOfEachValue:
    held = Counter(card.value for card in cards)
    return tuple(held[value] for value in VALUES)


FULL_DECK = by_value(Rules().deck)


class System(NamedTuple):
    name: str
    title: str
    tags: tuple[Fraction, ...]  # ace to ten

    def tag(self, value: int) -> Fraction:
        return self.tags[value - 1]

    @property
    def scale(self) -> int:
        """Every tag, and so every running count, is a whole number of 1/scale."""
        return lcm(*(tag.denominator for tag in self.tags))

    @property
    def imbalance(self) -> Fraction:
        """What a deck of 52 cards adds to the count."""
        return self.sum_over(FULL_DECK)

    @property
    def is_balanced(self) -> bool:
        return not self.imbalance

    def sum_over(self, cards: Iterable[int]) -> Fraction:
        """The tags of so many aces, so many twos and so on, added up."""
        scale = self.scale  # whole numbers add far faster than fractions
        pairs = zip(self.tags, cards, strict=True)
        return Fraction(
            sum(tag.numerator * scale // tag.denominator * n for tag, n in pairs), scale
        )

    def sum_of(self, values: Iterable[int]) -> Fraction:
        seen = Counter(values)
        return self.sum_over(seen[value] for value in VALUES)

    def running_count(self, seen: Iterable[int], decks: int) -> Fraction:
        """After these card values, from decks of 52. KO starts at 4 − 4 × decks."""
        return self.sum_of(seen) + self.imbalance * (1 - decks)

    @property
    def spelled(self) -> str:
        """`A:-1 2:+1 ...`, as `parse_system` reads it."""
        return " ".join(f"{card_of(value)}:{signed(self.tag(value))}" for value in VALUES)


# As listed by blackjackapprenticeship.com and lifesagambol.com.
SYSTEMS = {
    name: System(name, title, tuple(map(Fraction, tags.split())))
    for name, title, tags in [
        ("hilo", "Hi-Lo", "-1 1 1 1 1 1 0 0 0 -1"),
        ("ko", "KO", "-1 1 1 1 1 1 1 0 0 -1"),
        ("hiopt1", "Hi-Opt I", "0 0 1 1 1 1 0 0 0 -1"),
        ("hiopt2", "Hi-Opt II", "0 1 1 2 2 1 1 0 0 -2"),
        ("omega2", "Omega II", "0 1 1 2 2 2 1 0 -1 -2"),
        ("zen", "Zen", "-1 1 1 2 2 2 1 0 0 -2"),
        ("halves", "Wong Halves", "-1 .5 1 1 1.5 1 .5 0 -.5 -1"),
    ]
}
