"""The shoes that the kernel deals side by side, one to a lane, and their running counts."""

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from upcard.jit.bits import BYTES, Bytes, Integer, add_looked_up, seldom
from upcard.jit.compiled import allocating, inner
from upcard.sim.automaton.layout import Automaton
from upcard.sim.kernel.generator import PICKS, RandomState, fair_word, next_pick
from upcard.sim.kernel.lanes import (
    LANES,
    NOW,
    RECENT,
    SHOE,
    TABLE,
    WIDTH,
    CountTable,
    Dealing,
    Dealt,
    Shoe,
    Shoes,
)

_PLACES = 256  # that a count can have, as it is a byte
_LARGEST_SMALL_TAG = 127


@allocating
def new_shoes(automaton: Automaton, dealing: Dealing, count: CountTable) -> Shoes:
    """Makes the shoes' arrays.

    Doing so in compiled code tells the compiler their widths, and that none overlap.
    """
    cards = np.empty((len(dealing.cards), WIDTH), np.uint8)
    full = np.zeros((WIDTH, BYTES), np.uint8)
    kinds = len(automaton.values)
    padded = kinds + -kinds % BYTES
    small_tags, is_ace, all_fit = np.zeros(padded, np.int8), np.zeros(padded, np.int8), True
    for kind in range(kinds):
        small_tags[kind], is_ace[kind] = count.kind_tags[kind], automaton.values[kind] == 1
        all_fit &= abs(count.kind_tags[kind]) <= _LARGEST_SMALL_TAG
    for row, card in enumerate(dealing.cards):
        for lane in range(WIDTH):
            cards[row, lane] = card
            full[lane, automaton.values[card]] += 1
    return Shoes(
        cards,
        np.zeros(LANES + PICKS, SHOE),
        np.zeros(WIDTH, TABLE),
        small_tags[: padded if all_fit else 0],
        is_ace[: padded if count.per_ace else 0],
        np.zeros(WIDTH, np.int32),
        np.zeros(WIDTH, np.int32),
        np.zeros((RECENT, WIDTH), np.uint8),
        np.zeros((NOW + 1, WIDTH, BYTES), np.uint8),
        full,
        np.zeros((_PLACES, len(automaton.nets)), np.int64),
    )


@inner
def count_cards(shoes: Shoes, count: CountTable, cards: Bytes) -> None:
    """Counts one card in each lane. Sixteen at a time is faster than each as it is dealt."""
    if seldom(len(shoes.small_tags) == 0):
        for lane in range(WIDTH):
            shoes.points[lane] += count.kind_tags[cards[lane]]
    _add_by_kind(shoes.points, shoes.small_tags, cards)
    _add_by_kind(shoes.aces, shoes.is_ace, cards)


@inner
def _add_by_kind(sums: NDArray[np.int32], by_kind: NDArray[np.int8], cards: Bytes) -> None:
    for first in range(0, len(by_kind), BYTES):
        for lane in range(0, WIDTH, BYTES):
            add_looked_up(sums, by_kind, first, cards, lane)


@inner
def reuse_discard(
    shoes: Shoes, count: CountTable, random: RandomState, reused: int, shoe: Shoe
) -> RandomState:
    """The shoe has run out mid-round: any card of an earlier round becomes its one card left."""
    cards, lane = shoes.cards, shoe.lane
    size, discards = uint64(len(cards)), uint64(shoe.began)
    if not reused:  # the discards are unseen once more
        shoe.reused = discards
        for row in range(size - discards, size):
            shoes.points[lane] -= count.kind_tags[cards[row, lane]]
    span = discards - uint64(reused)
    random, word = fair_word(random, span)
    first = size - span
    picked = first + next_pick(word, span)[1]
    cards[picked, lane], cards[first, lane] = cards[first, lane], cards[picked, lane]
    cards[first, lane], cards[0, lane] = cards[0, lane], cards[first, lane]
    return random


@inner
def card_of_round(shoes: Shoes, dealt: Dealt, shoe: Shoe, number: Integer) -> Integer:
    """The kind of the round's card of that `number`, from 1. The decks must not be infinite."""
    in_shoe = shoe.began + number
    if dealt.size <= in_shoe < dealt.cards:  # `reuse_discard` has moved it
        return shoes.cards[number, shoe.lane]
    return shoes.cards[max(0, dealt.size - in_shoe), shoe.lane]
