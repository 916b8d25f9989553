"""Times the light commands from the shell, with no saved rounds and with a million.

Run it as `python -m benchmarks.commands`.
"""

import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.saved_rounds import fill

COMMANDS = {
    "--help": 7,
    "replay vegas --cards '8 6 8 T 3 9 T 2' --moves 'split double stand'": 7,
    "tables": 7,
    "stats vegas": 7,
    "history": 7,
    "play vegas --plain": 7,
    "review": 3,
    "history --csv": 1,
    "backup games.db": 1,
    "restore games.db": 1,
}


def run(command: str, home: Path) -> tuple[float, float]:
    """Seconds, and the peak memory in MB."""
    started = time.perf_counter()
    child = subprocess.Popen(
        [Path(sys.executable).with_name("upcard"), *shlex.split(command)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"UPCARD_HOME": str(home), "PYTHONDONTWRITEBYTECODE": ""},
        cwd=home.parent,
    )
    _, status, usage = os.wait4(child.pid, 0)
    assert status == 0, command
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        empty, full = Path(folder, "empty"), Path(folder, "full")
        with ProcessPoolExecutor(1) as apart:  # a child's peak memory starts from its parent's
            apart.submit(fill, full, 1_000_000).result()
        print(f"{'median':20}{'no rounds':>18}{'a million':>18}")
        for command, times in COMMANDS.items():
            print(f"{command[:18]:20}", end="")
            for home in (empty, full):
                seconds, memory = zip(*(run(command, home) for _ in range(times)), strict=True)
                print(f"{statistics.median(seconds):9.2f} s{max(memory):4.0f} MB", end="")
            print()
        (empty / "tables").mkdir()
        for number in range(300):
            (empty / "tables" / f"{number}.toml").write_text('extends = "vegas"')
        print(f"tables, with 300 files: {min(run('tables', empty)[0] for _ in range(3)):.2f} s")


if __name__ == "__main__":
    main()
