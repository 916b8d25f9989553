"""Times the simulator, beside any other simulators that you name.

    python -m benchmarks.simulator --peer "other-simulator -n {rounds} --threads 1"

A peer's command should play `{rounds}` rounds of `vegas` on one core. If all that it prints on
stdout is a JSON object, its `rounds` and `seconds` are used, so that it can leave out its own
start-up. Otherwise the whole command is timed. Every figure is the best of `--repeats` runs.
"""

import argparse
import json
import os
import shlex
import subprocess
import sys
import time
from contextlib import suppress

from upcard import load_table
from upcard.indices.generate import generate_indices
from upcard.sim.simulation import simulate
from upcard.tables import BUILT_IN

COUNTER = {"count": "hilo", "ramp": "1:2,2:4,3:8,4:12", "indices": "i18"}
ODD_MIXES = (
    "penetration=0",
    "decks=infinite",
    "decks=1 penetration=0.9",
    "decks=8 charlie=7 charlie_pays=7:3 double_any_cards=true resplit_aces=true "
    "hit_split_aces=true hole_card=unchecked original_bets_only=true stand_on_21=false",
)
UPCARD = [sys.executable, "-m", "upcard", "sim", "vegas", "--json"]


def our_rate(table, rounds, repeats, workers=1, **options):
    """Rounds a second."""
    runs = (simulate(table, rounds, seed=n, workers=workers, **options) for n in range(repeats))
    return max(run.rounds / run.seconds for run in runs)


def peer_rate(command, rounds):
    began = time.perf_counter()
    words = shlex.split(command.replace("{rounds}", str(rounds)))
    printed = subprocess.run(words, check=True, capture_output=True, text=True).stdout
    timing = {"rounds": rounds, "seconds": time.perf_counter() - began}
    with suppress(ValueError, TypeError):
        timing |= json.loads(printed)
    return timing["rounds"] / timing["seconds"]


def from_the_shell(*options):
    """Seconds, and peak memory in MB."""
    began = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    _, status, usage = os.wait4(subprocess.Popen([*UPCARD, *options], **quiet).pid, 0)
    if status:
        raise SystemExit(f"upcard sim {shlex.join(options)} failed.")
    return time.perf_counter() - began, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--peer", action="append", default=[], metavar="COMMAND")
    parser.add_argument("--rounds", type=float, default=5e7, help="for each timing of ours")
    parser.add_argument("--peer-rounds", type=float, default=2e7)
    parser.add_argument(
        "--long", type=float, default=1e9, help="rounds, to see that memory is flat"
    )
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()

    # First, while this process is small: a child's peak memory starts from its parent's.
    print("From the shell, once compiled")
    counting = [word for key, value in COUNTER.items() for word in (f"--{key}", value)]
    for name, options in [("flat", []), ("counting", counting)]:
        runs = [from_the_shell("--rounds", "1e6", *options) for _ in range(args.repeats + 1)]
        print("  1e6 rounds, {}: {:.2f} s, {:.0f} MB".format(name, *min(runs)))
    seconds, memory = from_the_shell("--rounds", str(int(args.long)), *counting)
    print(f"  {args.long:.0e} rounds, counting: {seconds:.1f} s, {memory:.0f} MB")

    print("\nMillions of rounds a second on one core\n    flat  counting")
    tables = [*map(load_table, BUILT_IN), *(load_table("vegas", [mix]) for mix in ODD_MIXES)]
    rates = {}
    for table in tables:
        flat, counted = (our_rate(table, args.rounds, args.repeats, **o) for o in ({}, COUNTER))
        rates[table.name] = flat, counted
        print(f"  {flat / 1e6:6.1f}  {counted / 1e6:8.1f}  {table.name}", flush=True)

    flat, counted = rates["vegas"]
    for command in args.peer:
        rate = max(peer_rate(command, int(args.peer_rounds)) for _ in range(args.repeats))
        print(f"\n{command}\n  {rate / 1e6:.1f} million. Upcard on vegas is", end=" ")
        print(f"{flat / rate:.1f} times as fast flat, and {counted / rate:.1f} times counting.")

    one, two = (our_rate("vegas", 2 * args.rounds, args.repeats, workers) for workers in (1, 2))
    print(f"\nTwo workers: {two / 1e6:.1f} million, {two / one:.2f} times one")

    began = time.perf_counter()
    plays = generate_indices("vegas", "hilo")
    print(f"Hi-Lo indices for vegas: {len(plays)} plays in {time.perf_counter() - began:.1f} s")


if __name__ == "__main__":
    main()
