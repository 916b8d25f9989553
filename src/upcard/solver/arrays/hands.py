"""Every hand that is not bust, as a multiset of cards, and the hand that each card leads to.

A card is known by its kind. Kinds 1 to 10 are the values. Where a rule looks at suits, more kinds
follow, and the few hands whose suits matter are listed again, once for each set of suits.
"""

from collections.abc import Sequence
from functools import cache
from itertools import count
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.engine import VALUES, Hand

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Places = NDArray[np.uint16]  # unsigned, so that compiled code indexes with no check of sign
Bytes = NDArray[np.uint8]
Multiset = tuple[int, ...]  # of kinds, rising

EMPTY = 0  # the hand of no cards
SLOTS = len(VALUES) + 1  # counts are indexed by card value; slot 0 is no card
MOST_PIPS = next(pips for pips in count() if Hand.of(*[1] * (pips + 1)).is_bust)  # an ace is one

_BITS = 5
_SHIFTS = _BITS * np.arange(SLOTS, dtype=np.int64)
ONE_CARD = 1 << _SHIFTS  # the key of a multiset of values is the sum of these


def counts_of(keys: Ints) -> Ints:
    """How many cards of each value these multisets hold."""
    return keys[..., None] >> _SHIFTS & (1 << _BITS) - 1


class HandGraph(NamedTuple):
    """An edge is one more card that does not bust. A hand's edges end where the next's begin."""

    counts: Annotated[Bytes, "hand", "kind"]  # a card with a suit counts under its value too
    size: Bytes
    pips: Bytes
    above: Bytes  # how many of its cards have a value that would bust it
    without: Annotated[
        Places, "hand", "value"
    ]  # the suitless hand that is left when those cards are taken out
    first_edge: Places  # [hand]
    edge_kind: Bytes
    edge_hand: Places
    value: Bytes  # [kind]
    first_suited: int  # the hands from here on have suits


class Multisets(NamedTuple):
    """The hands of a `HandGraph` by their cards."""

    graph: HandGraph
    kinds: list[Multiset]
    places: dict[Multiset, int]

    def place(self, kinds: Sequence[int]) -> int:
        """Of the hand of these cards, whose suits are dropped where they do not matter."""
        if (suited := tuple(sorted(kinds))) in self.places:
            return self.places[suited]
        return self.places[tuple(sorted(self.graph.value[list(kinds)].tolist()))]


@cache
def multisets(values: tuple[int, ...], suited: frozenset[Multiset]) -> Multisets:
    """`values` has each kind's value, and `suited` the sets of values whose suits matter."""
    plain = _plain_hands()
    hands, places = list(plain), {hand: place for place, hand in enumerate(plain)}
    kinds_of = {v: [k for k in range(SLOTS, len(values)) if values[k] == v] or [v] for v in VALUES}
    first_edge, edge_kind, edge_hand, plain_place = (list[int]() for _ in range(4))
    for place, hand in enumerate(hands):
        has_suits = place == EMPTY or place >= len(plain)
        bare = tuple(sorted(values[kind] for kind in hand)) if has_suits else hand
        plain_place.append(places[bare])
        first_edge.append(len(edge_kind))
        for value in VALUES[: MOST_PIPS - sum(bare)]:
            longer = tuple(sorted((*bare, value)))
            by_suit = has_suits and longer in suited
            for kind in kinds_of[value] if by_suit else [value]:
                cards = tuple(sorted((*hand, kind))) if by_suit else longer
                if cards not in places:
                    places[cards] = len(hands)
                    hands.append(cards)
                edge_kind.append(kind)
                edge_hand.append(places[cards])
    counts = np.zeros((len(hands), len(values)), np.uint8)
    size = np.array([len(hand) for hand in hands], np.uint8)
    cells = [place * len(values) + kind for place, hand in enumerate(hands) for kind in hand]
    np.add.at(counts.reshape(-1), cells, 1)
    counts[:, :SLOTS] = counts[plain_place, :SLOTS]
    keys = counts[:, :SLOTS] @ ONE_CARD
    order = np.argsort(keys[: len(plain)])
    without = order[keys[order].searchsorted(keys[:, None] - counts[:, :SLOTS] * ONE_CARD)]
    pips = counts[:, :SLOTS] @ np.arange(SLOTS)
    busts = pips[:, None] + np.arange(SLOTS) > MOST_PIPS
    graph = HandGraph(
        counts,
        size,
        pips.astype(np.uint8),
        (counts[:, :SLOTS] * busts).sum(axis=1).astype(np.uint8),
        without.astype(np.uint16),
        np.array([*first_edge, len(edge_kind)], np.uint16),
        np.array(edge_kind, np.uint8),
        np.array(edge_hand, np.uint16),
        np.array(values, np.uint8),
        len(plain),
    )
    return Multisets(graph, hands, places)


@cache
def _plain_hands() -> list[Multiset]:
    """All 3,083, shortest first."""
    hands: list[Multiset] = [()]
    for hand in hands:
        lowest = hand[-1] if hand else 1
        hands += [(*hand, value) for value in VALUES[lowest - 1 : MOST_PIPS - sum(hand)]]
    return hands
