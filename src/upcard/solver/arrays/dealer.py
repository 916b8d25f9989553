"""Every way that the dealer can draw to an ending, laid out for summing their chances.

The chance of a sequence of cards depends only on its multiset, so each multiset is one term,
weighted by its orders. A term's product is that of two halves, which many terms share.
"""

from functools import lru_cache
from typing import Annotated, NamedTuple

import numpy as np

from upcard.solver.arrays.hands import KEY_BASE, ONE_CARD, SLOTS, Floats, Ints, Places, counts_of

DRAWS, LEFT_OUT = -1, -2  # in place of an ending: the dealer goes on, or is not summed

_LOW = (1, 2)  # the values in a term's first half: this choice makes the fewest halves


class DealerGraph(NamedTuple):
    """The dealer's classes. Equal graphs share their terms, whatever the rules behind them."""

    after: tuple[tuple[int, ...], ...]  # [class][value - 1]
    ending: tuple[int, ...]  # [class]
    endings: int
    copies: int  # of one value in the shoe, where that is few enough to leave terms out


class DealerTerms(NamedTuple):
    """The terms from one start of the dealer's, sorted into groups anew for each `rank`.

    A group's terms have the same ending, the same size and as many cards of the rank. Those that
    share their first half are together.
    """

    blackjack_hole: int  # the hole card that makes a blackjack; 0 if none does
    most_cards: int
    half_shorter: Places  # [half]: the half that lacks its highest card
    first_half: Places  # [run]: a *run* of halves add the same card. The empty half is in none.
    run_card: Places
    run_held: Places  # how many of that card their shorter halves hold
    low: Annotated[Places, "rank", "term"]  # its first half
    high: Annotated[Places, "rank", "term"]
    orders: Annotated[Floats, "rank", "term"]
    first_term: Annotated[Places, "rank", "group"]  # its terms end where the next group's begin
    group_size: Annotated[Places, "rank", "group"]
    group_held: Annotated[Places, "rank", "group"]  # cards of the rank
    first_group: Annotated[Places, "rank", "ending"]  # its groups end where the next one's begin


@lru_cache(512)
def terms_from(graph: DealerGraph, start: int, blackjack_hole: int) -> DealerTerms:
    """The terms for a dealer who holds a hand of the class `start`."""
    keys, orders, ending = _draw_all(graph, start)
    counts = counts_of(keys)
    low = counts[:, _LOW] @ ONE_CARD[list(_LOW)]
    shorter, card, held, (lows, highs) = _halves(np.stack([low, keys - low]))
    first_half = 1 + np.flatnonzero(np.diff(card) | np.diff(held))
    size = counts.sum(axis=1)
    # The terms go in order of ending, then size, then cards of the rank, and then of their lows.
    label = (ending * KEY_BASE + size) * KEY_BASE + counts.T
    by_low = lows.argsort(kind="stable")
    order = by_low[np.argsort(label[:, by_low].astype(np.int16), axis=1, kind="stable")]
    first_term, group_size, group_held = np.zeros((3, SLOTS, len(keys) + 1), np.uint16)
    first_group = np.zeros((SLOTS, graph.endings + 1), np.uint16)
    first_labels = KEY_BASE**2 * np.arange(graph.endings + 1, dtype=np.int64)  # of each ending
    for rank in range(SLOTS):
        members = np.bincount(label[rank].astype(np.intp))
        (labels,) = members.nonzero()
        first_term[rank, 1 : len(labels) + 1] = members[labels].cumsum()
        group_size[rank, : len(labels)] = labels // KEY_BASE % KEY_BASE
        group_held[rank, : len(labels)] = labels % KEY_BASE
        first_group[rank] = labels.searchsorted(first_labels)
    return DealerTerms(
        blackjack_hole,
        int(size.max(initial=0)),
        half_shorter=_places(shorter),
        first_half=_places(np.append(first_half, len(shorter))),
        run_card=_places(card[first_half]),
        run_held=_places(held[first_half]),
        low=_places(lows[order]),
        high=_places(highs[order]),
        orders=orders[order],
        first_term=first_term,
        group_size=group_size,
        group_held=group_held,
        first_group=first_group,
    )


def _places(table: Ints) -> Places:
    return np.ascontiguousarray(table, np.uint16)


def _draw_all(graph: DealerGraph, start: int) -> tuple[Ints, Floats, Ints]:
    """The key of each multiset that the dealer stops on, its orders, and its ending."""
    after = np.array([(0, *row) for row in graph.after], np.int64)  # slot 0 is no card
    ending = np.array(graph.ending, np.int64)
    key, at, orders = np.zeros(1, np.int64), np.array([start], np.int64), np.ones(1)
    levels = []
    while len(key):  # each pass draws one more card; `at` is the class that each key has come to
        stops = ending[at] >= 0
        levels.append((key[stops], orders[stops], ending[at[stops]]))
        goes_on = (ending[at, None] == DRAWS) & (ending[after[at]] != LEFT_OUT)
        goes_on[:, 0] = False
        parent, card = np.nonzero(goes_on & (counts_of(key) < graph.copies))
        key, at = key[parent] + ONE_CARD[card], after[at[parent], card]
        with_class = key // KEY_BASE * len(ending) + at  # slot 0 holds no card, which leaves room
        _, first, same = np.unique(with_class, return_index=True, return_inverse=True)
        key, at = key[first], at[first]
        orders = np.bincount(same, orders[parent]).astype(np.float64)
    keys, all_orders, endings = map(np.concatenate, zip(*levels, strict=True))
    return keys, all_orders, endings


def _halves(keys: Ints) -> tuple[Ints, Ints, Ints, Ints]:
    """How to build each of these multisets from a shorter one, and the place of each of `keys`.

    The first three arrays give each half's shorter one, the card that it adds, and how many of that
    card the shorter one holds.
    """
    known, one_card = {0: (0, 0, 0)}, ONE_CARD.tolist()
    for key in set(keys.ravel().tolist()):
        while key not in known:
            card = (key.bit_length() - 1) // (KEY_BASE.bit_length() - 1)
            shorter = key - one_card[card]
            known[key] = (shorter, card, shorter // one_card[card])
            key = shorter
    ordered = np.array(sorted(known), np.int64)
    shorter_keys, cards, held = np.array([known[key] for key in sorted(known)], np.int64).T
    return np.array(ordered.searchsorted(shorter_keys)), cards, held, ordered.searchsorted(keys)
