"""Times the simulator with --raw, beside any other simulators that you name.

    python -m benchmarks.simulator --flat-peer "other -n {rounds}" --counting-peer "..."

A peer's command should play `{rounds}` rounds of `vegas` on one core. If all that it prints on
stdout is a JSON object, its `rounds` and `seconds` are used, so that it can leave out its own
start-up. Otherwise the whole command is timed. `--before` names the `upcard` of an earlier
version, to show what each table has gained or lost. Every figure is the best of `--repeats` runs.
`benchmarks.precision` measures what taking the luck out is worth.
"""

import argparse
import json
import os
import shlex
import subprocess
import sys
import time
from contextlib import suppress

COUNTER = {"count": "hilo", "ramp": "1:2,2:4,3:8,4:12", "indices": "i18"}
VARIATIONS = ("spanish", "freebet", "exposure")
ODD_MIXES = (
    "penetration=0",
    "decks=infinite",
    "decks=1 penetration=0.9",
    "decks=8 charlie=7 charlie_pays=7:3 double_any_cards=true resplit_aces=true "
    "hit_split_aces=true hole_card=unchecked original_bets_only=true stand_on_21=false",
)
# Each is timed against plain Hi-Lo. Rounds walked cost nothing, so none are.
AT_WORK = {
    "Red 7": {"count": "red7"},
    "a side count of aces": {"count": "hiopt2+aces"},
    "miscounts": {"miscounts": 30},
    "leaving below -1": {"leave_below": -1, "walk": 0},
    "two spots from +2": {"ramp": "1:2,2:2x4"},
}
SEATS = ((2, 0), (1, 2), (1, 6), (3, 4))  # the player's spots, and the others
UPCARD = [sys.executable, "-m", "upcard", "sim"]


def counter_at(table):
    """i18 is refused at the variations."""
    return COUNTER | {"indices": None} if table.is_variation else COUNTER


def our_rate(table, rounds, repeats, workers=1, raw=True, **options):
    """Rounds a second."""
    from upcard.sim.simulation import simulate

    runs = (
        simulate(table, rounds, seed=seed, workers=workers, raw=raw, **options)
        for seed in range(repeats)
    )
    return max(run.rounds / run.seconds for run in runs)


def peer_rate(command, rounds):
    began = time.perf_counter()
    words = shlex.split(command.replace("{rounds}", str(int(rounds))))
    printed = subprocess.run(words, check=True, capture_output=True, text=True).stdout
    timing = {"rounds": rounds, "seconds": time.perf_counter() - began}
    with suppress(ValueError, TypeError):
        timing |= json.loads(printed)
    return timing["rounds"] / timing["seconds"]


def rate_before(args, table, **options):
    """Rounds a second of the version that `--before` names."""
    words = [word for key, value in options.items() for word in (f"--{key}", str(value))]
    command = f"{args.before} sim {table} --raw --workers 1 --json --rounds {{rounds}} "
    try:
        return max(peer_rate(command + shlex.join(words), args.rounds) for _ in range(args.repeats))
    except subprocess.CalledProcessError:  # it has no such table
        return float("nan")


def from_the_shell(*options):
    """Seconds, and peak memory in MB."""
    began = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    _, status, usage = os.wait4(subprocess.Popen([*UPCARD, *options], **quiet).pid, 0)
    if status:
        raise SystemExit(f"upcard sim {shlex.join(options)} failed.")
    return time.perf_counter() - began, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def shell_times():
    print("From the shell, once compiled")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    counting = [word for key, value in COUNTER.items() for word in (f"--{key}", value)]
    commands = [
        ["vegas", "--rounds", "1e6"],
        ["vegas", "--rounds", "1e6", *counting],
        ["vegas"],
        ["vegas", *counting],
        ["vegas", "--raw", *counting],
        *([table, "--count", "hilo"] for table in VARIATIONS),
    ]
    from_the_shell(*commands[0])
    for options in commands:
        seconds, memory = min(from_the_shell(*options) for _ in range(2))
        print(f"  {seconds:5.2f} s {memory:4.0f} MB  sim {shlex.join(options)}", flush=True)


def one_spot(args):
    from upcard import load_table
    from upcard.tables import BUILT_IN

    print("\nMillions of rounds a second, one spot\n    flat  counting  of vegas  of before")
    tables = [*map(load_table, BUILT_IN), *(load_table("vegas", [mix]) for mix in ODD_MIXES)]
    rates = {}
    for table in sorted(tables, key=lambda table: table.name != "vegas"):
        flat, counted = rates[table.name] = [
            our_rate(table, args.rounds, args.repeats, **o) for o in ({}, counter_at(table))
        ]
        change = ""
        if args.before and table.name in BUILT_IN and not table.is_variation:
            before = rate_before(args, table.name), rate_before(args, table.name, **COUNTER)
            change = f"{flat / before[0]:.2f} {counted / before[1]:.2f}"
        share = flat / rates["vegas"][0]
        figures = f"{flat / 1e6:8.1f}{counted / 1e6:10.1f}{share:10.2f}{change:>11}"
        print(f"{figures}  {table.name[:36]}", flush=True)
    return rates["vegas"]


def counters_at_work(args):
    print("\nRounds a second at vegas, as a share of Hi-Lo's\n     raw  luck out")

    def rates(**options):
        return [our_rate("vegas", args.rounds, args.repeats, raw=raw, **options) for raw in (1, 0)]

    hilo = rates(count="hilo")
    for name, options in AT_WORK.items():
        raw, usual = (rate / plain for rate, plain in zip(rates(**options), hilo, strict=True))
        print(f"{raw:8.2f}{usual:10.2f}  {name}", flush=True)


def full_tables(args):
    print(
        "\nMillions of hands a second at vegas\n    flat  counting  flat, luck out  spots  others"
    )
    for spots, others in SEATS:
        hands = spots + others
        flat, counted, usual = (
            our_rate("vegas", args.rounds // 2 // hands, 2, spots=spots, others=others, **options)
            * hands
            / 1e6
            for options in ({}, COUNTER, {"raw": False})
        )
        print(f"{flat:8.1f}{counted:10.1f}{usual:16.1f}{spots:7}{others:8}", flush=True)
    if args.before:
        print(f"Two spots before: {2 * rate_before(args, 'vegas', spots=2) / 1e6:.1f}, flat")


def the_rest(args):
    from upcard.sim.simulation import simulate
    from upcard.solver.study import basic_chart
    from upcard.strategy.player import MimicDealer

    one, two = (our_rate("vegas", 2 * args.rounds, args.repeats, workers) for workers in (1, 2))
    print(f"\nTwo workers: {two / 1e6:.1f} million, {two / one:.2f} times one")
    for name, player in [("as the dealer", MimicDealer()), ("by the chart", basic_chart("vegas"))]:
        run = simulate("vegas", 2e4, seed=1, player=player)
        print(f"A Player through the engine, {name}: {run.rounds / run.seconds:,.0f} a second")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--flat-peer", action="append", default=[], metavar="COMMAND")
    parser.add_argument("--counting-peer", action="append", default=[], metavar="COMMAND")
    parser.add_argument("--before", metavar="UPCARD")
    parser.add_argument("--rounds", type=float, default=2e7, help="for each timing of ours")
    parser.add_argument("--peer-rounds", type=float, default=1e7)
    parser.add_argument("--repeats", type=int, default=2)
    args = parser.parse_args()

    shell_times()  # first, while this process is small: a child's peak memory starts from it
    flat, counted = one_spot(args)
    counters_at_work(args)
    full_tables(args)
    the_rest(args)
    for how, ours, peers in (
        ("flat", flat, args.flat_peer),
        ("counting", counted, args.counting_peer),
    ):
        for command in peers:
            rate = max(peer_rate(command, args.peer_rounds) for _ in range(args.repeats))
            print(
                f"\n{command}\n  {rate / 1e6:.1f} million {how}. Upcard is {ours / rate:.1f} times"
            )


if __name__ == "__main__":
    main()
