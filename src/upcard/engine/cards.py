"""Cards, and reading them as people type them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from upcard.engine.errors import BadInput, quoted

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("♠", "♥", "♦", "♣")
ANY_TEN = "T"
VALUES = range(1, 11)
MAX_CARDS_TYPED = 10_000

VALUE_OF = {rank: min(place, 10) for place, rank in enumerate(RANKS, 1)} | {ANY_TEN: 10}
_SUIT_SPELLINGS = str.maketrans("SHDC♤♡♢♧", "♠♥♦♣♠♥♦♣", "\ufe0e\ufe0f")
_CARD = re.compile("(10|[2-9ATJQK])([♠♥♦♣]?)")


class Card(NamedTuple):
    """A card. Only typed cards lack a suit, and only they have the rank `T`: any ten-value."""

    rank: str
    suit: str = ""

    @property
    def value(self) -> int:
        """1 to 10; an ace is 1."""
        return VALUE_OF[self.rank]

    @property
    def is_red(self) -> bool:
        return self.suit in ("♥", "♦")

    def could_be(self, real: "Card") -> bool:
        if self.rank == ANY_TEN:
            return real.value == 10
        return self.rank == real.rank and self.suit in ("", real.suit)

    def __str__(self) -> str:
        return self.rank + self.suit


DECK = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)
SPANISH_DECK = tuple(card for card in DECK if card.rank != "10")
_PLAIN = tuple(Card(rank) for rank in (*RANKS[:9], ANY_TEN))
CardsLike = str | Card | int | Iterable[str | Card | int]


def card_of(value: int) -> Card:
    """The suitless card of that value."""
    return _PLAIN[value - 1]


def spell(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def words_in(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", text)


@lru_cache(maxsize=256)
def parse_card(word: str) -> Card:
    match = _CARD.fullmatch(word.upper().translate(_SUIT_SPELLINGS))
    if not match:
        ace = " An ace is A." if word in ("1", "11") else ""
        raise BadInput(
            f"{quoted(word)} is not a card.{ace} Write A, 2-10, J, Q, K or T, with or without "
            "a suit (kh, Q♠), and put spaces or commas between cards."
        )
    rank, suit = match.groups()
    if rank in ("10", ANY_TEN):
        rank = "10" if suit else ANY_TEN
    return Card(rank, suit)


def parse_cards(text: str) -> tuple[Card, ...]:
    words = words_in(text)
    if len(words) > MAX_CARDS_TYPED:
        raise BadInput(f"That is {len(words):,} cards; the limit is {MAX_CARDS_TYPED:,}.")
    return tuple(map(parse_card, words))


def read_cards(cards: CardsLike) -> tuple[Card, ...]:
    """The cards in a text, a card, a value with 1 for an ace, or a list of any of those."""
    if isinstance(cards, str | Card):
        return parse_cards(str(cards))
    if isinstance(cards, Mapping):  # only its keys would be read
        raise BadInput("Give the cards as a list, like [5, 5, 10], and not as a dict or a Counter.")
    if isinstance(cards, Iterable):
        return tuple(card for each in cards for card in read_cards(each))
    if cards in VALUES:  # as 10.0 is, from a data frame
        return (card_of(int(cards)),)
    return parse_cards(str(cards))


def check_in_shoe(cards: Iterable[Card], decks: int | str, deck: Sequence[Card] = DECK) -> None:
    """Refuse cards that one shoe of such decks could not hold."""
    wanted: Counter[Card] = Counter()
    for card in cards:
        wanted.update({card, Card(card.rank), card_of(card.value)})
    for card, count in sorted(wanted.items()):
        if not (in_a_deck := sum(map(card.could_be, deck))):
            raise BadInput(
                f"Impossible cards: these decks have no {card.rank}s. Write J, Q or K, or T "
                "with no suit for any of them."
            )
        if isinstance(decks, int) and count > decks * in_a_deck:
            shoe = "one deck holds" if decks == 1 else f"{decks} decks hold"
            held = decks * in_a_deck
            raise BadInput(f"Impossible cards: {count} of {card}, but {shoe} only {held}.")
