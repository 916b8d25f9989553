"""Steps a second on one core: the Gymnasium environments, beside their peers.

python -m benchmarks.environments [--peers PYTHON]

PYTHON is an interpreter that has envpool and OpenSpiel; a peer that it lacks is left out.
Every agent picks from its first two actions at random, which is to stand or to hit.
"""

import argparse
import json
import random
import subprocess
import sys
import time
from contextlib import suppress

import numpy as np

SECONDS = 1.5
TABLES = (64, 1024, 16384)
OURS = "upcard.gym:upcard/Blackjack-v0"


def rate(take_steps):
    """`take_steps` returns how many it took. Time is the processor's, over all threads."""
    take_steps()
    steps, began = 0, time.process_time()
    while (spent := time.process_time() - began) < SECONDS:
        steps += take_steps()
    return steps / spent


def single(name, **options):
    import gymnasium

    env, actions = gymnasium.make(name, **options), np.random.randint(2, size=1000).tolist()
    env.reset(seed=1)

    def take_steps():
        for action in actions:
            if env.step(action)[2]:
                env.reset()
        return len(actions)

    return rate(take_steps)


def vector(envs, tables):
    """Both deal again by themselves, and both take a step to do it."""
    actions = np.random.randint(2, size=(20, tables), dtype=np.int32)
    envs.reset()

    def take_steps():
        for each in actions:
            envs.step(each)
        return actions.size

    return rate(take_steps)


def open_spiel():
    import pyspiel

    game = pyspiel.load_game("blackjack")

    def take_steps():
        state, steps = game.new_initial_state(), 0
        while not state.is_terminal():
            steps += not state.is_chance_node()
            state.apply_action(random.choice(state.legal_actions()))
        return steps

    return rate(take_steps)


def peers():
    found = {}
    with suppress(ImportError):
        found["OpenSpiel"] = open_spiel()
    with suppress(ImportError):
        import envpool

        for tables in TABLES:
            envs = envpool.make_gymnasium("Blackjack-v1", num_envs=tables, num_threads=1)
            found[f"envpool, {tables} tables"] = vector(envs, tables)
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", default=sys.executable, metavar="PYTHON")
    parser.add_argument("--as-peer", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.as_peer:
        print(json.dumps(peers()))
        return
    import gymnasium

    theirs = json.loads(subprocess.check_output([arguments.peers, "-P", __file__, "--as-peer"]))
    theirs["Gymnasium's Blackjack-v1"] = usual = single("Blackjack-v1")
    for name, steps in theirs.items():
        print(f"{name:<40}{steps:>14,.0f}")
    for table, keep_shoe in [("vegas", False), ("vegas", True), ("spanish", False)]:
        steps = single(OURS, table=table, keep_shoe=keep_shoe)
        name = f"Upcard, {table}" + ", keeping the shoe" * keep_shoe
        print(f"{name:<40}{steps:>14,.0f}  {steps / usual:.1f} times Gymnasium")
    pool = max((steps for name, steps in theirs.items() if "envpool" in name), default=None)
    for tables in TABLES:
        steps = vector(gymnasium.make_vec(OURS, tables), tables)
        beside = f", {steps / pool:.1f} times envpool's best" if pool else ""
        name = f"Upcard, {tables} tables"
        print(f"{name:<40}{steps:>14,.0f}  {steps / usual:.0f} times Gymnasium{beside}")


if __name__ == "__main__":
    main()
