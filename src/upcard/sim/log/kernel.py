"""The compiled loop that plays rounds at the stepper's table, and notes every card and move."""

from typing import Annotated, NamedTuple

import numpy as np
from numpy import int64
from numpy.typing import NDArray

from upcard.engine.cards import DECK
from upcard.jit.bits import Bytes
from upcard.jit.compiled import by_address, compiled, inner
from upcard.sim.kernel.lanes import CountTable
from upcard.sim.stepper import places
from upcard.sim.stepper.arrays import ACTIONS, StepperArrays
from upcard.sim.stepper.choices import Choices, choose
from upcard.sim.stepper.count import count_for_bet, miscount
from upcard.sim.stepper.places import STATE_SIZE, State
from upcard.sim.stepper.round import AMPLE, DEAL, step
from upcard.sim.stepper.shoe import ANY_CARD, clear_table

# A round is noted as its moves, `END`, its cards, and `END` again. A card is its place in the deck.
FIRST_MOVE = len(DECK)
END = FIRST_MOVE + len(ACTIONS)

# The columns of a round's numbers. `SPOTS` are the player's: none, on the walk to another shoe.
COUNT, CARDS_SEEN, SPOTS, NET = range(4)
NUMBERS = 4


class LoggedGame(NamedTuple):
    arrays: StepperArrays
    choices: Choices
    count: CountTable  # type: ignore[assignment]
    spots: NDArray[np.int64]  # [count at the bet]: the player's; 0 to leave
    others: int
    walk: int


@compiled("the log")
def play_rounds(
    game: LoggedGame,
    state: NDArray[np.int64],
    shoe: NDArray[np.uint8],
    numbers: Annotated[NDArray[np.int64], "round", "column"],
    notes: NDArray[np.uint8],
) -> int:
    """Plays a round for each row of `numbers`, and returns how many `notes` it has written.

    The state ends in an empty script, with room for a round's cards.
    """
    game = by_address(game)
    written, to_walk, has_left, count = 0, 0, False, int64(0)
    for round in range(len(numbers)):
        while not to_walk:
            clear_table(game.arrays, state, shoe, has_left)
            count = int64(count_for_bet(game.count, state, shoe))
            has_left = game.spots[count] == 0
            if not has_left:
                break
            to_walk = game.walk
        row = numbers[round]
        row[COUNT], row[SPOTS] = count, game.spots[count]
        row[CARDS_SEEN] = len(shoe) - state[places.LEFT]
        if to_walk:
            notes[written], notes[written + 1], row[NET] = END, END, 0
            written, to_walk = written + 2, to_walk - 1
        else:
            written = _play_round(game, state, shoe, row[SPOTS], notes, written)
            row[NET] = state[places.NET]
            miscount(game.count, state, shoe)
    return written


@inner
def _play_round(
    game: LoggedGame, state: State, shoe: Bytes, spots: int, notes: Bytes, written: int
) -> int:
    """Plays a round, notes it from the place `written` on, and returns the place after it.

    A void round ends with the shoe's last card, so what the stepper does after that is left out.
    """
    state[places.OTHERS], state[places.SPOTS] = game.others, game.others + spots
    state[places.SPARE], state[places.SCRIPT] = AMPLE, STATE_SIZE
    action = int64(DEAL)
    while True:  # one call, so that the step is compiled in only once
        legal = step(game.arrays, state, shoe, action)
        if not legal:
            break
        action = choose(game.choices, game.count, state, shoe, legal)
        if not state[places.VOID]:
            notes[written] = FIRST_MOVE + action
            written += 1
    notes[written] = END
    written += 1
    for card in range(state[places.SCRIPT] - STATE_SIZE):
        if card < len(shoe) or not state[places.VOID]:
            notes[written] = state[STATE_SIZE + card]
            written += 1
        state[STATE_SIZE + card] = ANY_CARD
    notes[written] = END
    return written + 1
