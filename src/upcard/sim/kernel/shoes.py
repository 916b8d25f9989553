"""The shoes that the kernel deals side by side, one to a lane, and their running counts."""

from typing import Any, NamedTuple

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from upcard.jit.bits import BYTES, add_looked_up, seldom
from upcard.jit.compiled import allocating, inner
from upcard.sim.automaton.layout import Automaton
from upcard.sim.kernel.generator import PICKS, fair_word, next_pick
from upcard.sim.kernel.lanes import LANES, NOW, RECENT, SHOE, TABLE, WIDTH, CountTable, Dealing

PLACES = 256  # that a count can have, as it is a byte
_LARGEST_SMALL_TAG = 127


class Shoes(NamedTuple):
    cards: NDArray[np.uint8]  # [row, lane], dealt from the last row up
    queue: NDArray[np.void]  # of `SHOE`
    tables: NDArray[np.void]  # [lane], of `TABLE`
    tags: NDArray[np.int32]  # [kind of card]
    small_tags: NDArray[np.int8]  # the same, in whole `BYTES`; empty if one does not fit
    points: NDArray[np.int32]  # [lane]: the running count of every card, a face-down one too
    recent: NDArray[np.uint8]  # [cards dealt, modulo RECENT, lane]: the last of them
    unseen: NDArray[np.uint8]  # [the same or NOW, lane, value]: what was then in the shoe
    full: NDArray[np.uint8]  # [lane, value]: `unseen` after a shuffle
    ends: NDArray[np.int64]  # [count at the bet, net]: rounds that are not yet in the tallies


@allocating
def new_shoes(automaton: Automaton, dealing: Dealing, count: CountTable) -> Shoes:
    """Made in compiled code, which then knows the arrays' widths, and that none overlap."""
    cards, full = (
        np.empty((len(dealing.cards), WIDTH), np.uint8),
        np.zeros((WIDTH, BYTES), np.uint8),
    )
    tags, largest = np.zeros(len(automaton.values), np.int32), 0
    for row, card in enumerate(dealing.cards):
        tags[card] = count.tags[automaton.values[card]]
        largest = max(largest, abs(tags[card]))
        for lane in range(WIDTH):
            cards[row, lane] = card
            full[lane, automaton.values[card]] += 1
    small = len(tags) if largest <= _LARGEST_SMALL_TAG else 0
    small_tags = np.zeros(small + -small % BYTES, np.int8)
    for kind in range(small):
        small_tags[kind] = tags[kind]
    return Shoes(
        cards,
        np.zeros(LANES + PICKS, SHOE),
        np.zeros(WIDTH, TABLE),
        tags,
        small_tags,
        np.zeros(WIDTH, np.int32),
        np.zeros((RECENT, WIDTH), np.uint8),
        np.zeros((NOW + 1, WIDTH, BYTES), np.uint8),
        full,
        np.zeros((PLACES, len(automaton.nets)), np.int64),
    )


@inner
def count_cards(shoes: Shoes, cards: Any) -> None:
    """One in each lane. Sixteen at a time is faster than counting each as it is dealt."""
    if seldom(len(shoes.small_tags) == 0):
        for lane in range(WIDTH):
            shoes.points[lane] += shoes.tags[cards[lane]]
    for first in range(0, len(shoes.small_tags), BYTES):
        for lane in range(0, WIDTH, BYTES):
            add_looked_up(shoes.points, shoes.small_tags, first, cards, lane)


@inner
def reuse_discard(shoes: Shoes, random: Any, reused: int, shoe: Any) -> Any:
    """The shoe has run out mid-round: any card of an earlier round becomes its one card left."""
    cards, lane = shoes.cards, shoe.lane
    size, discards = uint64(len(cards)), uint64(shoe.began)
    if not reused:  # the discards are unseen once more
        shoe.reused = discards
        for row in range(size - discards, size):
            shoes.points[lane] -= shoes.tags[cards[row, lane]]
    span = discards - uint64(reused)
    random, word = fair_word(random, span)
    first = size - span
    picked = first + next_pick(word, span)[1]
    cards[picked, lane], cards[first, lane] = cards[first, lane], cards[picked, lane]
    cards[first, lane], cards[0, lane] = cards[0, lane], cards[first, lane]
    return random
