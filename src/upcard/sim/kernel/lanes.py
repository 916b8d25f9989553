"""What the kernel is given, and what it keeps for each of the shoes that it deals side by side.

Indexes are unsigned where speed matters, because Numba checks a signed one for being negative.
"""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.engine.rules import MAX_HANDS
from upcard.engine.spot import MAX_OWN_SPOTS, MAX_SPOTS

LANES = 60  # shoes side by side: a multiple of the picks in a word, with a bit each in another
WIDTH = 64  # of a row of the shoes; the last lane is a spare, for picks that are left over
RECENT = 16  # cards that can be looked back at: a full table's opening deal
NOW = RECENT  # the place in `Dealt.unseen` after those of the recent cards

_MOST_FINISHED = MAX_OWN_SPOTS * (MAX_HANDS + 1) + 1

# A shoe in the queue. Every card or round touches these, so they lie together.
SHOE = np.dtype(
    [
        ("lane", np.uint32),
        ("node", np.uint32),  # where its round has got to
        ("bet_at", np.uint32),  # the count when the round began
        ("began", np.int32),  # the cards dealt by then
        ("reused", np.uint32),  # the discards that went back in, if the shoe ran out
        ("hole", np.uint32),  # its value, in a round of several hands
        ("luck", np.int64),  # of the round so far
    ],
    align=True,
)

# A lane's table, in a round of several hands.
TABLE = np.dtype(
    [
        ("claim", np.int64),  # on the dealer
        ("pair_claim", np.int64),  # what one more hand at this spot could add to it
        ("turn", np.uint32),  # the spot in play
        ("splits_waiting", np.uint32),
        ("finished", np.uint32),  # the player's hands and insurance bets
        ("held", np.uint32),  # hands, by the spot in play
        ("dealer", np.uint32),
        ("starts", np.uint32, MAX_SPOTS + 1),  # each spot's node, then IDLE
        ("splits", np.uint32, MAX_HANDS),  # the events whose new hands wait, the next one last
        ("results", np.uint32, _MOST_FINISHED),
        ("spots", np.uint8, _MOST_FINISHED),  # of each result
        ("net", np.int64),  # of the last such round, for the log
    ],
    align=True,
)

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
    counts: Annotated[
        NDArray[np.uint8], "unseen", "points"
    ]  # [cards unseen, points]: the true count's place; or empty


class Dealt(NamedTuple):
    """What has left the shoes. They are dealt in step, so `cards` is the same for all."""

    cards: int
    size: int  # of a full shoe
    drain: int
    luck_until: int  # luck is taken out of this many cards at the most
    points: NDArray[np.int32]  # this and the rest are those of `Shoes`
    recent: NDArray[np.uint8]
    unseen: NDArray[np.uint8]
