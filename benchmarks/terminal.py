"""Times the terminal game from outside: the real program, in a pseudo-terminal.

    python -m benchmarks.terminal [--rounds 1000000] [--size 80x24]

A first frame runs from starting the process to the arrival of its last row. A key's effect runs
from writing the key to the last byte of the frame that it brings.
"""

import argparse
import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import psutil

from benchmarks.saved_rounds import fill
from upcard.game.settings import change_setting
from upcard.game.view.pacing import GLANCE
from upcard.store import Store

FIRST_FRAME_MS, KEY_MS, MEGABYTES = 600, 50, 150
FULL_TABLE_MS, FULL_TABLE_MEGABYTES = 10, 70
_ESCAPE = re.compile(r"\x1b(\[[0-?]*[ -/]*)?([@-~]|\Z)")  # whole, or cut off by a burst's end
_MOVE_TO = re.compile(r"\x1b\[(\d+);(\d+)H")
_MOVE_TO_BYTES = re.compile(_MOVE_TO.pattern.encode())
_BETWEEN_KEYS = GLANCE + 0.03  # any quicker, and the cards have not been seen
_DOWN_AND_UP = ["\x1b[B", "\x1b[A"] * 3
_IDLE_KEY = "\x1b[24~"  # F12


class Program:
    """Upcard in a terminal of its own. `rows` is what that terminal shows."""

    def __init__(self, *args: str, size: tuple[int, int] = (80, 24), **env: str) -> None:
        self.keyboard, self.terminal = pty.openpty()
        fcntl.ioctl(self.terminal, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        self.modes_before = termios.tcgetattr(self.terminal)
        self.output, self.rows = b"", [""] * size[1]
        unset = ("NO_COLOR", "COLORTERM", "COLUMNS", "LINES", "PYTHONDONTWRITEBYTECODE")
        inherited = {name: value for name, value in os.environ.items() if name not in unset}
        self._last_key, self._last_run = "", b""
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            [sys.executable, *(args if args[:1] == ("-c",) else ("-m", "upcard", *args))],
            stdin=self.terminal,
            stdout=self.terminal,
            stderr=self.terminal,
            env=inherited | {"TERM": "xterm-256color"} | env,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def __enter__(self) -> "Program":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()
        self.hang_up()
        os.close(self.terminal)

    @property
    def text(self) -> str:
        return "\n".join(self.rows)

    def hang_up(self) -> None:
        if self.keyboard >= 0:
            os.close(self.keyboard)
        self.keyboard = -1

    def read(self, patience: float) -> float | None:
        """Take one burst of output. Gives the time of its last byte, if there is one."""
        burst, last = b"", None
        while select.select([self.keyboard], [], [], 0.008 if burst else patience)[0]:
            burst += os.read(self.keyboard, 1 << 16)
            last = time.perf_counter()
        self.output += burst
        # On a busy machine a burst can end anywhere, so its last run of text is read again.
        burst = self._last_run + burst
        self._last_run = burst[max([0, *(it.start() for it in _MOVE_TO_BYTES.finditer(burst))]) :]
        _, *parts = _MOVE_TO.split(burst.decode(errors="ignore"))
        for row, column, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
            if shown := _ESCAPE.sub("", text).strip("\r\n"):  # else the cursor has only been moved
                x, old = int(column) - 1, self.rows[int(row) - 1]
                self.rows[int(row) - 1] = old[:x].ljust(x) + shown + old[x + len(shown) :]
        return last

    def wait_for(self, wanted: str, patience: float = 60) -> float:
        """Gives the time at which a whole screen with this text had arrived."""
        arrived = begun = time.perf_counter()
        while wanted not in self.text or not all(self.rows):
            if self.process.poll() is not None or time.perf_counter() > begun + patience:
                raise TimeoutError(f"No {wanted!r} in:\n{self.text}\n{self.output[-600:]!r}")
            arrived = self.read(0.1) or arrived
        return arrived

    def look(self) -> None:
        """Let the screen stand for as long as the game's gate asks of a player."""
        while self.read(_BETWEEN_KEYS):
            pass

    def type(self, keys: str) -> None:
        os.write(self.keyboard, keys.encode())

    def press(self, key: str) -> float:
        """Gives the milliseconds until its effect.

        The same key twice within a second waits to be told from a held one. An idle key
        between them takes that wait out of the figures.
        """
        if key == self._last_key:
            self.type(_IDLE_KEY)
        self._last_key = key
        self.look()
        before, pressed = self.text, time.perf_counter()
        self.type(key)
        while shown := self.read(5):
            if self.text != before:
                return 1000 * (shown - pressed)
        raise TimeoutError(f"{key!r} did nothing in:\n{self.text}")

    def wait_for_exit(self, patience: float = 20) -> int:
        deadline = time.perf_counter() + patience
        while self.read(0.05) or (self.process.poll() is None and time.perf_counter() < deadline):
            pass
        return self.process.wait(1)

    def megabytes(self) -> tuple[float, float]:
        """Resident: the game, and the coach's process if it has started."""
        game = psutil.Process(self.process.pid)
        coach = sum(child.memory_info().rss for child in game.children())
        return game.memory_info().rss / 1e6, coach / 1e6


def next_key(text: str) -> str:
    """A key that does something on this screen."""
    for shown, key in (("No insurance", "n"), ("Buy in", "b"), ("Stand", "s"), ("Stop", "s")):
        if re.search(rf"\b{key.upper()} +{shown}", text):
            return key
    return "\r"


def next_answer(text: str) -> str:
    if "Go on" in text:
        return "\r"
    if "Your answer" in text:
        return "\r" if "3▏" in text else "3"
    return "0" if "tag in" in text else next_key(text)


class Report:
    def __init__(self) -> None:
        self.missed = False

    def line(self, name: str, figures: list[float], limit: float, unit: str = "ms") -> None:
        ranked = sorted(figures)
        usual, high = median(ranked), ranked[len(ranked) * 95 // 100]
        self.missed |= usual > limit
        verdict = "OVER" if usual > limit else "ok"
        print(
            f"  {name:<34} median {usual:6.1f}  95% {high:6.1f}  worst {ranked[-1]:6.1f} {unit}"
            f"  (limit {limit}) {verdict}",
            flush=True,
        )


def measure_full_table(start: Callable[..., Program], keys: int, report: Report) -> None:
    """Six others, once the table has been solved."""
    with start("edge", "vegas") as solving:
        solving.wait_for_exit(patience=300)
    with start("play", "vegas", "--others", "6") as program:
        program.wait_for("Settings")
        times = [program.press(next_key(program.text)) for _ in range(2 * keys)]
        report.line("a key at a full table", times, FULL_TABLE_MS)
        memory = sum(program.megabytes())
        report.line("memory: a full table, in all", [memory], FULL_TABLE_MEGABYTES, "MB")
    with start("play", "vegas", "--others", "0") as program:
        program.wait_for("Settings")


def measure(home: Path, size: tuple[int, int], keys: int, report: Report) -> None:
    def start(*args: str) -> Program:
        return Program(*args, size=size, UPCARD_HOME=str(home), COLORTERM="truecolor")

    def play(program: Program, name: str, choose: Callable[[str], str]) -> None:
        report.line(name, [program.press(choose(program.text)) for _ in range(keys)], KEY_MS)
        memory.append(program.megabytes())

    memory: list[tuple[float, float]] = []
    with Store(home / "upcard.db") as store:
        change_setting(store, store.profile(), "speed", "instant")
    for args in ((), ("play", "vegas"), ("play", "hp48"), ("train",)):
        times = []
        for _ in range(4):
            with start(*args) as program:
                times.append(1000 * (program.wait_for("Settings") - program.started))
        report.line(f"first frame: {' '.join(('upcard', *args))}", times[1:], FIRST_FRAME_MS)
    for table in ("vegas", "hp48", "ti83", "ts2068"):
        with start("play", table) as program:
            program.wait_for("Settings")
            play(program, f"a key at {table}", next_key)
    measure_full_table(start, keys, report)
    with start() as program:
        program.wait_for("Settings")
        opened, closed = [], []
        for _ in range(3):
            opened += [program.press("s"), program.press("\t")]
            closed.append(program.press("\x1b"))
        report.line("opening statistics and history", opened, KEY_MS)
        # Textual waits 100 ms to tell Esc from the start of a longer key's code.
        print(f"  Esc, in a terminal without the kitty keyboard protocol: {median(closed):.0f} ms")
        report.line("a row of the lobby", [program.press(key) for key in _DOWN_AND_UP], KEY_MS)
        program.press("s")
        program.press("\t")
        if "No rounds" not in program.text:
            pages = iter(["\x1b[6~", "\x1b[5~"] * keys)
            play(program, "a page of history", lambda _: next(pages))
    with start("train") as program:
        for key, drill in (("a", "all hands"), ("1", "card tags"), ("4", "true count")):
            program.wait_for("START HERE")
            program.press(key)
            program.wait_for("?")
            play(program, f"a key in a drill: {drill}", next_answer)
            program.press("\x1b")
    report.line("memory: the game", [game for game, _ in memory], MEGABYTES, "MB")
    if coach := max(coach for _, coach in memory):
        print(f"  the coach's own process, while it runs: {coach:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description="Times the terminal game.")
    parser.add_argument("--rounds", type=int, default=1_000_000, help="saved, for the second run")
    parser.add_argument("--keys", type=int, default=12, help="pressed on each screen")
    parser.add_argument("--size", default="80x24")
    options = parser.parse_args()
    width, height = map(int, options.size.split("x"))
    report = Report()
    for rounds in sorted({0, options.rounds}):
        with tempfile.TemporaryDirectory() as folder:
            if rounds:
                fill(Path(folder), rounds)
            print(f"{rounds:,} rounds saved, {options.size}")
            measure(Path(folder), (width, height), options.keys, report)
    sys.exit(report.missed)


if __name__ == "__main__":
    main()
