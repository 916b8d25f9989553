"""Times `upcard plan` and the other long commands from the shell, small and ten times as large.

Run it as `python -m benchmarks.plans`. The time is of the last run, when the table is solved.
"""

import tempfile
from pathlib import Path

from benchmarks.commands import run

COUNTER = "--bankroll 10000 --count hilo --indices i18"
COMMANDS = {
    "plan vegas --bankroll 300 --bet 15": 2,
    "plan vegas --bankroll 5000 --bet 15": 2,
    "plan vegas --bankroll 5000 --bet 15 --hours 40": 1,
    f"plan vegas {COUNTER}": 2,
    f"plan vegas {COUNTER} --others 4 --spots 2": 2,
    "plan spanish --bankroll 1000 --bet 10 --progression martingale": 2,
    "sim vegas": 2,
    "sim vegas --count hilo --ramp 1:2,2:4,3:8,4:12 --indices i18": 2,
    "indices vegas": 1,
    "systems vegas": 1,
}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for command, times in COMMANDS.items():
            seconds, memory = [run(command, Path(folder, "home")) for _ in range(times)][-1]
            print(f"{command:78}{seconds:6.1f} s{memory:5.0f} MB", flush=True)


if __name__ == "__main__":
    main()
