"""Every way that the dealer can draw to a total, laid out for summing their chances.

The chance of a sequence of cards depends only on its multiset, so each multiset is one term,
weighted by its orders. A term's product is that of two halves, which many terms share.
"""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from upcard.engine import VALUES, Hand, Rules, dealer_draws
from upcard.engine.cards import SUITS
from upcard.tabulate.hands import (
    EMPTY,
    ONE_CARD,
    SLOTS,
    Floats,
    Ints,
    Places,
    counts_of,
    draw_all,
    totals,
)
from upcard.tabulate.play import TOTALS

_PLENTY = 32
_LOW = (1, 2)  # the values in a term's first half: this choice makes the fewest halves


class Dealer(NamedTuple):
    """For one upcard. A first index of `rank` groups the terms by their count of that value."""

    natural: int  # the hole card that makes a natural; 0 if none does
    orders: Floats  # [rank, term]
    halves: Places  # [half]: a shorter half, the card added to it, and how many of those it held
    factors: Places  # [rank, term]: its two halves
    groups: Places  # [rank, group]: the term after its last, and its pattern
    group_ends: Places  # [rank, place in TOTALS]: the group after its last
    patterns: Places  # [rank, pattern]: cards of that rank, and cards in all; then zeros


def dealer_of(rules: Rules, upcard: int) -> Dealer:
    return _dealers(draws_of(rules), len(SUITS) if rules.decks == 1 else _PLENTY)[upcard - 1]


@lru_cache(64)
def draws_of(rules: Rules) -> frozenset[Hand]:
    """The hands of `totals()` that the dealer draws to."""
    return frozenset(hand for hand in totals()[0] if dealer_draws(rules, hand))


@cache
def _dealers(draws: frozenset[Hand], copies: int) -> list[Dealer]:
    """Leaves out the terms that need more `copies` of a small card than the shoe has."""
    hands, after = totals()
    drawn = draw_all(after[EMPTY, 1:].tolist(), draws.__contains__)
    stands = [-1 if hand in draws or hand.is_bust else TOTALS.index(hand.total) for hand in hands]
    ending = np.array(stands)[drawn.total]
    dealers = []
    for upcard in VALUES:
        natural = next((card for card in VALUES if Hand.of(upcard, card).is_natural), 0)
        terms = (drawn.start == upcard - 1) & (ending >= 0) & (drawn.key != ONE_CARD[natural])
        terms[terms] = counts_of(drawn.key[terms] + ONE_CARD[upcard]).max(axis=1) <= copies
        keys, orders = drawn.key[terms], drawn.orders[terms]
        dealers.append(_lay_out(natural, keys, orders, ending[terms], copies))
    return dealers


def _lay_out(natural: int, keys: Ints, orders: Floats, ending: Ints, copies: int) -> Dealer:
    counts = counts_of(keys)
    low = counts[:, _LOW] @ ONE_CARD[list(_LOW)]
    halves, factors = _halves(np.stack([low, keys - low], axis=1))
    pattern = counts.T * 32 + counts.sum(axis=1)
    # A job with a rank is a split, where the player has two of its cards.
    label = np.where(copies < counts.T + 2, len(TOTALS), ending) * 1024 + pattern
    order = np.argsort(label.astype(np.int16), axis=1, kind="stable")
    groups = np.zeros((SLOTS, len(keys), 2), np.int64)
    patterns = np.zeros((SLOTS, len(keys) + 1, 2), np.int64)
    group_ends = np.zeros((SLOTS, len(TOTALS)), np.int64)
    for rank in range(SLOTS):
        members = np.bincount(label[rank])
        labels = np.flatnonzero(members)
        kinds = np.flatnonzero(np.bincount(labels[labels < len(TOTALS) * 1024] % 1024))
        groups[rank, : len(labels), 0] = members[labels].cumsum()
        groups[rank, : len(labels), 1] = kinds.searchsorted(labels % 1024)
        group_ends[rank] = labels.searchsorted(1024 * np.arange(1, len(TOTALS) + 1))
        patterns[rank, : len(kinds)] = np.transpose(np.divmod(kinds, 32))
    tables = halves, factors[order], groups, group_ends, patterns
    return Dealer(natural, orders[order], *(table.astype(np.uint16) for table in tables))


def _halves(keys: Ints) -> tuple[Ints, Ints]:
    """How to build each multiset from a shorter one, and the place of each of `keys`."""
    known = {0: (0, 0, 0)}
    for key in set(keys.ravel().tolist()):
        while key not in known:
            card = (key.bit_length() - 1) // 5
            shorter = key - int(ONE_CARD[card])
            known[key] = (shorter, card, shorter // int(ONE_CARD[card]))
            key = shorter
    ordered = np.array(sorted(known))
    halves = np.array([known[key] for key in sorted(known)])
    halves[:, 0] = ordered.searchsorted(halves[:, 0])
    return halves, ordered.searchsorted(keys)
