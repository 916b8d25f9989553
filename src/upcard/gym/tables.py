"""Any number of tables, each with one agent at it, stepped together in compiled code."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from upcard.engine import VALUES, BadInput, Rules
from upcard.engine.errors import quoted
from upcard.gym import observations as to
from upcard.jit.compiled import compiled, inner
from upcard.sim.kernel.generator import seeded
from upcard.sim.stepper import shoe as at
from upcard.sim.stepper.arrays import ACTIONS, DECLINE, STAND, StepperArrays, stepped_table
from upcard.sim.stepper.round import AMPLE, DEAL, hand_in_play, step
from upcard.sim.stepper.shoe import clear_table, new_state

ACTION_COUNT = len(ACTIONS)

_MASK = at.STATE_SIZE  # one more number in a table's state: the legal actions
_ENDED = 0  # the mask of an episode that is over, whose next step deals
_DECIDED = -1  # the mask of a round that was over at the deal, and is yet to be paid


def not_an_action(given: object) -> BadInput:
    return BadInput(f"{quoted(given)} is not an action. Use 0 to {ACTION_COUNT - 1}.")


class Outputs(NamedTuple):
    observations: NDArray[np.int64]
    masks: NDArray[np.int8]
    rewards: NDArray[np.float64]
    terminated: NDArray[np.bool]
    illegal: NDArray[np.bool]


class AgentTables:
    def __init__(self, rules: Rules, count: int, *, keep_shoe: bool) -> None:
        if keep_shoe and not rules.shoe_size:
            raise BadInput("Infinite decks have no shoe to keep. Leave out keep_shoe.")
        stepped = stepped_table(rules, to.MOST_CARDS)
        of_hands = np.array([to.hand_fields(rules, hand) for hand in stepped.hands], np.int64)
        of_dealers = np.array([(hand.total, hand.is_soft) for hand in stepped.dealers], np.int64)
        fields = of_hands, of_dealers
        self._states = np.zeros((count, _MASK + 1), np.int64)
        self._shoes = np.tile(stepped.shoe, (count, 1))
        self._fixed = stepped.arrays, fields, self._states, self._shoes
        self._full_shoe, self._width = stepped.shoe, to.SEEN + len(VALUES) if keep_shoe else to.SEEN
        self.is_seeded = False

    def seed(self, random: np.random.Generator) -> None:
        """Every table gets a fresh shoe, and a stream of its own."""
        seed = int(random.integers(2**63))
        for number, state in enumerate(self._states):
            state[: at.STATE_SIZE] = new_state(seeded(seed, number))
        self._shoes[:], self.is_seeded = self._full_shoe, True

    def end_episodes(self) -> None:
        self._states[:, _MASK] = _ENDED

    def new_outputs(self) -> Outputs:
        count = len(self._states)
        return Outputs(
            np.empty((count, self._width), np.int64),
            np.empty((count, ACTION_COUNT), np.int8),
            *(np.empty(count), np.empty(count, bool), np.empty(count, bool)),
        )

    def step(self, actions: NDArray[np.int64], outputs: Outputs) -> None:
        """A table whose episode has ended deals the next instead."""
        arguments: Any = *self._fixed, actions, *outputs
        if (wrong := _step_all(*arguments)) >= 0:
            raise not_an_action(int(actions[wrong]))


@compiled("the environment")
def _step_all(
    arrays: StepperArrays,
    fields: tuple[
        Annotated[NDArray[np.int64], "hand", "field"],
        Annotated[NDArray[np.int64], "dealer", "field"],
    ],
    states: Annotated[NDArray[np.int64], "table", "field"],
    shoes: Annotated[NDArray[np.uint8], "table", "card"],
    actions: NDArray[np.int64],
    observations: Annotated[NDArray[np.int64], "table", "field"],
    masks: Annotated[NDArray[np.int8], "table", "action"],
    rewards: NDArray[np.float64],
    terminated: NDArray[np.bool],
    illegal: NDArray[np.bool],
) -> int:
    """Returns the place of an action that does not exist, having changed nothing; or else -1."""
    for table in range(len(actions)):
        if not 0 <= actions[table] < ACTION_COUNT:
            return table
    _step_each(
        arrays, fields, states, shoes, actions, (observations, masks, rewards, terminated, illegal)
    )
    return -1


@inner
def _step_each(
    arrays: StepperArrays, fields: Any, states: Any, shoes: Any, actions: Any, outputs: Any
) -> None:
    observations, masks, rewards, terminated, illegal = outputs
    for table in range(len(actions)):
        state, shoe, action, row = states[table], shoes[table], actions[table], observations[table]
        before = state[_MASK]
        illegal[table] = before != _ENDED and not _legal_of(before) >> action & 1
        if before == _ENDED:
            clear_table(arrays, state, shoe, len(row) == to.SEEN)
            state[at.SPOTS], state[at.SPARE], action = 1, AMPLE, DEAL
        elif illegal[table]:
            action = DECLINE if state[at.INSURING] else STAND
        mask = 0 if before == _DECIDED else step(arrays, state, shoe, action)
        if before == _ENDED:
            mask = mask or _DECIDED
        state[_MASK], terminated[table] = mask, mask == _ENDED
        rewards[table] = state[at.NET] / arrays.bet if mask == _ENDED else 0.0
        _observe(fields, state, row, masks[table])


@inner
def _legal_of(mask: int) -> int:
    """With nothing to decide, an agent may only stand."""
    return mask if mask > 0 else 1 << STAND


@inner
def _observe(fields: Any, state: Any, row: Any, mask: Any) -> None:
    last = uint64(at.HANDS + state[at.HELD] - 1)
    hand = uint64(state[hand_in_play(state) if state[_MASK] > 0 else last])
    (of_hands, of_dealers), shown = fields, uint64(state[at.SHOWN])
    for field in range(to.UPCARD):
        row[field] = of_hands[hand, field]
    row[to.UPCARD], row[to.INSURED] = state[at.UPCARD], state[at.INSURED]
    row[to.UPCARD + 1], row[to.UPCARD + 2] = of_dealers[shown, 0], of_dealers[shown, 1]
    legal = _legal_of(state[_MASK])
    for action in range(ACTION_COUNT):
        row[to.MOVES + action] = mask[action] = legal >> action & 1
    for value in range(len(row) - to.SEEN):
        row[uint64(to.SEEN + value)] = state[uint64(at.SEEN + 1 + value)]
