"""Times `upcard plan` and the other long commands from the shell.

Run it as `python -m benchmarks.plans`. The time is of the last run, when the table is solved.
"""

import tempfile
import time
from pathlib import Path

from benchmarks.commands import run

COUNTER = "--bankroll 10000 --count hilo --indices i18"
COMMANDS = {
    "plan vegas --bankroll 300 --bet 15": 2,
    "plan vegas --bet 15": 2,
    "plan strip --bet 15 --side 21+3=5": 2,
    "plan vegas --bankroll 5000 --bet 15": 2,
    "plan vegas --bankroll 5000 --bet 15 --hours 40": 1,
    f"plan vegas {COUNTER}": 2,
    f"plan vegas {COUNTER} --others 4 --spots 2": 2,
    "plan shoe --bankroll 40000 --count hilo --leave-below -1 --spots 2 --spots-from 2": 2,
    "plan spanish --bankroll 1000 --bet 10 --progression martingale": 2,
    "sim vegas": 2,
    "sim vegas --count hilo --ramp 1:2,2:4,3:8,4:12 --indices i18": 2,
    "indices vegas": 1,
    "indices vegas --count zen --ramp 2:2,4:2x4 --leave-below=-2": 1,
    "indices vegas --risk-averse": 1,
    "indices spanish": 1,
    "systems vegas": 1,
}


WHAT_IFS = (
    {"bankroll": 12_000},
    {"bankroll": 50_000, "risk": "1%"},
    {"bankroll": 200_000, "chip": 1, "steps": 8, "spread": 40},
)


def time_what_ifs() -> None:
    """New bets for other stakes, as the planner page asks for them."""
    from upcard.analysis.planning.planner import Planner
    from upcard.analysis.planning.request import read_requests

    planner = Planner()
    planner.plans(read_requests("vegas", count="hilo"), with_trips=False)
    for stakes in WHAT_IFS:
        began = time.perf_counter()
        planner.plans(read_requests("vegas", count="hilo", **stakes), with_trips=False)
        print(f"{f'what if {stakes}':86}{1000 * (time.perf_counter() - began):6.0f} ms")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for command, times in COMMANDS.items():
            seconds, memory = [run(command, Path(folder, "home")) for _ in range(times)][-1]
            print(f"{command:86}{seconds:6.2f} s{memory:5.0f} MB", flush=True)
    time_what_ifs()


if __name__ == "__main__":
    main()
