"""One table as a Gymnasium environment."""

from typing import Any, ClassVar

import numpy as np
from gymnasium import Env
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete
from numpy.typing import NDArray

from upcard.gym.observations import space_of
from upcard.gym.tables import ACTION_COUNT, AgentTables, not_an_action
from upcard.tables import TableLike, rules_of

_Fields = NDArray[np.int64]
_ACTIONS = range(ACTION_COUNT)


class BlackjackEnv(Env[_Fields, int]):
    """An episode is one round with a bet of 1, and its last reward is the round's net.

    An illegal action stands, or declines insurance, and sets `info["illegal_action"]`. With
    `keep_shoe` the shoe lasts to its cut card, and the observation counts the cards seen.
    """

    metadata: ClassVar[dict[str, Any]] = {"render_modes": []}  # type: ignore[misc]

    def __init__(
        self,
        table: TableLike = "vegas",
        *,
        keep_shoe: bool = False,
        render_mode: None = None,
        **keys: object,
    ) -> None:
        self.rules = rules_of(table, **keys)
        self.observation_space = space_of(self.rules, keep_shoe=keep_shoe)
        self.action_space = Discrete(ACTION_COUNT)  # type: ignore[assignment]
        self._table = AgentTables(self.rules, 1, keep_shoe=keep_shoe)
        # No view of these is kept: in a copy of the environment, it would be cut off from them.
        self._action, self._outputs = np.zeros(1, np.int64), self._table.new_outputs()
        self._is_over = True

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Fields, dict[str, Any]]:
        if seed is not None or not self._table.is_seeded:
            super().reset(seed=seed)
            self._table.seed(self.np_random)
            self._is_over = False
        if not self._is_over:
            self._table.end_episodes()
        self._action[0], self._is_over = 0, False
        outputs = self._outputs
        self._table.step(self._action, outputs)
        return outputs.observations.flatten(), {"action_mask": outputs.masks.flatten()}

    def step(self, action: int) -> tuple[_Fields, float, bool, bool, dict[str, Any]]:
        if self._is_over:
            raise ResetNeeded("The round is over. Call reset() to deal the next.")
        if action not in _ACTIONS:
            raise not_an_action(action)
        outputs, self._action[0] = self._outputs, action
        self._table.step(self._action, outputs)
        self._is_over = outputs.terminated.item()
        info = {"action_mask": outputs.masks.flatten(), "illegal_action": outputs.illegal.item()}
        return outputs.observations.flatten(), outputs.rewards.item(), self._is_over, False, info
