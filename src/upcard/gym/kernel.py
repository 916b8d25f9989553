"""The compiled step of the environments: one action at each of many tables."""

from typing import Annotated, NamedTuple

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from upcard.gym import observations as field
from upcard.jit.bits import Bytes, seldom
from upcard.jit.compiled import by_address, compiled, inner
from upcard.sim.stepper import places
from upcard.sim.stepper.arrays import ACTIONS, DECLINE, STAND, StepperArrays
from upcard.sim.stepper.places import State
from upcard.sim.stepper.round import AMPLE, DEAL, hand_in_play, step
from upcard.sim.stepper.shoe import ANY_CARD, clear_table, most_cards

ACTION_COUNT = len(ACTIONS)
WAIT = DEAL - 1  # in place of an action: the table is only observed
MOST_DEALT = most_cards(1)

# A table's state is the stepper's for one spot, and then the mask of its legal actions.
MASK = places.HELD + places.SPOT_SIZE
PLAIN_STATE_SIZE = MASK + 1
# For cards that are dealt first, and for rendering, it goes on with the round's script.
NEXT_MOVE = PLAIN_STATE_SIZE  # the place for the next action
CARDS = NEXT_MOVE + 1
MOVES = CARDS + MOST_DEALT
SCRIPTED_STATE_SIZE = MOVES + MOST_DEALT

# Two masks have a meaning of their own.
ENDED = 0  # the episode is over, and its next step deals
_DECIDED = -1  # the round was over at the deal, and is yet to be paid


# What an observation says of each hand of the player's, and of the dealer's.
Fields = tuple[
    Annotated[NDArray[np.int64], "hand", "field"], Annotated[NDArray[np.int64], "dealer", "field"]
]


class Outputs(NamedTuple):
    observations: Annotated[NDArray[np.int64], "table", "field"]
    masks: Annotated[NDArray[np.int8], "table", "action"]
    rewards: NDArray[np.float64]
    terminated: NDArray[np.bool]
    illegal: NDArray[np.bool]


@compiled("the environment")
def step_all(
    arrays: StepperArrays,
    fields: Fields,
    states: Annotated[NDArray[np.int64], "table", "field"],
    shoes: Annotated[NDArray[np.uint8], "table", "card"],
    actions: NDArray[np.int64],
    is_reset: bool,
    outputs: Outputs,
) -> int:
    """Makes each table's action, which in a reset is `DEAL` or `WAIT`, and returns -1.

    If an agent's action does not exist, it changes nothing and returns that table's place.
    """
    if not is_reset:
        for table in range(len(actions)):
            if not 0 <= actions[table] < ACTION_COUNT:
                return table
    _step_each(by_address(arrays), fields, states, shoes, actions, outputs)
    return -1


@inner
def _step_each(
    arrays: StepperArrays,
    fields: Fields,
    states: State,
    shoes: Bytes,
    actions: NDArray[np.int64],
    outputs: Outputs,
) -> None:
    observations, masks, rewards, terminated, illegal = outputs
    keeps_shoe = observations.shape[1] > field.AFTER_FIELDS + 1
    has_scripts = states.shape[1] > CARDS
    for table in range(len(actions)):
        state, shoe, action = states[table], shoes[table], actions[table]
        mask, illegal[table] = state[MASK], False
        if action == WAIT:
            pass
        elif action == DEAL or mask == ENDED:
            shuffles = not keeps_shoe
            if seldom(has_scripts):
                shuffles |= _start_script(state, action == DEAL)
            clear_table(arrays, state, shoe, shuffles)
            state[places.SPOTS], state[places.SPARE], action = 1, AMPLE, DEAL
        elif not _legal_of(mask) >> action & 1:
            illegal[table], action = True, DECLINE if state[places.INSURING] else STAND

        if action >= 0 and mask == _DECIDED:
            mask = ENDED
        elif action != WAIT:
            if seldom(has_scripts) and action != DEAL:
                state[state[NEXT_MOVE]] = action
                state[NEXT_MOVE] += 1
            mask = step(arrays, state, shoe, action)  # one call, so it is compiled in only once
            if action == DEAL and mask == ENDED:
                mask = _DECIDED
        state[MASK], terminated[table] = mask, mask == ENDED
        rewards[table] = state[places.NET] / arrays.bet if mask == ENDED else 0.0
        _observe(fields, state, observations[table], masks[table])


@inner
def _start_script(state: State, is_reset: bool) -> bool:
    """Begins a round's script, and says whether it names cards, which need a full shoe.

    Only a reset names any. Otherwise the script is the last round's, and is wiped.
    """
    if not is_reset:
        for place in range(CARDS, MOVES):
            state[place] = ANY_CARD
    state[places.SCRIPT], state[NEXT_MOVE] = CARDS, MOVES
    return bool(state[CARDS] != ANY_CARD)


@inner
def _legal_of(mask: int) -> int:
    """The mask that an agent is shown. With nothing to decide, it may only stand."""
    return mask if mask > 0 else 1 << STAND


@inner
def _observe(fields: Fields, state: State, row: NDArray[np.int64], mask: NDArray[np.int8]) -> None:
    """Writes a table's observation into `row`, and its legal actions into `mask` too."""
    of_hands, of_dealers = fields
    last_hand = uint64(places.HANDS + state[places.HELD] - 1)
    hand = uint64(state[hand_in_play(state) if state[MASK] > 0 else last_hand])
    shown = uint64(state[places.SHOWN])
    for place in range(field.UPCARD):
        row[place] = of_hands[hand, place]
    row[field.UPCARD], row[field.INSURED] = state[places.UPCARD], state[places.INSURED]
    row[field.DEALER_TOTAL], row[field.DEALER_SOFT] = of_dealers[shown, 0], of_dealers[shown, 1]
    legal = _legal_of(state[MASK])
    for action in range(ACTION_COUNT):
        row[field.MOVES + action] = mask[action] = legal >> action & 1
    first_seen = field.AFTER_FIELDS
    if of_hands.shape[1] > field.UPCARD:  # the hands come with their doubles
        row[field.AFTER_FIELDS] = of_hands[hand, field.UPCARD]
        first_seen += 1
    for value in range(len(row) - first_seen):
        row[uint64(first_seen + value)] = state[uint64(places.SEEN + 1 + value)]
