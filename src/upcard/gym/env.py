"""One table as a Gymnasium environment."""

from typing import Any, ClassVar

import numpy as np
from gymnasium import Env
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete
from numpy.typing import NDArray

from upcard.engine import BadInput
from upcard.gym.kernel import ACTION_COUNT
from upcard.gym.tables import RENDER_MODES, AgentTables, first_cards, not_an_action
from upcard.tables import TableLike, rules_of

_Observation = NDArray[np.int64]
_ACTIONS = range(ACTION_COUNT)


class BlackjackEnv(Env[_Observation, int]):
    """An episode is one round with a bet of 1, and its last reward is the round's net.

    An illegal action stands, or declines insurance, and sets `info["illegal_action"]`. With
    `keep_shoe` the shoe lasts to its cut card, and the observation counts the cards seen. Any
    other keyword changes that key of the table.
    """

    metadata: ClassVar[dict[str, Any]] = {  # type: ignore[misc]
        "render_modes": RENDER_MODES,
        "render_fps": 1,  # Gymnasium's checker wants one
    }

    def __init__(
        self,
        table: TableLike = "vegas",
        *,
        keep_shoe: bool = False,
        render_mode: str | None = None,
        frameskip: int = 1,  # TorchRL passes this to every environment that it makes
        **keys: object,
    ) -> None:
        if frameskip != 1:
            raise BadInput("Every step is a decision, so none can be skipped. Leave out frameskip.")
        self.rules, self.render_mode = rules_of(table, **keys), render_mode
        self.action_space = Discrete(ACTION_COUNT)  # type: ignore[assignment]
        self._table = AgentTables(self.rules, 1, keep_shoe=keep_shoe, render_mode=render_mode)
        self.observation_space = self._table.space
        # No view of these is kept: in a copy of the environment, it would be cut off from them.
        self._action, self._outputs = np.zeros(1, np.int64), self._table.new_outputs()
        self._is_seeded, self._is_over = False, True

    @property
    def np_random(self) -> np.random.Generator:
        """The generator that the cards come from. A new one deals from the next `reset` on."""
        return super().np_random

    @np_random.setter
    def np_random(self, random: np.random.Generator) -> None:
        Env.np_random.fset(self, random)  # type: ignore[attr-defined]
        self._is_seeded = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Observation, dict[str, Any]]:
        """Deals a round. `options={"cards": "T 9 6"}` deals those first, from a full shoe."""
        cards = first_cards(self.rules, options, ["cards"]) if options else ()
        if seed is not None or not self._is_seeded:
            super().reset(seed=seed)
            self._table.seed(self.np_random, [0])
            self._is_seeded = True
        first = self._table.kinds_of(cards, self.np_random) if cards else []
        self._table.deal(self._outputs, first)
        self._is_over = False
        return self._outputs.observations.flatten(), self._info()

    def step(self, action: int) -> tuple[_Observation, float, bool, bool, dict[str, Any]]:
        if self._is_over:
            self._table.check_dealt()
            raise ResetNeeded("The round is over. Call reset() to deal the next.")
        if action not in _ACTIONS:
            raise not_an_action(action)
        outputs, self._action[0] = self._outputs, action
        self._table.step(self._action, outputs)
        self._is_over = outputs.terminated.item()
        observation, reward = outputs.observations.flatten(), outputs.rewards.item()
        return observation, reward, self._is_over, False, self._info()

    def action_masks(self) -> NDArray[np.bool]:
        """Whether each action is legal now."""
        self._table.check_dealt()
        return self._outputs.masks.flatten().astype(bool)

    def render(self) -> Any:
        """The round so far as text, if the render mode is `ansi`."""
        return self._table.text(0) if self.render_mode else None

    def _info(self) -> dict[str, Any]:
        """The `info` of a step or a reset. Each entry has a NumPy dtype, which TorchRL asks for."""
        outputs = self._outputs
        return {"action_mask": outputs.masks.flatten(), "illegal_action": outputs.illegal[0]}
