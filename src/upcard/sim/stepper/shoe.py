"""The stepper's state, which is one row of numbers, and its shoe, shuffled as it is dealt."""

from typing import Any

import numpy as np
from numpy import int64, uint64
from numpy.typing import NDArray

from upcard.engine import VALUES
from upcard.engine.rules import MAX_HANDS
from upcard.engine.spot import MAX_SPOTS
from upcard.jit.bits import high_half, seldom
from upcard.jit.compiled import inner
from upcard.sim.kernel.generator import next_word
from upcard.sim.stepper.arrays import StepperArrays

# The places in the state.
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

ANY_CARD = -1  # in a script: the card is left to chance
_LONGEST_HAND = 22  # all aces


def most_cards(spots: int) -> int:
    """More cards, and more moves, than a round at so many spots can take."""
    return (spots * MAX_HANDS + 1) * _LONGEST_HAND


def new_state(random: NDArray[np.uint64]) -> NDArray[np.int64]:
    """A table whose shoe is due for a shuffle. `random` is the generator's state."""
    state = np.zeros(STATE_SIZE, np.int64)
    state[RANDOM:LEFT], state[RAN_OUT] = random.view(np.int64), True
    return state


@inner
def of_spot(place: int, spot: Any) -> Any:
    """The place in the state that is to this spot what `place` is to the first."""
    return uint64(place + SPOT_SIZE * spot)


@inner
def clear_table(arrays: StepperArrays, state: Any, shoe: Any, shuffle: bool) -> None:
    """Makes ready for a bet. It shuffles if asked to, or if the cut card is out."""
    turn_hole_card(state)
    if shuffle or state[RAN_OUT] or len(shoe) - state[LEFT] >= arrays.cut:
        state[LEFT], state[RAN_OUT], state[POINTS] = len(shoe), False, 0
        for value in range(SEEN, HELD):
            state[value] = 0
    state[BEGAN], state[VOID] = state[LEFT], False


@inner
def random_word(state: Any) -> Any:
    words, word = next_word(
        (uint64(state[0]), uint64(state[1]), uint64(state[2]), uint64(state[3]))
    )
    for place in range(len(words)):
        state[RANDOM + place] = int64(words[place])
    return word


@inner
def draw(arrays: StepperArrays, state: Any, shoe: Any) -> Any:
    """Takes a card from the shoe, and returns its kind. It is not yet seen."""
    if not state[LEFT]:
        _take_back_discards(arrays, state, shoe)
    left = uint64(state[LEFT])
    pick, top = high_half(random_word(state), left), left - uint64(1)  # uneven by under 1 in 10¹⁶
    if seldom(state[SCRIPT] != 0):
        pick = _follow_script(state, shoe, pick)
    kind = shoe[pick]
    shoe[pick], shoe[top] = shoe[top], kind
    state[LEFT] = int64(left) - arrays.drain
    return uint64(kind)


@inner
def draw_face_up(arrays: StepperArrays, state: Any, shoe: Any) -> Any:
    kind = draw(arrays, state, shoe)
    state[uint64(SEEN) + arrays.values[kind]] += 1
    state[POINTS] += arrays.tags[kind]
    return kind


@inner
def turn_hole_card(state: Any) -> None:
    if state[HOLE]:
        state[uint64(SEEN + state[HOLE])] += 1
        state[POINTS] += state[HOLE_TAG]
        state[HOLE] = 0


@inner
def _follow_script(state: Any, shoe: Any, pick: Any) -> Any:
    """The place in the shoe of the card that the script names, or else `pick`, which it notes."""
    place = state[SCRIPT]
    if state[place] != ANY_CARD:
        for other in range(state[LEFT]):
            if shoe[other] == state[place]:
                pick = uint64(other)
    state[place], state[SCRIPT] = shoe[pick], place + 1
    return pick


@inner
def _take_back_discards(arrays: StepperArrays, state: Any, shoe: Any) -> None:
    """Refills an empty shoe. With no discards the round is void, and any cards finish it."""
    size = len(shoe)
    if state[RAN_OUT] or state[BEGAN] == size:
        state[LEFT], state[VOID] = size, True
    else:
        for place in range(size // 2):  # the discards were dealt first, so they stand last
            shoe[place], shoe[size - 1 - place] = shoe[size - 1 - place], shoe[place]
        state[LEFT] = size - state[BEGAN]
        for place in range(state[LEFT]):
            state[SEEN + arrays.values[shoe[place]]] -= 1
            state[POINTS] -= arrays.tags[shoe[place]]
    state[RAN_OUT] = True
