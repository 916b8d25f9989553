"""Many tables as one Gymnasium vector environment."""

from typing import Any, ClassVar

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from upcard.engine import BadInput
from upcard.gym.observations import space_of
from upcard.gym.tables import ACTION_COUNT, AgentTables, Outputs, not_an_action
from upcard.tables import TableLike, rules_of

MAX_ENVS = 2**20

_Array = NDArray[Any]


class BlackjackVectorEnv(VectorEnv[_Array, _Array, _Array]):
    """Many of `BlackjackEnv`. The step after an episode's end ignores its action, and deals."""

    metadata: ClassVar[dict[str, Any]] = {  # type: ignore[misc]
        "render_modes": [],
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        num_envs: int = 1,
        table: TableLike = "vegas",
        *,
        keep_shoe: bool = False,
        render_mode: None = None,
        **keys: object,
    ) -> None:
        if not 0 < num_envs <= MAX_ENVS:
            raise BadInput(f"num_envs cannot be {num_envs}. Use 1 to {MAX_ENVS:,}.")
        self.rules, self.num_envs = rules_of(table, **keys), num_envs
        self.single_observation_space = space_of(self.rules, keep_shoe=keep_shoe)
        self.single_action_space = Discrete(ACTION_COUNT)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._tables = AgentTables(self.rules, num_envs, keep_shoe=keep_shoe)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Array, dict[str, Any]]:
        if options and "reset_mask" in options:
            raise BadInput("These tables deal again by themselves, so there is no reset_mask.")
        if seed is not None or not self._tables.is_seeded:
            super().reset(seed=seed)
            self._tables.seed(self.np_random)
        self._tables.end_episodes()
        outputs = self._step(np.zeros(self.num_envs, np.int64))
        return outputs.observations, self._info(outputs)

    def step(self, actions: _Array) -> tuple[_Array, _Array, _Array, _Array, dict[str, Any]]:
        if not self._tables.is_seeded:
            raise ResetNeeded("Call reset() to deal the first rounds.")
        actions = np.asarray(actions)
        if actions.dtype.kind not in "iub":  # a cast would turn 1.7 into a hit
            for action in actions.ravel().tolist():
                if action not in range(ACTION_COUNT):
                    raise not_an_action(action)
        actions = np.ascontiguousarray(actions, np.int64)
        if actions.shape != (self.num_envs,):
            raise BadInput(
                f"Give one action for each of {self.num_envs} tables, not {actions.shape}."
            )
        outputs, truncated = self._step(actions), np.zeros(self.num_envs, bool)
        return (
            outputs.observations,
            outputs.rewards,
            outputs.terminated,
            truncated,
            self._info(outputs),
        )

    def _step(self, actions: _Array) -> Outputs:
        outputs = self._tables.new_outputs()
        self._tables.step(actions, outputs)
        return outputs

    def _info(self, outputs: Outputs) -> dict[str, Any]:
        """Gymnasium pairs each entry with one that says which tables have it."""
        every = np.ones(self.num_envs, bool)
        return {
            "action_mask": outputs.masks,
            "_action_mask": every,
            "illegal_action": outputs.illegal,
            "_illegal_action": every,
        }
