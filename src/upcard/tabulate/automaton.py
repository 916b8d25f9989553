"""A whole round, played by a fixed strategy, as a state machine in arrays.

A node is a state or an event. A state waits for a card: its ten successors stand in `after`,
from the node's own number on. An event has the `EVENT` bit set. The first events end the round,
one for each of `nets`. The others call for what a single number cannot remember: the count, and
the hands of a split.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

EVENT_BIT = 31
EVENT = 1 << EVENT_BIT
IDLE = 0  # the state that no card leaves

# The kinds of event, in the first column of `events`. The comments name the other columns.
OVER = 0  # the net
CHOICE = 1  # the hole card, an index, the node below the index, the node at or above it
SPLIT = 2  # the hole card, a row of `after` by hands held, a row of `after` by the claims' sum
RESPLIT = 3
HAND_OVER = 4  # the split hand's row of `pays`, its claim
SPLIT_OVER = 5  # the dealer's column of `pays`, the most that the hands can lose, insurance won
COLUMNS = 5

# A finished split hand's claim on the dealer is the bets it has lost, or this if it awaits him.
AWAITS = 9


class Machine(NamedTuple):
    """Money is in whole parts of the `bet`, so every payout is exact."""

    bet: int
    start: int
    after: NDArray[np.uint32]
    events: NDArray[np.int64]
    pays: NDArray[np.int64]
    nets: NDArray[np.int64]  # all that a round can win or lose, in order
