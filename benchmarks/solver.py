"""Times the solver, beside a peer if one is named. docs/solver.md describes the peer's protocol.

python -m benchmarks.solver [--peer COMMAND] [--shoes 30] [--only tables,decisions,shell]
"""

import argparse
import os
import random
import resource
import shlex
import subprocess
import sys
import tempfile
import time
from statistics import median

from upcard import Hand, Rules, load_table
from upcard.engine import DECK, VALUES, legal_moves
from upcard.solver.opening import openings
from upcard.solver.study import move_values
from upcard.solver.upcard_values import shoe_without
from upcard.strategy.chart import LETTERS
from upcard.tables import BUILT_IN

FIRST_HANDS = [(low, high) for low in VALUES for high in VALUES if low <= high]
HEAVIEST = "decks=8 hit_soft_17=true hit_split_aces=true resplit_aces=true double_any_cards=true"


def some_cards(rng, decks, count):
    return [card.value for card in rng.sample(DECK * decks, count)]


def solve(rules, shoe):
    """The return, and a letter for the best move of every first hand against every upcard."""
    ev, best = 0.0, {}
    for opening in openings(rules, shoe):
        ev += opening.chance * opening.ev
        best[opening.facing.upcard] = opening.best_moves()
    return ev, best


def letters(best):
    moves = (best.get(upcard, {}).get(hand) for upcard in VALUES for hand in FIRST_HANDS)
    return "".join(LETTERS.get(move, "-") for move in moves)


def ask(peer, shoe):
    print(*(int(shoe[value]) for value in VALUES), file=peer.stdin, flush=True)
    ev, seconds, moves = peer.stdout.readline().split()
    return float(ev), float(seconds), moves


def whole_tables(command, shoes):
    print(f"A whole table, one thread, median of {shoes} shoes with 1 to 4 random cards gone:")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    peer = subprocess.Popen(shlex.split(command), **pipes) if command else None
    rng = random.Random()
    for decks in (6, 1):
        rules, ours, theirs, gap = Rules(decks=decks, insurance=False), [], [], 0.0
        solve(rules, shoe_without(rules, ()))
        for _ in range(shoes):
            shoe = shoe_without(rules, some_cards(rng, decks, rng.randint(1, 4)))
            start = time.perf_counter()
            ev, best = solve(rules, shoe)
            ours.append(time.perf_counter() - start)
            if peer:
                their_ev, seconds, moves = ask(peer, shoe)
                theirs.append(seconds)
                gap = max(gap, abs(ev - their_ev))
                if gap > 1e-9 or moves != letters(best):
                    sys.exit(f"The peer disagrees on the shoe {shoe[1:]}: {their_ev} for {ev}.")
        line = f"  {decks} deck(s): {median(ours) * 1e3:.2f} ms"
        if peer:
            line += f"; peer {median(theirs) * 1e3:.1f} ms; {median(theirs) / median(ours):.1f}x"
            line += f"; same moves, returns within {gap:.0e}"
        print(line)
    if peer:
        peer.communicate()


def warm_up(rules):
    """Compile and tabulate now, so that no timed decision has to."""
    for upcard in VALUES:
        for hand in (Hand.of(2, 2), Hand.of(10, 9, split=True), Hand.of(1, 1)):
            if legal := legal_moves(rules, hand, upcard):
                move_values(rules, hand, upcard, legal)


def decisions():
    print("One decision: every first hand and resplit, each the best of 3 shoes:")
    rng = random.Random()
    tables = {name: load_table(name) for name in BUILT_IN} | {
        HEAVIEST: load_table("vegas", HEAVIEST)
    }
    hands = [Hand.of(*cards) for cards in FIRST_HANDS]
    hands += [Hand.of(value, value, split=True) for value in VALUES]
    for name, table in tables.items():
        rules, times = table.rules, {}
        warm_up(rules)
        for hand in hands:
            for upcard in VALUES if not hand.split or rules.max_hands > 1 else ():
                held = 1 + hand.split
                if legal := legal_moves(rules, hand, upcard, hands=held):
                    others = [value for value in VALUES if value not in (*hand.values, upcard)]
                    runs = []
                    for _ in range(3):
                        seen = rng.sample(others, 3)
                        start = time.perf_counter()
                        move_values(rules, hand, upcard, legal, hands=held, seen=seen)
                        runs.append(time.perf_counter() - start)
                    times[f"{'split ' * hand.split}{hand.values} v {upcard}"] = min(runs) * 1e3
        worst = max(times, key=times.get)
        print(f"  {name}: median {median(times.values()):.2f} ms, {worst} {times[worst]:.2f} ms")


def timed(*args, **env):
    start = time.perf_counter()
    command = [sys.executable, "-m", "upcard", *args]
    subprocess.run(command, check=True, capture_output=True, env=os.environ | env)
    return time.perf_counter() - start


def shell():
    print("`upcard edge TABLE` from the shell, median of 5:")
    for name in BUILT_IN:
        print(f"  {name}: {median(timed('edge', name) for _ in range(5)):.2f} s")
    with tempfile.TemporaryDirectory() as empty:
        print(f"First ever run, compiling: {timed('edge', 'vegas', NUMBA_CACHE_DIR=empty):.1f} s")
    unit = 1 if sys.platform == "darwin" else 1024
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * unit
    print(f"Peak memory of any of these runs: {peak / 1e6:.0f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--peer", metavar="COMMAND", help="a program to time on the same shoes")
    parser.add_argument("--shoes", type=int, default=30)
    parser.add_argument("--only", default="tables,decisions,shell", help="the parts to run")
    args = parser.parse_args()
    if "tables" in args.only:
        whole_tables(args.peer, args.shoes)
    if "decisions" in args.only:
        decisions()
    if "shell" in args.only:
        shell()


if __name__ == "__main__":
    main()
