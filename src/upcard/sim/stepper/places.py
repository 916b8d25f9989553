"""The places in the stepper's state, which is one row of numbers."""

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from upcard.engine import VALUES
from upcard.engine.rules import MAX_HANDS
from upcard.engine.spot import MAX_SPOTS
from upcard.jit.bits import Integer
from upcard.jit.compiled import inner

State = NDArray[np.int64]

RANDOM = 0  # the generator's four words
LEFT = 4  # cards in the shoe: they are its first
BEGAN = 5  # as many as were left when the round began
RAN_OUT, VOID = 6, 7
OTHERS, SPOTS = 8, 9  # the other players sit first; SPOTS counts theirs too
SPARE = 10  # half bets that the player's cash can still cover
INSURING = 11  # 1 while insurance goes round the table
TURN, ACTIVE = 12, 13  # the spot, and its hand
UPCARD, HOLE = 14, 15  # values; the hole card is 0 unless it lies face down
SHOWN, DEALER = 16, 17  # rows of `dealers`: without the face-down card, and with it
NET = 18  # the player's, once the round is over
POINTS, HOLE_TAG = 19, 20  # the tags of the cards seen, with any miscounts; the hole card's tag
UPCARD_KIND, DEALER_CARDS = 21, 22  # for side bets; the second is how many cards he holds
# With a script, a longer state holds the kinds of the round's cards, in the order drawn. This is
# the place of the next one there, or 0. A kind that already stands there is the one that is dealt.
SCRIPT = 23
SEEN = 24  # by value, from 1: the cards shown since the shuffle
# These are the first spot's places. `of_spot` gives those of the others, which follow it.
HELD = SEEN + len(VALUES) + 1  # how many hands
INSURED = HELD + 1
FIRST_CARD, SECOND_CARD = HELD + 2, HELD + 3  # their kinds, for side bets
HANDS = HELD + 4  # `MAX_HANDS` places
SPOT_SIZE = HANDS + MAX_HANDS - HELD
STATE_SIZE = HELD + MAX_SPOTS * SPOT_SIZE


@inner
def of_spot(place: int, spot: Integer) -> Integer:
    """The place in the state that is to this spot what `place` is to the first."""
    return uint64(place + SPOT_SIZE * spot)
