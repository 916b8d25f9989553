"""Counting systems: a tag for each card, and the running count that they add up to."""

import re
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import NamedTuple

from upcard.engine import VALUES, BadInput, Card, card_of
from upcard.engine.cards import DECK
from upcard.sheets.cells import tidy
from upcard.sheets.numbers import signed

CardsOfEachValue = tuple[int, ...]  # aces first

MAX_TAG_STEPS = 200  # a tag's size, in the system's smallest step

_OTHER_NAMES = {"highlow": "hilo", "hilow": "hilo", "knockout": "ko", "omega": "omega2"}


@lru_cache(64)
def by_value(cards: tuple[Card, ...]) -> CardsOfEachValue:
    """How many of the cards are aces, how many twos, and so on."""
    held = Counter(card.value for card in cards)
    return tuple(held[value] for value in VALUES)


FULL_DECK = by_value(DECK)


class System(NamedTuple):
    """A counting system, such as Hi-Lo."""

    name: str
    title: str
    tags: tuple[Fraction, ...]  # ace to ten; where a card's colour matters, the mean of the two
    red_sevens: bool = False  # a red seven counts twice the seven's tag, and a black one 0
    per_surplus_ace: int = 0  # with a side count of aces, what each adds to the count for the bet

    def tag(self, card: Card | int) -> Fraction:
        """The tag of a card, or of a value from 1 to 10. With no suit, it is the mean tag."""
        if not isinstance(card, Card):
            return self.tags[card - 1]
        tag = self.tags[card.value - 1]
        if self.red_sevens and card.value == 7 and card.suit:
            return 2 * tag if card.is_red else Fraction(0)
        return tag

    @property
    def scale(self) -> int:
        """Every card's tag, and so every running count, is a whole number of 1/scale."""
        return _scale(self)

    @property
    def imbalance(self) -> Fraction:
        """What a deck of 52 cards adds to the count."""
        return self.sum_over(FULL_DECK)

    @property
    def is_balanced(self) -> bool:
        return not self.imbalance

    @property
    def for_plays(self) -> "System":
        """The system that index plays go by: this one, without any side count."""
        return SYSTEMS[self.name.removesuffix("+aces")] if self.per_surplus_ace else self

    @property
    def betting_tags(self) -> tuple[Fraction, ...]:
        """The tags that the bet goes by. A side count has the effect of a tag for the ace."""
        return self.tags[0] - self.per_surplus_ace, *self.tags[1:]

    def sum_over(self, cards: Iterable[int]) -> Fraction:
        """The tags of so many aces, so many twos and so on, added up."""
        return _weighted_sum(zip(self.tags, cards, strict=True))

    def sum_of(self, cards: Iterable[Card | int]) -> Fraction:
        """The tags of these cards, or card values, added up."""
        return _weighted_sum((self.tag(card), times) for card, times in Counter(cards).items())

    def start(self, decks: int, deck: CardsOfEachValue = FULL_DECK) -> Fraction:
        """The running count after a shuffle: 4 − 4 × decks for KO, and −2 × decks for Red 7."""
        per_deck = self.sum_over(deck)
        ends_at = 0 if self.is_balanced or self.red_sevens else per_deck
        return ends_at - per_deck * decks

    def running_count(self, seen: Iterable[Card | int], decks: int) -> Fraction:
        """The count after these cards, or card values, have come from decks of 52."""
        return self.start(decks) + self.sum_of(seen)

    @property
    def spelled(self) -> str:
        """As `parse_system` reads it: `A:-1 2:+1 ...`, or its name if ten tags do not say all."""
        if self.red_sevens or self.per_surplus_ace:
            return self.name
        return " ".join(f"{card_of(value)}:{signed(self.tag(value))}" for value in VALUES)


def system_name(title: str) -> str:
    """The built-in name for a title, such as `hiopt2+aces` for `Hi-Opt II with aces`."""
    name = re.sub(r"^the |[\s_./-]|wong('s)?|count(ing)?|system", "", tidy(title).lower())
    name, with_aces = re.subn(r"(\+|with|and)(an)?aces?(side)?$", "", name.replace("seven", "7"))
    name = re.sub("i$", "1", re.sub("ii$", "2", name))
    return _OTHER_NAMES.get(name, name) + ("+aces" if with_aces else "")


def own_system(tags: tuple[Fraction, ...], source: str) -> System:
    """The system of a user's ten tags, which may be a built-in one. Refusals name the `source`."""
    tags = tuple(map(_unrounded, tags))
    system = System("own", "Your own count", tags)
    if not any(tags):
        raise BadInput(f"Every tag in {source} is 0, so there is nothing to count. Change one.")
    if max(map(abs, tags)) * system.scale > MAX_TAG_STEPS:
        raise BadInput(
            f"The tags in {source} are too large or too fine: the limit is {MAX_TAG_STEPS} in "
            f"whole numbers, {MAX_TAG_STEPS // 2} in halves, {MAX_TAG_STEPS // 10} in tenths. "
            "Round them."
        )
    return system_with(tags) or system


def system_with(tags: tuple[Fraction, ...]) -> System | None:
    """The built-in system that is these ten tags and nothing more, if there is one."""
    return next((known for known in _BY_TAGS if known.tags == tags), None)


def _unrounded(tag: Fraction) -> Fraction:
    """The tag, or the fraction that it was rounded from: `spelled` writes 1/3 as 0.333333."""
    simple = tag.limit_denominator(MAX_TAG_STEPS)
    return simple if signed(simple) == signed(tag) else tag


@lru_cache(64)
def _scale(system: System) -> int:
    return lcm(*(system.tag(card).denominator for card in DECK))


def _weighted_sum(tags_and_times: Iterable[tuple[Fraction, int]]) -> Fraction:
    terms = [(tag.numerator * times, tag.denominator) for tag, times in tags_and_times]
    scale = lcm(*(below for _, below in terms))  # whole numbers add far faster than fractions
    return Fraction(sum(above * (scale // below) for above, below in terms), scale)


def _tags(text: str) -> tuple[Fraction, ...]:
    return tuple(map(Fraction, text.split()))


def _with_aces(system: System, per_surplus_ace: int) -> System:
    name, title = f"{system.name}+aces", f"{system.title} + aces"
    return System(name, title, system.tags, per_surplus_ace=per_surplus_ace)


# As listed by blackjackapprenticeship.com and lifesagambol.com.
_BY_TAGS = (
    System("hilo", "Hi-Lo", _tags("-1 1 1 1 1 1 0 0 0 -1")),
    System("ko", "KO", _tags("-1 1 1 1 1 1 1 0 0 -1")),
    _HI_OPT_1 := System("hiopt1", "Hi-Opt I", _tags("0 0 1 1 1 1 0 0 0 -1")),
    _HI_OPT_2 := System("hiopt2", "Hi-Opt II", _tags("0 1 1 2 2 1 1 0 0 -2")),
    _OMEGA_2 := System("omega2", "Omega II", _tags("0 1 1 2 2 2 1 0 -1 -2")),
    System("zen", "Zen", _tags("-1 1 1 2 2 2 1 0 0 -2")),
    System("halves", "Wong Halves", _tags("-1 .5 1 1 1.5 1 .5 0 -.5 -1")),
)
SYSTEMS = {
    system.name: system
    for system in (
        *_BY_TAGS,
        System("red7", "Red 7", _tags("-1 1 1 1 1 1 .5 0 0 -1"), red_sevens=True),
        _with_aces(_HI_OPT_1, 1),
        _with_aces(_HI_OPT_2, 2),
        _with_aces(_OMEGA_2, 2),
    )
}
