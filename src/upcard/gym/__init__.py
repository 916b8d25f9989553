"""Gymnasium environments for any table. Importing this registers `upcard/Blackjack-v0`."""

# ruff: noqa: E402 - the imports wait until Gymnasium is known to be there

from upcard.system.extras import require

require("gymnasium", extra="gym", needed_for="upcard.gym")

import gymnasium

from upcard.gym.env import BlackjackEnv
from upcard.gym.observations import FIELDS, action_mask
from upcard.gym.value import optimal_value, policy_value
from upcard.gym.vector import BlackjackVectorEnv

__all__ = [
    "FIELDS",
    "BlackjackEnv",
    "BlackjackVectorEnv",
    "action_mask",
    "optimal_value",
    "policy_value",
]

gymnasium.register(
    "upcard/Blackjack-v0",
    entry_point="upcard.gym:BlackjackEnv",
    vector_entry_point="upcard.gym:BlackjackVectorEnv",
    # The environment checks its own use, and a wrapper would hide its `action_masks`.
    order_enforce=False,
    disable_env_checker=True,
)
