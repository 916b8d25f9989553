"""Rounds a second, and peak memory, of the whole command `upcard sim --log`.

python -m benchmarks.log

Time is the processor's, with start-up. The log goes to a temporary folder.
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

RUNS = [
    ("vegas", 10**6),
    ("vegas", 10**7),
    ("vegas --indices i18 --ramp 1:2,2:4,3:2x6", 10**6),
    ("spanish --set max_doubles=3", 10**6),
    ("exposure", 10**6),
    ("vegas --spots 3 --others 4", 10**6),
]


def measure(options, rounds, log):
    """The seconds of processor time that a run takes, and its peak memory in megabytes."""
    command = [sys.executable, "-m", "upcard", "sim", *options.split()]
    command += ["--rounds", str(rounds), "--log", str(log)]
    run = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(run.pid, 0)
    if status:
        sys.exit(f"This failed: {' '.join(command)}")
    peak_bytes = usage.ru_maxrss if sys.platform == "darwin" else usage.ru_maxrss * 1024
    return usage.ru_utime + usage.ru_stime, peak_bytes / 1e6


def main():
    with TemporaryDirectory() as folder:
        log = Path(folder, "log.csv")
        for options, rounds in RUNS:
            measure(options, 1, log)  # compiles, and solves the table
            seconds, memory = measure(options, rounds, log)
            print(
                f"{options:<42}{rounds:>11,} rounds {rounds / seconds:>9,.0f} a second "
                f"{memory:>4.0f} MB of memory {log.stat().st_size / rounds:>4.0f} bytes a row"
            )


if __name__ == "__main__":
    main()
