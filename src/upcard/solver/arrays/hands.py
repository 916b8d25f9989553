"""Every hand that is not bust, as a multiset of cards, and the hand that each card leads to.

A card is known by its kind. Kinds 1 to 10 are the values. Where a rule looks at suits, more kinds
follow, and the few hands whose suits matter are listed again, once for each set of suits.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import count, product
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.engine import VALUES, Hand

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Places = NDArray[np.uint16]  # unsigned, so that compiled code indexes with no check of sign
Bytes = NDArray[np.uint8]
Multiset = tuple[int, ...]  # of kinds, rising

EMPTY_HAND = 0  # the hand of no cards
SLOTS = len(VALUES) + 1  # counts are indexed by card value; slot 0 is no card
# The highest total that is not bust, with aces as 1. It is 21, but that is the engine's to say.
MOST_PIPS = next(pips for pips in count() if Hand.of(*[1] * (pips + 1)).is_bust)

_BITS = 5
_SHIFTS = _BITS * np.arange(SLOTS, dtype=np.int64)
KEY_BASE = 1 << _BITS  # more than the cards in a hand, or those of one value in four Charlies
ONE_CARD = 1 << _SHIFTS  # by value; the *key* of a multiset of values is the sum of these


def counts_of(keys: Ints) -> Ints:
    """How many cards of each value the multisets with these keys hold."""
    return (keys[..., None] >> _SHIFTS) & (KEY_BASE - 1)


class HandGraph(NamedTuple):
    """Arrays by hand, and by *edge*: one more card that does not bust a hand.

    Hands come in the order of their pips. A hand's edges end where the next hand's begin.
    """

    counts: Annotated[Bytes, "hand", "kind"]  # a card with a suit counts under its value too
    size: Bytes
    # The suitless hand that is left when all of its cards of that value are taken out.
    without: Annotated[Places, "hand", "value"]
    first_edge: Places  # [hand]
    edge_kind: Bytes
    edge_hand: Places
    value: Bytes  # [kind]


class Multisets(NamedTuple):
    """The hands of a `HandGraph` by their cards."""

    graph: HandGraph
    places: dict[Multiset, int]

    def place(self, kinds: Sequence[int]) -> int:
        """The place of the hand of these cards. Suits are dropped where they do not matter."""
        if (suited := tuple(sorted(kinds))) in self.places:
            return self.places[suited]
        return self.places[tuple(sorted(self.graph.value[list(kinds)].tolist()))]


@lru_cache(8)
def multisets(values: tuple[int, ...], suited: frozenset[Multiset]) -> Multisets:
    """Every hand, given each kind's value and the sets of values whose suits matter."""
    kinds_of = {
        value: [kind for kind in range(SLOTS, len(values)) if values[kind] == value] or [value]
        for value in VALUES
    }
    values_of = {hand: hand for hand in _plain_hands()}
    for plain in suited:
        in_suits = product(*(kinds_of[value] for value in plain))
        values_of |= {tuple(sorted(kinds)): plain for kinds in in_suits}
    hands = sorted(values_of, key=lambda hand: (sum(values_of[hand]), len(hand), hand))

    key_of = {hand: _key(hand) for hand in hands}
    plain_keys = np.array([key_of[values_of[hand]] for hand in hands], np.int64)
    counts = np.zeros((len(hands), len(values)), np.uint8)
    counts[:, :SLOTS] = by_value = counts_of(plain_keys)
    for place, hand in enumerate(hands):
        if hand != values_of[hand]:
            counts[place, SLOTS:] = [hand.count(kind) for kind in range(SLOTS, len(values))]
    suitless = np.flatnonzero(~counts[:, SLOTS:].any(axis=1))
    by_key = suitless[plain_keys[suitless].argsort()]
    without = by_key[plain_keys[by_key].searchsorted(plain_keys[:, None] - by_value * ONE_CARD)]
    graph = HandGraph(
        counts,
        by_value.sum(axis=1, dtype=np.uint8),
        without.astype(np.uint16),
        *_edges(key_of, values_of, kinds_of, suited),
        np.array(values, np.uint8),
    )
    return Multisets(graph, {hand: place for place, hand in enumerate(hands)})


def _edges(
    key_of: dict[Multiset, int],
    values_of: dict[Multiset, Multiset],
    kinds_of: dict[int, list[int]],
    suited: frozenset[Multiset],
) -> tuple[Places, Bytes, Places]:
    """The graph's `first_edge`, `edge_kind` and `edge_hand`. `key_of` has the hands in order."""
    place_of = {key: place for place, key in enumerate(key_of.values())}
    suited_keys = {key_of[values] for values in suited}
    first_edge, kinds, longer_hands = [0], list[int](), list[int]()
    for hand in key_of:
        values = values_of[hand]
        keeps_suits = not hand or hand != values
        for value in VALUES[: MOST_PIPS - sum(values)]:
            longer = key_of[values] + (1 << _BITS * value)
            if keeps_suits and longer in suited_keys:
                kinds += kinds_of[value]
                longer_hands += [place_of[_key((*hand, kind))] for kind in kinds_of[value]]
            else:
                kinds.append(value)
                longer_hands.append(place_of[longer])
        first_edge.append(len(kinds))
    return (
        np.array(first_edge, np.uint16),
        np.array(kinds, np.uint8),
        np.array(longer_hands, np.uint16),
    )


def _key(hand: Multiset) -> int:
    """The key of a hand, which may outgrow 64 bits if it has suits."""
    return sum([1 << _BITS * kind for kind in hand])


def _plain_hands() -> list[Multiset]:
    """All 3,083 hands of suitless cards that are not bust."""
    hands: list[Multiset] = [()]
    for hand in hands:  # the list grows as hands are met
        lowest = hand[-1] if hand else 1
        hands += [(*hand, value) for value in VALUES[lowest - 1 : MOST_PIPS - sum(hand)]]
    return hands
