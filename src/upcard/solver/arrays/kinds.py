"""The solver's numbers for cards: 1 to 10 by value, then the cards whose suits matter. No NumPy."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from upcard.classes.checker import card_kinds
from upcard.engine import VALUES, Card, Hand, Rules, card_of

_PLAINEST_SUITS = "♥♦♣♠"


class Kinds:
    def __init__(self, rules: Rules) -> None:
        suited = [kind for kind in card_kinds(rules) if kind.card.suit]
        in_a_deck = Counter(card.value for card in rules.deck)
        self.cards = (Card("A"), *map(card_of, VALUES), *(kind.card for kind in suited))
        self.values = (0, *(card.value for card in self.cards[1:]))
        self.in_a_deck = (0, *(in_a_deck[v] for v in VALUES), *(len(k.cards) for k in suited))
        first = len(self.cards) - len(suited)
        self._suited = {c: kind for kind, k in enumerate(suited, first) for c in k.cards}
        self.of_value = [  # the kinds that the shoe deals
            [kind for kind in range(first, len(self.cards)) if self.values[kind] == v] or [v]
            for v in (0, *VALUES)
        ]
        self.dealt = tuple(card for value in VALUES for card in self.suits_of(value))
        self._decks = rules.decks

    def of(self, card: Card) -> int:
        """Its value, unless its suit matters and is known."""
        return self._suited.get(card, card.value)

    def suits_of(self, value: int) -> tuple[Card, ...]:
        """A card of each kind that has this value."""
        return tuple([self.cards[kind] for kind in self.of_value[value]])

    def plainest(self, hand: Hand) -> Hand:
        """With one card standing for each kind, so that like hands are equal."""
        return replace(hand, cards=tuple([self.cards[self.of(card)] for card in hand.cards]))

    def in_mixed_suits(self, hand: Hand, gone: Iterable[Card] = ()) -> Hand:
        """Each card that lacks a suit and needs one gets the one that its hand has least of."""
        cards = list(hand.cards)
        for place, card in enumerate(cards):
            if len(kinds := self.of_value[card.value]) > 1 and card not in self._suited:
                used, held = Counter(map(self.of, (*gone, *cards))), [c.suit for c in cards]
                left = [self.cards[kind] for kind in kinds if self._holds(kind, used[kind] + 1)]
                cards[place] = min(
                    left or [self.cards[kinds[0]]],
                    key=lambda each: (held.count(each.suit), _PLAINEST_SUITS.index(each.suit)),
                )
        return replace(hand, cards=tuple(cards))

    def _holds(self, kind: int, cards: int) -> bool:
        return self._decks == "infinite" or cards <= self._decks * self.in_a_deck[kind]


kinds_at = lru_cache(64)(Kinds)
