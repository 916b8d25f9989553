"""What taking the luck out gains, and a longer proof than the tests' that it moves no mean.

    python -m benchmarks.precision [--long 1e10]

The gain is the time to a given standard error, stderr² × seconds, of --raw over the default, on
one core. A distance is in standard errors: about 19 in 20 should lie between -2 and +2.
"""

import argparse
from math import hypot

from benchmarks.simulator import COUNTER, ODD_MIXES, counter_at
from upcard import load_table
from upcard.sim.simulation import simulate
from upcard.solver.study import edge
from upcard.tables import BUILT_IN

SEEDS = 200


def gain(table, rounds, **options):
    """In variance, and in time."""
    raw, usual = (
        simulate(table, rounds, seed=1, workers=1, raw=raw, **options) for raw in (True, False)
    )
    variance = (raw.stderr / usual.stderr) ** 2
    return f"{variance:10.0f}{variance * raw.seconds / usual.seconds:9.1f}"


def gains(rounds):
    print("         flat              counting\n  variance     time  variance     time")
    tables = [*map(load_table, BUILT_IN), *(load_table("vegas", [mix]) for mix in ODD_MIXES)]
    for table in tables:
        more = rounds * (4 if table.name == "vegas" else 1)
        figures = gain(table, more) + gain(table, more, **counter_at(table))
        print(f"{figures}  {table.name[:40]}", flush=True)
    for spots, others in (2, 0), (3, 4):
        seats, some = {"spots": spots, "others": others}, rounds // (spots + others)
        figures = gain("vegas", some, **seats) + gain("vegas", some, **seats, **COUNTER)
        print(f"{figures}  vegas, {spots} spots and {others} others", flush=True)


def beside_the_solver(rounds):
    print("\nShuffled every round, beside the exact return")
    for name in BUILT_IN:
        table = load_table(name, ["penetration=0"])
        run, exact = simulate(table, rounds, seed=2), edge(table, "basic")
        distance = (run.ev - exact) / run.stderr
        print(f"  {run.ev:+.6f} ± {run.stderr:.6f}  {exact:+.6f}  {distance:+.1f}  {name}")


def beside_raw_runs(rounds):
    print(f"\nWith a cut card and a count, beside {rounds:.0e} other hands with --raw")
    for table, spots, others in ("vegas", 1, 0), ("single", 1, 0), ("downtown", 2, 3):
        options, some = COUNTER | {"spots": spots, "others": others}, rounds // (spots + others)
        raw = simulate(table, some, seed=3, raw=True, **options)
        run = simulate(table, some // 20, seed=4, **options)
        distance = (run.ev - raw.ev) / hypot(run.stderr, raw.stderr)
        figures = f"{run.ev:+.5f} ± {run.stderr:.5f}  {raw.ev:+.5f} ± {raw.stderr:.5f}"
        print(f"  {figures}  {distance:+.1f}  {table}, {spots + others} in play", flush=True)


def coverage(rounds):
    print(f"\nOf {SEEDS} seeds, those within two standard errors of the truth")
    shuffled = load_table("vegas", ["penetration=0"])
    cases = [
        ("shuffled every round", shuffled, {}, edge(shuffled, "basic")),
        ("counting", "vegas", COUNTER, simulate("vegas", 500 * rounds, seed=SEEDS, **COUNTER).ev),
    ]
    for name, table, options, truth in cases:
        runs = (simulate(table, rounds, seed=seed, **options) for seed in range(SEEDS))
        print(f"  {sum(abs(run.ev - truth) < 2 * run.stderr for run in runs) / SEEDS:.1%}  {name}")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--rounds", type=float, default=1e7, help="for each timing")
    parser.add_argument("--long", type=float, default=5e8, help="hands, for each long raw run")
    args = parser.parse_args()
    gains(int(args.rounds))
    beside_the_solver(args.rounds)
    beside_raw_runs(int(args.long))
    coverage(100_000)


if __name__ == "__main__":
    main()
