"""Showing how far a long command has got, on stderr."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from upcard.cli.options import console

_PATIENCE = 0.3  # seconds of work before a bar is worth loading
_LOG_EVERY = 2.0  # seconds, doubling up to a minute, where stderr is not a terminal


@contextmanager
def progress_bar(doing: str, what: str = "rounds") -> Iterator[Callable[[int, int], None]]:
    """Yields a function to call with the amount done and the amount in all."""
    due: float | None = None
    pause, advance = _LOG_EVERY, None

    def show(done: int, total: int) -> None:
        nonlocal due, pause, advance
        now = time.monotonic()
        due = due or now + _PATIENCE
        if now < due:
            return
        if sys.stderr.isatty():
            advance = advance or _start_bar(stack, doing, what, total)
            advance(done, total)
        else:
            print(f"{doing}: {done / total:.0%} of {total:,} {what}", file=sys.stderr, flush=True)
            due, pause = now + pause, min(2 * pause, 60)

    with ExitStack() as stack:
        yield show


def _start_bar(stack: ExitStack, doing: str, what: str, total: int) -> Callable[[int, int], None]:
    from rich.progress import BarColumn, Progress, TimeRemainingColumn

    share = f"{{task.percentage:3.0f}}% of {{task.total:,}} {what}"
    columns = doing, BarColumn(24), share, TimeRemainingColumn(), "left"
    bar = stack.enter_context(Progress(*columns, console=console(stderr=True), transient=True))
    task = bar.add_task(doing, total=total)
    return lambda done, total: bar.update(task, completed=done, total=total)
