"""The stepper's shoe, which is shuffled as it is dealt."""

import numpy as np
from numpy import int64, uint64
from numpy.typing import NDArray

from upcard.engine.rules import MAX_HANDS
from upcard.jit.bits import Bytes, Integer, Word, high_half, seldom
from upcard.jit.compiled import inner
from upcard.sim.kernel.generator import next_word
from upcard.sim.stepper import places
from upcard.sim.stepper.arrays import StepperArrays
from upcard.sim.stepper.places import State

ANY_CARD = -1  # in a script: the card is left to chance
_LONGEST_HAND = 22  # all aces


def most_cards(spots: int) -> int:
    """More cards, and more moves, than a round at so many spots can take."""
    return (spots * MAX_HANDS + 1) * _LONGEST_HAND


def new_state(random: NDArray[np.uint64]) -> State:
    """A table whose shoe is due for a shuffle. `random` is the generator's state."""
    state = np.zeros(places.STATE_SIZE, np.int64)
    state[places.RANDOM : places.LEFT], state[places.RAN_OUT] = random.view(np.int64), True
    return state


@inner
def clear_table(arrays: StepperArrays, state: State, shoe: Bytes, shuffle: bool) -> None:
    """Makes ready for a bet. It shuffles if asked to, or if the cut card is out."""
    turn_hole_card(state)
    if shuffle or state[places.RAN_OUT] or len(shoe) - state[places.LEFT] >= arrays.cut:
        state[places.LEFT], state[places.RAN_OUT], state[places.POINTS] = len(shoe), False, 0
        for value in range(places.SEEN, places.HELD):
            state[value] = 0
    state[places.BEGAN], state[places.VOID] = state[places.LEFT], False


@inner
def random_word(state: State) -> Word:
    words, word = next_word(
        (uint64(state[0]), uint64(state[1]), uint64(state[2]), uint64(state[3]))
    )
    for place in range(len(words)):
        state[places.RANDOM + place] = int64(words[place])
    return word


@inner
def draw(arrays: StepperArrays, state: State, shoe: Bytes) -> Integer:
    """Takes a card from the shoe, and returns its kind. It is not yet seen."""
    if not state[places.LEFT]:
        _take_back_discards(arrays, state, shoe)
    left = uint64(state[places.LEFT])
    pick, top = high_half(random_word(state), left), left - uint64(1)  # uneven by under 1 in 10¹⁶
    if seldom(state[places.SCRIPT] != 0):
        pick = _follow_script(state, shoe, pick)
    kind = shoe[pick]
    shoe[pick], shoe[top] = shoe[top], kind
    state[places.LEFT] = int64(left) - arrays.drain
    return uint64(kind)


@inner
def draw_face_up(arrays: StepperArrays, state: State, shoe: Bytes) -> Integer:
    kind = draw(arrays, state, shoe)
    state[uint64(places.SEEN) + arrays.values[kind]] += 1
    state[places.POINTS] += arrays.tags[kind]
    return kind


@inner
def turn_hole_card(state: State) -> None:
    if state[places.HOLE]:
        state[uint64(places.SEEN + state[places.HOLE])] += 1
        state[places.POINTS] += state[places.HOLE_TAG]
        state[places.HOLE] = 0


@inner
def _follow_script(state: State, shoe: Bytes, pick: Integer) -> Integer:
    """The place in the shoe of the card that the script names, or else `pick`, which it notes."""
    place = state[places.SCRIPT]
    if state[place] != ANY_CARD:
        for other in range(state[places.LEFT]):
            if shoe[other] == state[place]:
                pick = uint64(other)
    state[place], state[places.SCRIPT] = shoe[pick], place + 1
    return pick


@inner
def _take_back_discards(arrays: StepperArrays, state: State, shoe: Bytes) -> None:
    """Refills an empty shoe. With no discards the round is void, and any cards finish it."""
    size = len(shoe)
    if state[places.RAN_OUT] or state[places.BEGAN] == size:
        state[places.LEFT], state[places.VOID] = size, True
    else:
        for place in range(size // 2):  # the discards were dealt first, so they stand last
            shoe[place], shoe[size - 1 - place] = shoe[size - 1 - place], shoe[place]
        state[places.LEFT] = size - state[places.BEGAN]
        for place in range(state[places.LEFT]):
            state[places.SEEN + arrays.values[shoe[place]]] -= 1
            state[places.POINTS] -= arrays.tags[shoe[place]]
    state[places.RAN_OUT] = True
