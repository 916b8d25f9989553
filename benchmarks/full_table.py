"""A move's time and the game's memory at a full table: `python -m benchmarks.full_table`."""

import os
import subprocess
import sys
import tempfile
import time
from random import Random
from statistics import median, quantiles

from upcard import load_table
from upcard.game.seat import Seat
from upcard.store import Store

TABLES = ("vegas", "spanish", "exposure")
ACTIONS = 1000
MEASURED = """
import atexit, resource, sys, upcard.cli.main
whose = resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN
atexit.register(lambda: print(*(resource.getrusage(w).ru_maxrss for w in whose), file=sys.stderr))
upcard.cli.main.main()
"""
SOLVE = """
import sys, upcard, upcard.solver.answers
upcard.solver.answers.answers_for(upcard.load_table(sys.argv[1]).rules)
"""


def time_actions(table: str, others: int, spots: int) -> list[float]:
    """CPU milliseconds for each bet and move, saving and the others' play included."""
    random, times = Random(1), []
    with Store.open() as store:
        seat = Seat(store, store.profile(), load_table(table))
        view = seat.set_company(others, spots)
        sides = {offer.name: "1" for offer in view.side_bets if others}
        while len(times) < ACTIONS:
            if not view.offers and view.felt.cash.cents < 10_000:
                view = seat.new_stake()
            start = time.process_time()
            view = (
                seat.play(random.choice(view.offers).move) if view.offers else seat.bet("5", sides)
            )
            times.append(1000 * (time.process_time() - start))
    return times


def line_game_megabytes(table: str) -> list[float]:
    """The most that the game held, and then any solver that it started to value mistakes."""
    script = "bet 5\ndecline\nstand\nwatch\nbuy\n" * 50
    play = [sys.executable, "-c", MEASURED, "play", table, "--others", "6", "--profile", table]
    ran = subprocess.run(play, input=script, capture_output=True, text=True, check=True)
    return [
        int(size) / (1e6 if sys.platform == "darwin" else 1e3) for size in ran.stderr.split()[-2:]
    ]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["UPCARD_HOME"] = folder
        # First, because on Linux a child's peak starts at the size of its parent.
        for table in TABLES:
            subprocess.run([sys.executable, "-c", SOLVE, table], check=True)
            game, solver = line_game_megabytes(table)
            started = f"a solver of {solver:.0f} MB" if solver else "no solver"
            print(f"{table}: with 6 others the line game needs {game:.0f} MB, and {started}")
        for table in TABLES:
            for others, spots in ((0, 1), (6, 1), (4, 3)):
                times = time_actions(table, others, spots)
                print(
                    f"{table}, {others} others, {spots} own: a move in {median(times):.2f} ms, "
                    f"and 99 in 100 within {quantiles(times, n=100)[-1]:.2f} ms"
                )


if __name__ == "__main__":
    main()
