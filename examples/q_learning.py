"""Learns blackjack by Q-learning, and plots how far the policy is from perfect play, exactly.

python examples/q_learning.py [TABLE] [PICTURE]
"""

import sys

import gymnasium
import numpy as np
from matplotlib.figure import Figure

from upcard.gym import FIELDS, action_mask, optimal_value, policy_value

TABLES, STEPS = 4096, 8000
EXPLORING = 0.2
SPLIT = 3
# What the agent looks at. It leaves out the number of cards, as a basic chart does.
KNOWN = [FIELDS.index(name) for name in ("total", "soft", "dealer_total", "dealer_soft", "insured")]
KNOWN += [FIELDS.index(f"can_{move}") for move in ("hit", "double", "split", "insure")]


def learn(table="vegas", steps=STEPS, seed=1):
    """Yields the steps taken and the policy so far, each time that the steps have doubled."""
    envs = gymnasium.make_vec("upcard.gym:upcard/Blackjack-v0", TABLES, table=table)
    shape = envs.single_observation_space.nvec[KNOWN]
    q = np.zeros((shape.prod(), envs.single_action_space.n))
    visits, random = np.zeros(q.size), np.random.default_rng(seed)

    def state_of(observations):
        return np.ravel_multi_index(observations[..., KNOWN].T, shape)

    def values(observations):
        return np.where(action_mask(observations), q[state_of(observations)], -np.inf)

    def best_actions(observations):
        return values(observations).argmax(axis=-1)

    observations, _ = envs.reset(seed=seed)
    now = values(observations)
    cells = np.zeros(TABLES, int)  # the place in `q` that each table's next reward teaches
    dealing, has_split = np.zeros(TABLES, bool), np.zeros(TABLES, bool)
    for step in range(1, steps + 1):
        explores = (random.random(TABLES) < EXPLORING) & ~has_split
        at_random = np.where(envs.action_masks(), random.random(now.shape, np.float32), -1)
        actions = np.where(explores[:, None], at_random, now).argmax(axis=1)
        cells = np.where(has_split, cells, state_of(observations) * q.shape[1] + actions)
        has_split |= (actions == SPLIT) & ~dealing
        observations, rewards, over, _, _ = envs.step(actions)
        now = values(observations)
        targets = rewards + np.where(over, 0, now.max(axis=1))
        # The step after an episode's last only deals. Split hands share one reward, so that goes
        # to the split itself, and their own moves teach nothing.
        teaches = ~dealing & (over | ~has_split)
        taught, errors = cells[teaches], (targets - q.flat[cells])[teaches]
        np.add.at(visits, taught, 1)
        np.add.at(q.reshape(-1), taught, errors / (visits[taught] / 3 + 20))
        dealing, has_split = over, has_split & ~over
        if step == steps or (step >= 32 and step.bit_count() == 1):
            yield step * TABLES, best_actions


def main(table="vegas", picture="q-learning.png"):
    best, curve = optimal_value(table), []
    for steps, policy in learn(table):
        curve.append((steps, 100 * (best - policy_value(table, policy, batch=True))))
        print(f"{steps:>12,} steps: {curve[-1][1]:.3f}% of the bet short of perfect play")
    figure = Figure(layout="constrained")
    axes = figure.subplots()
    axes.loglog(*zip(*curve, strict=True), marker="o")
    axes.set(title=table, xlabel="Steps", ylabel="Exact gap to perfect play, % of the bet")
    axes.grid(which="both", alpha=0.3)
    figure.savefig(picture)
    print(f"Wrote {picture}")


if __name__ == "__main__":
    main(*sys.argv[1:])
