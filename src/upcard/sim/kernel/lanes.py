"""What the kernel is given, and what it keeps for each of the shoes that it deals side by side.

Indexes are unsigned where speed matters, because Numba checks a signed one for being negative.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from upcard.jit.compiled import inner
from upcard.sim.kernel.generator import fair_word, next_pick

LANES = 60  # shoes side by side: a multiple of the picks in a word, with a bit each in another
WIDTH = 64  # of a row of the shoes; the last lane is a spare, for picks that are left over
RECENT = 16  # cards that can be looked back at: a full table's opening deal

# The rows of `notes`.
POINTS = 0  # the running count of every card dealt, a face-down one too
BET_AT = 1  # the count when the round began
BEGAN = 2  # the cards dealt by then
LUCK = 3  # of the round so far
REUSED = 4  # the discards that went back in, if the shoe ran out
# The rest are for a round of several hands.
HOLE_CARD, DEALER_HAS = 5, 6
CLAIM, PAIR_CLAIM = 7, 8  # on the dealer: the table's, and what one more hand here could add
TURN, HANDS = 9, 10  # the spot in play, and how many hands it holds
SPLITS_WAITING, FINISHED = 11, 12  # the lengths of the lists below
NET = 13  # of the last such round, for the log
SPOT_NODES = 14  # where each of seven spots will begin
SPLITS = SPOT_NODES + 7  # the events whose new hands wait, the next to play last
RESULTS = SPLITS + 8  # of the player's finished hands and insurance bets, each with its spot
NOTES = RESULTS + 2 * 32

# The columns of the kernel's tallies.
ROUNDS, WON, SQUARES, LUCK_WON = range(4)
# The columns of its log.
LOGGED_CARD, LOGGED_COUNT, LOGGED_NET = range(3)


class Dealing(NamedTuple):
    cards: NDArray[np.uint8]  # a full shoe, as kinds of card
    cut: int  # a round that ends with this many cards dealt is the shoe's last
    drain: int  # 0 for infinite decks, where a card goes back at once
    most_rounds: int  # that one shoe can hold


class CountTable(NamedTuple):
    """A running count is held in whole points above the least that it can be."""

    tags: NDArray[np.int64]  # [card value]
    start: int
    counts: NDArray[np.uint8]  # [cards unseen, points]: the true count's place; or empty


@inner
def reuse_discard(tags: Any, random: Any, shoes: Any, reused: int, notes: Any, lane: Any) -> Any:
    """The shoe has run out mid-round: any card of an earlier round becomes its one card left."""
    size, discards = uint64(len(shoes)), uint64(notes[BEGAN, lane])
    if not reused:  # the discards are unseen once more
        notes[REUSED, lane] = discards
        for row in range(size - discards, size):
            notes[POINTS, lane] -= tags[shoes[row, lane]]
    span = discards - uint64(reused)
    random, word = fair_word(random, span, (uint64(0) - span) % span)
    first = size - span
    picked = first + next_pick(word, span)[1]
    shoes[picked, lane], shoes[first, lane] = shoes[first, lane], shoes[picked, lane]
    shoes[first, lane], shoes[0, lane] = shoes[0, lane], shoes[first, lane]
    return random
