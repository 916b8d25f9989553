"""The automaton's arrays, and what their numbers mean.

A node is one of three things:

- A state waits for a card. Its successors, one for each kind of card, stand in `after` from the
  node's own number on.
- `OVER` plus a place in `nets` ends the round, with that win or loss.
- `EVENT` plus a row of `events` calls for what one number cannot remember: the count, and the
  other hands on the table. So that the commonest can be told at once, a choice by the count has
  `OVER` too, and a finished hand has `FINISHED`.

A lone hand is followed from its first card to its pay by states alone, which is what makes the
simulator fast. Where a split or several spots make more hands, each ends in an event, and they
are paid together once the dealer has played. Two hands are common enough to have states of their
own for the dealer's turn.
"""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

# These bits lie six apart, so that the kernel can gather those of six nodes in one word.
OVER_BIT, EVENT_BIT, FINISHED_BIT = 31, 25, 19
OVER, EVENT, FINISHED = 1 << OVER_BIT, 1 << EVENT_BIT, 1 << FINISHED_BIT
ROW = FINISHED - 1  # the bits of an event that are its row
MOST_NODES = 2**20  # counting a state once for each kind of card
MOST_NETS = 2**16
IDLE = 0  # the state that no card leaves
EVEN = OVER  # the first of `nets` is 0
NO_CARD = 0  # in place of a card's value

# An event is a row of numbers. These are the columns that all kinds of event share. Each paragraph
# below gives the numbers of one or two kinds, and then their own columns.
KIND = 0
HOLE = 1  # the face-down card's value, where the states before the event knew it
DEALER = 2  # a row of `dealers`: his face-up cards

# The count decides between two nodes. Insurance is decided before any spot plays.
CHOICE, INSURANCE = 0, 1
INDEX, BELOW, ABOVE = 3, 4, 5  # ABOVE is for a count at the index too
BELOW_BY_HOLE, ABOVE_BY_HOLE = 6, 7  # states: BELOW and ABOVE for each hole card; or IDLE
NOT_HOLE = 8  # the value that the peek has ruled out

# A hand is finished, or insurance is taken.
HAND_OVER, INSURED = 2, 3
RESULT, OWN = 3, 4  # a row of `pays` and `draws_needed`; 1 if it is the player's
NEXT = 5  # after insurance

# A pair is split.
SPLIT = 4
HELD, FIRST = 3, 4  # the hands that the spot now holds; the first one's state
SECOND = 5  # the new hand's state; then the same after one more split, and so on

# Each of several spots has its first two cards.
OPENED = 5
DEALER_CARDS, FACE_DOWN = 3, 4  # how many the dealer has; 1 if the second is a hole card

# The dealer has drawn a card, against several hands.
DEALER_DREW = 6
VALUE = 3

# No card is left, even among the discards.
VOID = 7

# Columns 1 to 10 of `dealers` are the row that each value leads to. The others:
HAS_HOLE = 0  # 1 if a card lies face down beside these
RULED_OUT = 11  # the value that it cannot be, after the peek
MOST_LOST = 12  # by one spot's hands together, if he ends with these cards
DRAWS_FOR = 13  # he takes a card if the hands' `draws_needed` has this bit; 0 if he never does

# A finished hand's `draws_needed` has a bit for each row of `dealers` where he must take a card for
# its sake. A bust has none. Rows that all hands treat alike share a bit. Its two columns are:
ALONE, WITH_ANOTHER = 0, 1  # for one such hand; for two at one spot
DRAW_BITS = 63  # the most that an int64 holds


class Automaton(NamedTuple):
    """Money is in whole parts of the `bet`, so every payout is exact."""

    bet: int
    starts: NDArray[np.uint32]  # [the player's spots]: a round's first state
    dealer_draws: int  # the state that leads to `DEALER_DREW`
    void: int  # the state that leads to `VOID`
    values: NDArray[np.uint8]  # [kind of card]
    after: NDArray[np.uint32]
    events: Annotated[NDArray[np.uint32], "event", "column"]
    nets: NDArray[np.int64]
    openings: NDArray[np.uint32]  # [spot]: a state for its own and the dealer's first cards
    others: int  # the spots before the player's
    dealers: Annotated[NDArray[np.int64], "dealer", "column"]
    pays: Annotated[NDArray[np.int64], "result", "dealer"]
    draws_needed: Annotated[NDArray[np.int64], "result", "alone or not"]
    splits_are_separate: bool  # a spot's hands are settled as if each were at a spot of its own
    # The node for the dealer's turn against just two separate hands; or empty.
    two_hands: Annotated[NDArray[np.uint32], "result", "other_result", "dealer"]
