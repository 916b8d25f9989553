"""Times the solver, beside a peer if one is named. README.md here has the peer's protocol.

python -m benchmarks.solver [--peer COMMAND] [--shoes 30] [--only tables,variations,...]
"""

import argparse
import os
import random
import shlex
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from statistics import median

from msgspec.structs import replace

from upcard import BadInput, Hand, Move, Rules, load_table
from upcard.classes.table import NO_CLASS
from upcard.engine import VALUES, legal_moves
from upcard.solver.arrays.shoe import shoe_without
from upcard.solver.kernel.valuing import BEST
from upcard.solver.opening import FIRST_MOVES, openings
from upcard.solver.results import TIE
from upcard.solver.study import basic_chart, edge, move_values
from upcard.strategy.chart import LETTERS
from upcard.tables import BUILT_IN

FIRST_HANDS = [(low, high) for low in VALUES for high in VALUES if low <= high]
HEAVIEST = "decks=8 hit_soft_17=true hit_split_aces=true resplit_aces=true double_any_cards=true"
VARIATIONS = ("spanish", "freebet", "exposure")
TICKS = {
    "decks": [1, 2, 4, 6, 8],
    "hole_card": ["peek", "none"],
    "blackjack_pays": ["3:2", "6:5"],
    "double_on": ["any", "9-11", "10-11"],
    "max_hands": [2, 3, 4],
    "charlie": [0, 6],
} | {
    key: [False, True]
    for key in "hit_soft_17 double_after_split surrender resplit_aces hit_split_aces".split()  # noqa: SIM905
}


def milliseconds(work, *args, **options):
    """Of this process's own time, so that other programs count for little."""
    start = time.process_time()
    result = work(*args, **options)
    return (time.process_time() - start) * 1e3, result


def fresh_shoe(rng, rules):
    return shoe_without(rules, rng.sample(rules.deck * rules.decks, rng.randint(1, 4)))


def solve(rules, shoe):
    """The return, and the best move of every first hand against every start of the dealer's."""
    ev, best = 0.0, {}
    for opening in openings(rules, shoe):
        ev += opening.chance * opening.ev
        best[opening.against.dealer] = best_moves(opening)
    return ev, best


def time_to_solve(rules, gone):
    return milliseconds(solve, rules, shoe_without(rules, gone))[0]


def best_moves(opening):
    """For each first hand, a place in `FIRST_MOVES`; -1 if it is not dealt."""
    first, values = opening.against.tabulation.first_hands, opening.tree.values
    by_move = values.take(first, axis=0)
    best = (by_move[:, :BEST] >= by_move[:, BEST, None] - TIE).argmax(axis=1)
    pairs = opening.pairs.nodes
    splits = pairs[opening.split_values - TIE > values[pairs, BEST]]
    best[first.searchsorted(splits)] = FIRST_MOVES.index(Move.SPLIT)
    best[opening.tree.class_of.take(first) == NO_CLASS] = -1
    return best


def letters(best):
    """The moves in the protocol's order. The solver has its first hands by their pips."""
    places = [sorted(FIRST_HANDS, key=sum).index(hand) for hand in FIRST_HANDS]
    none = [-1] * len(FIRST_HANDS)
    moves = (best.get(Hand.of(upcard), none)[place] for upcard in VALUES for place in places)
    return "".join(LETTERS[FIRST_MOVES[move]] if move >= 0 else "-" for move in moves)


def ask(peer, shoe):
    print(*(int(shoe.values[value]) for value in VALUES), file=peer.stdin, flush=True)
    ev, seconds, moves = peer.stdout.readline().split()
    return float(ev), float(seconds) * 1e3, moves


def agree(ev, moves, their_ev, their_moves):
    """Now and then a split into two hands beats the peer's, which always splits again."""
    alike = all(ours in (theirs, "P") for ours, theirs in zip(moves, their_moves, strict=True))
    return alike and -1e-9 < ev - their_ev < 1e-5


def tables(args):
    print(f"A whole table, one thread, median of {args.shoes} shoes with 1 to 4 random cards gone:")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    peer = subprocess.Popen(shlex.split(args.peer), **pipes) if args.peer else None
    rng = random.Random()
    for decks in (6, 1):
        rules, ours, theirs, gap = Rules(decks=decks, insurance=False), [], [], 0.0
        solve(rules, shoe_without(rules, ()))
        for _ in range(args.shoes):
            took, (ev, best) = milliseconds(solve, rules, shoe := fresh_shoe(rng, rules))
            ours.append(took)
            if peer:
                their_ev, took, moves = ask(peer, shoe)
                theirs.append(took)
                gap = max(gap, abs(ev - their_ev))
                if not agree(ev, letters(best), their_ev, moves):
                    sys.exit(f"The peer disagrees on {shoe.values[1:]}: {their_ev} for {ev}.")
        line = f"  {decks} deck(s): {median(ours):.2f} ms"
        if peer:
            line += f"; peer {median(theirs):.1f} ms; {median(theirs) / median(ours):.1f}x"
            line += f"; returns within {gap:.0e}"
        print(line)
    if peer:
        peer.communicate()


def variations(args):
    print("A whole table of each variation, beside vegas:")
    rng, times = random.Random(), {}
    for name in ("vegas", *VARIATIONS):
        solve(rules := load_table(name).rules, shoe_without(rules, ()))
        shoes = [fresh_shoe(rng, rules) for _ in range(args.shoes)]
        times[name] = median(milliseconds(solve, rules, shoe)[0] for shoe in shoes)
        print(f"  {name}: {times[name]:.2f} ms, {times[name] / times['vegas']:.1f} times vegas")


def decisions(_):
    print("One decision: every first hand and resplit, each the best of 3 shoes:")
    rng = random.Random()
    chosen = {name: load_table(name) for name in BUILT_IN} | {
        HEAVIEST: load_table("vegas", HEAVIEST)
    }
    hands = [Hand.of(*cards) for cards in FIRST_HANDS]
    hands += [Hand.of(value, value, split=True) for value in VALUES]
    for name, table in chosen.items():
        rules, times = table.rules, {}
        for hand in hands:
            for upcard in VALUES if not hand.split or rules.max_hands > 1 else ():
                held, dealer = 1 + hand.split, Hand.of(upcard, *[2] * rules.exposes_hole_card)
                if legal := legal_moves(rules, hand, upcard, hands=held):
                    others = [v for v in VALUES if v not in (*hand.values, *dealer.values)]
                    asked = move_values, rules, hand, dealer, legal
                    times[f"{'split ' * hand.split}{hand.values} v {dealer.values}"] = min(
                        milliseconds(*asked, hands=held, seen=rng.sample(others, 3))[0]
                        for _ in range(3)
                    )
        worst = max(times, key=times.get)
        print(f"  {name}: median {median(times.values()):.2f} ms, {worst} {times[worst]:.2f} ms")


def preview(rules):
    return edge(rules, "basic"), basic_chart(rules)


def builder(args):
    print("The edge and the chart of rules never seen before, as one more rule is ticked:")
    rng = random.Random(21)  # the same ticks each time, so that two versions can be compared
    edge(seen="2")  # loads the compiled code
    for name in ("vegas", *VARIATIONS):
        rules, times = load_table(name).rules, {}
        first = milliseconds(preview, rules)[0]
        seen = {rules}
        while len(times) < args.shoes:
            key = rng.choice(list(TICKS))
            with suppress(BadInput):
                rules = replace(rules, **{key: rng.choice(TICKS[key])})
                if rules not in seen:
                    seen.add(rules)
                    times[rules] = milliseconds(preview, rules)[0], key
        took, key = max(times.values())
        middle = median(took for took, _ in times.values())
        print(
            f"  from {name} ({first:.0f} ms): median {middle:.0f} ms, worst {took:.0f} ms ({key})"
        )


def timed(*args, **env):
    start = time.perf_counter()
    env = {k: v for k, v in (os.environ | env).items() if k != "PYTHONDONTWRITEBYTECODE"}
    subprocess.run(
        [sys.executable, "-m", "upcard", *args], check=True, capture_output=True, env=env
    )
    return time.perf_counter() - start


def shell(_):
    import resource  # the site's benchmark runs this file in a page, which lacks it

    print("From the shell: the first `edge`; then, solved, each command in times `replay`:")
    with tempfile.TemporaryDirectory() as home:

        def best(*args):
            return min(timed(*args, UPCARD_HOME=home) for _ in range(3))

        replay = best("replay", "vegas", "--cards", "T 9 T 8", "--moves", "stand")
        print(f"  replay: {replay:.3f} s")
        for name in ("vegas", "single", "ti83", *VARIATIONS):
            first = timed("edge", name, UPCARD_HOME=home)
            dealer = "T 2" if load_table(name).rules.exposes_hole_card else "T"
            commands = [("edge", name), ("chart", name), ("hand", name, "8 8", dealer)]
            ratios = ", ".join(f"{each[0]} {best(*each) / replay:.2f}" for each in commands)
            print(f"  {name}: {first:.2f} s; {ratios}")
    with tempfile.TemporaryDirectory() as empty:
        first = timed("edge", "vegas", UPCARD_HOME=empty, NUMBA_CACHE_DIR=empty)
        print(f"First ever run, compiling: {first:.1f} s")
    unit = 1 if sys.platform == "darwin" else 1024
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * unit
    print(f"Peak memory of any of these runs: {peak / 1e6:.0f} MB")


def main():
    parts = {part.__name__: part for part in (tables, builder, variations, decisions, shell)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--peer", metavar="COMMAND", help="a program to time on the same shoes")
    parser.add_argument("--shoes", type=int, default=30)
    parser.add_argument("--only", default=",".join(parts), help="the parts to run")
    args = parser.parse_args()
    for name in args.only.split(","):
        parts[name](args)


if __name__ == "__main__":
    main()
