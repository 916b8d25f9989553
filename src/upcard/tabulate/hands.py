"""Every hand, as a multiset of card values, with the engine's totals."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.engine import VALUES, Hand, card_of

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Places = NDArray[np.uint16]  # unsigned, so that compiled code indexes with no check of sign
Bytes = NDArray[np.uint8]

BUST = 0xFFFF
EMPTY = 0  # the hand of no cards
SLOTS = len(VALUES) + 1  # counts are indexed by card value; slot 0 is no card

_BITS = 5
_SHIFTS = _BITS * np.arange(SLOTS)
ONE_CARD = 1 << _SHIFTS  # a multiset's key is the sum of these


def counts_of(keys: Ints) -> Ints:
    """How many cards of each value these multisets hold."""
    return keys[..., None] >> _SHIFTS & (1 << _BITS) - 1


@cache
def totals() -> tuple[tuple[Hand, ...], Ints]:
    """A hand for each total, hard, soft or bust, and the place of the total that a card makes."""
    hands, places, after = [Hand()], {(0, False): EMPTY}, []
    for hand in hands:
        row = [EMPTY] * SLOTS
        for value in () if hand.is_bust else VALUES:
            longer = hand.add(card_of(value))
            row[value] = places.setdefault((longer.total, longer.is_soft), len(hands))
            if row[value] == len(hands):
                hands.append(longer)
        after.append(row)
    return tuple(hands), np.array(after)


class Drawn(NamedTuple):
    """Multisets that can be drawn, each to one of the starts."""

    start: Ints
    key: Ints
    total: Ints  # a place in `totals()`
    orders: Floats  # in how many orders the cards can come


def draw_all(starts: Sequence[int], draws: Callable[[Hand], bool]) -> Drawn:
    """Everything short of a bust that these totals can draw, for as long as `draws` says so."""
    hands, after = totals()
    drawing = np.array([draws(hand) for hand in hands])
    alive = np.array([not hand.is_bust for hand in hands])
    # Slot 0 of a key holds no card, so it can carry the start.
    key, total, orders = np.arange(len(starts)), np.array(starts), np.ones(len(starts))
    levels = []
    while len(key):
        levels.append((key, total, orders))
        parent, card = np.nonzero(drawing[total, None] & alive[after[total, 1:]])
        key, first, same = np.unique(
            key[parent] + ONE_CARD[card + 1], return_index=True, return_inverse=True
        )
        total = after[total[parent], card + 1][first]
        orders = np.bincount(same, orders[parent]).astype(float)
    key, total, orders = map(np.concatenate, zip(*levels, strict=True))
    start = key % ONE_CARD[1]
    return Drawn(start, key - start, total, orders)


class Hands(NamedTuple):
    """All 3,083 hands that are not bust, shortest first."""

    counts: Bytes  # [hand, card value]
    size: Bytes
    total: Ints  # a place in `totals()`
    after: Places  # [hand, card value]: the hand with that card, or BUST

    def place(self, values: Sequence[int]) -> int:
        """Of the hand with these card values."""
        place = EMPTY
        for value in values:
            place = self.after[place, value]
        return int(place)

    def hand(self, place: int, *, split: int = 0) -> Hand:
        """The engine's hand. `split` is the value of the card that was split, if any."""
        counts = self.counts[place].tolist()
        values = [value for value in reversed(VALUES) for _ in range(counts[value])]
        values.sort(key=lambda value: value != split)
        return Hand.of(*values, split=bool(split))


@cache
def all_hands() -> Hands:
    _, key, total, _ = draw_all([EMPTY], lambda hand: True)
    order = np.argsort(key)
    longer = key[:, None] + ONE_CARD
    found = order[np.searchsorted(key, longer, sorter=order) % len(key)]
    after = np.where(key[found] == longer, found, BUST).astype(np.uint16)
    counts = counts_of(key)
    return Hands(counts.astype(np.uint8), counts.sum(axis=1).astype(np.uint8), total, after)


@cache
def shapes(most_cards: int) -> tuple[Ints, Ints]:
    """Hands that no rule or chart can tell apart, if it counts cards only up to `most_cards`.

    Returns one hand of each shape, and each hand's shape.
    """
    hands = all_hands()
    is_pair = (hands.size == 2) & (hands.counts.max(axis=1) == 2)
    shape = (hands.total * 32 + np.minimum(hands.size, max(most_cards, 3))) * 2 + is_pair
    _, first, of_hand = np.unique(shape, return_index=True, return_inverse=True)
    return first, of_hand
