"""The solver's numbers for cards, and its names for stakes. Saved answers use them without NumPy.

Kinds 1 to 10 are the values. The cards whose suits matter follow, and kind 0 is no card.
"""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from upcard.classes.cards import card_kinds
from upcard.engine import VALUES, Card, Hand, Rules, card_of

_SUITS_BY_PREFERENCE = "♥♦♣♠"  # for a card that was given none; spades pay the most


class Kinds:
    """The kinds of card at one table. Each tuple is by kind."""

    def __init__(self, rules: Rules) -> None:
        suited = [kind for kind in card_kinds(rules) if kind.card.suit]
        of_each_value = Counter(card.value for card in rules.deck)
        self.cards = (Card("A"), *map(card_of, VALUES), *(kind.card for kind in suited))
        self.values = (0, *(card.value for card in self.cards[1:]))
        self.in_a_deck = (
            0,
            *(of_each_value[value] for value in VALUES),
            *(len(kind.cards) for kind in suited),
        )
        numbered = list(enumerate(suited, len(VALUES) + 1))
        self._suited = {card: number for number, kind in numbered for card in kind.cards}
        self.of_value = [  # by value, the kinds that the shoe deals
            [number for number, kind in numbered if kind.card.value == value] or [value]
            for value in (0, *VALUES)
        ]
        self.most_suits = max(map(len, self.of_value))
        self.dealt = tuple(card for value in VALUES for card in self.suits_of(value))
        self._decks = rules.decks

    def of(self, card: Card) -> int:
        """A card's kind, which is its value unless its suit matters and is known."""
        return self._suited.get(card, card.value)

    def suits_of(self, value: int) -> tuple[Card, ...]:
        """A card of each kind that has this value."""
        return tuple([self.cards[kind] for kind in self.of_value[value]])

    def in_standard_suits(self, hand: Hand) -> Hand:
        """The hand with one card standing for each kind, so that like hands are equal."""
        return replace(hand, cards=tuple([self.cards[self.of(card)] for card in hand.cards]))

    def in_mixed_suits(self, hand: Hand, gone: Iterable[Card] = ()) -> Hand:
        """The hand with a suit for each card that needs one: the suit that it has least of."""
        cards = list(hand.cards)
        for place, card in enumerate(cards):
            kinds = self.of_value[card.value]
            if len(kinds) == 1 or card in self._suited:
                continue
            used = Counter(map(self.of, (*gone, *cards)))
            held = [each.suit for each in cards]
            left = [self.cards[kind] for kind in kinds if self._holds(kind, used[kind] + 1)]
            cards[place] = min(
                left or [self.cards[kinds[0]]],
                key=lambda each: (held.count(each.suit), _SUITS_BY_PREFERENCE.index(each.suit)),
            )
        return replace(hand, cards=tuple(cards))

    def _holds(self, kind: int, cards: int) -> bool:
        return self._decks == "infinite" or cards <= self._decks * self.in_a_deck[kind]


kinds_at = lru_cache(64)(Kinds)


def layer_name(hand: Hand) -> str:
    """Names what doubling has made of the hand. Each such layer has its own node for any cards.

    A split hand shares the nodes of the unsplit one whose play it follows.
    """
    return _name(replace(hand, cards=(), split=False, free_split=False, surrendered=False))


_name = lru_cache(256)(repr)
