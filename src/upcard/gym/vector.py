"""Many tables as one Gymnasium vector environment."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from upcard.engine import BadInput
from upcard.engine.errors import one_of, quoted
from upcard.gym.env import BlackjackEnv
from upcard.gym.kernel import ACTION_COUNT, Outputs
from upcard.gym.tables import AgentTables, first_cards, not_an_action
from upcard.tables import TableLike, rules_of

MAX_ENVS = 2**20

_Array = NDArray[Any]
Seeds = int | Sequence[int | None] | None


class BlackjackVectorEnv(VectorEnv[_Array, _Array, _Array]):
    """Many of `BlackjackEnv`, stepped together.

    By default the step after an episode's end ignores its action, and deals. `autoreset_mode`
    takes Gymnasium's other ways: "SameStep", or "Disabled", which suits TorchRL best.
    """

    metadata = BlackjackEnv.metadata | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        table: TableLike = "vegas",
        *,
        keep_shoe: bool = False,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **keys: object,
    ) -> None:
        if not 0 < num_envs <= MAX_ENVS:
            raise BadInput(f"num_envs cannot be {num_envs}. Use 1 to {MAX_ENVS:,}.")
        self.rules, self.num_envs, self.render_mode = rules_of(table, **keys), num_envs, render_mode
        self.autoreset_mode = _read_autoreset_mode(autoreset_mode)
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        self._tables = AgentTables(
            self.rules, num_envs, keep_shoe=keep_shoe, render_mode=render_mode
        )
        self.single_observation_space = self._tables.space
        self.single_action_space = Discrete(ACTION_COUNT)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._outputs = self._tables.new_outputs()  # the latest
        self._is_seeded = False

    @property
    def np_random(self) -> np.random.Generator:
        """The generator that the cards come from. A new one deals from the next `reset` on."""
        return super().np_random

    @np_random.setter
    def np_random(self, random: np.random.Generator) -> None:
        VectorEnv.np_random.fset(self, random)  # type: ignore[attr-defined]
        self._is_seeded = False

    def reset(
        self, *, seed: Seeds = None, options: dict[str, Any] | None = None
    ) -> tuple[_Array, dict[str, Any]]:
        """Deals a round at every table.

        With a list of seeds, each table deals as a `BlackjackEnv` does with its seed. The option
        `cards` is dealt first at each table, and `reset_mask` says which tables to deal at.
        """
        options = options or {}
        cards = first_cards(self.rules, options, ["cards", "reset_mask"])
        only = self._read_reset_mask(options["reset_mask"]) if "reset_mask" in options else None
        self._seed(seed, only)
        first = self._tables.kinds_of(cards, self.np_random) if cards else []
        self._outputs = self._tables.new_outputs()
        self._tables.deal(self._outputs, first, only)
        return self._outputs.observations, self._info(self._outputs)

    def step(self, actions: _Array) -> tuple[_Array, _Array, _Array, _Array, dict[str, Any]]:
        tables, mode = self._tables, self.autoreset_mode
        tables.check_dealt()
        if mode is AutoresetMode.DISABLED and tables.have_ended().any():
            raise ResetNeeded('A round is over. Call reset(options={"reset_mask": terminated}).')
        played = tables.new_outputs()
        tables.step(self._read_actions(actions), played)
        self._outputs, info, ended = played, self._info(played), played.terminated
        if mode is AutoresetMode.SAME_STEP and ended.any():
            self._outputs = tables.new_outputs()
            tables.deal(self._outputs, only=ended)
            info = self._info(self._outputs._replace(illegal=played.illegal)) | {
                "final_obs": played.observations,
                "_final_obs": ended.copy(),
                "final_info": info,
                "_final_info": ended.copy(),
            }
        truncated = np.zeros(self.num_envs, bool)
        return self._outputs.observations, played.rewards, ended, truncated, info

    def action_masks(self) -> NDArray[np.bool]:
        """Whether each action is legal now, with a row for each table."""
        self._tables.check_dealt()
        return self._outputs.masks.astype(bool)

    def render(self) -> Any:
        """Each table's round so far as text, if the render mode is `ansi`."""
        return tuple(map(self._tables.text, range(self.num_envs))) if self.render_mode else None

    def _seed(self, seed: Seeds, only: NDArray[np.bool] | None) -> None:
        """Seeds the tables that are about to be dealt, if they are given a seed or have none."""
        if seed is None and self._is_seeded:
            return
        tables = range(self.num_envs) if only is None else only.nonzero()[0].tolist()
        if isinstance(seed, Integral):
            super().reset(seed=int(seed))
            self._tables.seed(self.np_random, tables)
        else:
            seeds = [None] * self.num_envs if seed is None else self._read_seeds(seed)
            if not self._is_seeded:
                self._tables.seed(self.np_random, tables)
            for table in tables:
                if seeds[table] is not None:
                    self._tables.seed(seeding.np_random(seeds[table])[0], [table])
        self._is_seeded = self._is_seeded or len(tables) == self.num_envs

    def _read_seeds(self, given: Any) -> list[int | None]:
        seeds = list(given) if np.ndim(given) == 1 else []
        are_whole = all(
            seed is None or (isinstance(seed, Integral) and int(seed) >= 0) for seed in seeds
        )
        if len(seeds) != self.num_envs or not are_whole:
            raise BadInput(
                f"The seed cannot be {quoted(given)}. Give a whole number from 0 up, or a list "
                f"with one for each of the {self.num_envs} tables."
            )
        return [None if seed is None else int(seed) for seed in seeds]

    def _read_reset_mask(self, given: Any) -> NDArray[np.bool]:
        mask = np.asarray(given)
        if mask.dtype != bool or mask.shape != (self.num_envs,):
            raise BadInput(f"A reset_mask has True or False for each of {self.num_envs} tables.")
        if not mask.all():
            self._tables.check_dealt()
        return mask

    def _read_actions(self, given: Any) -> NDArray[np.int64]:
        actions = np.asarray(given)
        if actions.dtype.kind not in "iub":  # a cast would turn 1.7 into a hit
            for action in actions.ravel().tolist():
                if action not in range(ACTION_COUNT):
                    raise not_an_action(action)
        actions = np.ascontiguousarray(actions, np.int64)
        if actions.shape != (self.num_envs,):
            raise BadInput(
                f"Give one action for each of {self.num_envs} tables, not {actions.shape}."
            )
        return actions

    def _info(self, outputs: Outputs) -> dict[str, Any]:
        """The `info` of a step or a reset. Each entry's twin says which tables have it."""
        every = np.ones(self.num_envs, bool)
        return {
            "action_mask": outputs.masks,
            "_action_mask": every,
            "illegal_action": outputs.illegal,
            "_illegal_action": every,
        }


def _read_autoreset_mode(given: AutoresetMode | str) -> AutoresetMode:
    try:
        return AutoresetMode(given)
    except ValueError:
        modes = one_of([mode.value for mode in AutoresetMode])
        raise BadInput(f"The autoreset_mode cannot be {quoted(given)}. Use {modes}.") from None
