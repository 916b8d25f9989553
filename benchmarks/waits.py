"""Times what people wait for, from a fresh install: this checkout, and another beside it.

    python -m benchmarks.waits [--before OTHER_CHECKOUT]

Each is cloned and started as the README says, with uv's downloads cached. The two take turns.
"""

import argparse
import os
import shlex
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

DECKS = (2, 3, 4, 5, 7, 8)  # the first turn only warms up
PLAN = "plan vegas --bankroll 300 --bet 15"
# {n} differs at each repeat, so that the table has never been solved.
COMMANDS = (
    "replay vegas --cards 'T 9 T 8' --moves stand",
    "edge vegas --set decks={n}",
    "edge downtown --set decks={n} --set surrender=true",
    "hand vegas 'T 6' T --seen '{n} 5 T'",
    PLAN,
    "plan strip --bet 15",
    "plan vegas --bankroll 10000 --count hilo --indices i18",
)


class Install:
    def __init__(self, checkout, folder):
        self.folder = folder
        subprocess.run(["git", "clone", "--quiet", checkout, folder], check=True)
        self.env = os.environ | {"UPCARD_HOME": str(folder / "home")}
        for name in ("PYTHONDONTWRITEBYTECODE", "VIRTUAL_ENV"):
            self.env.pop(name, None)

    def seconds(self, command):
        """How long the command takes, or None if this version refuses it."""
        began = time.perf_counter()
        ran = subprocess.run(
            shlex.split(command), cwd=self.folder, env=self.env, capture_output=True
        )
        return None if ran.returncode else time.perf_counter() - began


def report(what, times):
    figures = "".join(f"{'none' if it is None else f'{it:.2f} s':>10}" for it in times)
    print(f"{figures}  {what}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--before", type=Path, help="a checkout of an earlier version")
    before = parser.parse_args().before
    checkouts = [Path(__file__).parents[1], *([before] if before else [])]
    print(f"{'now':>10}{'before' if before else '':>10}")
    with tempfile.TemporaryDirectory() as scratch:
        for at, checkout in enumerate(checkouts):  # fills uv's cache
            Install(checkout, Path(scratch, f"warm-{at}")).seconds("uv sync --no-compile-bytecode")
        installs = [Install(it, Path(scratch, str(at))) for at, it in enumerate(checkouts)]
        report("the first `uv run upcard`", [it.seconds("uv run upcard tables") for it in installs])
        report("the first plan", [it.seconds(f".venv/bin/upcard {PLAN}") for it in installs])
        for command in COMMANDS:
            turns = [
                [it.seconds(f".venv/bin/upcard {command.format(n=n)}") for it in installs]
                for n in DECKS
            ][1:]
            times = zip(*turns, strict=True)
            report(command, [None if None in it else statistics.median(it) for it in times])


if __name__ == "__main__":
    main()
