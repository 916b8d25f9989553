"""What the game asks of a solver, wherever that runs: in a child process, or in a web worker."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Protocol, TypeVar

T = TypeVar("T")

# A child process takes twice the game's memory, so it goes once it has been idle this many seconds.
LINGER = 600.0  # for a player who will want it again, and should not wait for its start
BRIEFLY = 0.2

progress_listeners: list[Callable[[float], None]] = []  # whoever runs the jobs adds one


class Job(Future[T]):
    """A call that waits for the solver, and then its result."""

    def __init__(self, function: Callable[..., T], args: tuple[object, ...], linger: float) -> None:
        super().__init__()
        self.function, self.args, self.linger = function, args, linger
        self.progress = 0.0  # as the job last gave it to `report_progress`
        self.is_stopped = False
        self.interrupt: Callable[[], None] = lambda: None

    def stop(self) -> None:
        """Stops the job, even in the middle. `result()` then raises CancelledError."""
        self.is_stopped = True
        if not self.cancel():
            self.interrupt()


class Solver(Protocol):
    """It starts when it is first needed, and runs jobs one at a time, in order."""

    @property
    def is_running(self) -> bool:
        """Whether it has started, so that one more job would cost little."""

    def submit(self, function: Callable[..., T], *args: object, linger: float = LINGER) -> Job[T]:
        """Calls a module's function, with arguments and a result that can be pickled.

        The function sees the cache folder, but neither the saved games nor the user's tables.
        """

    def close(self) -> None:
        """Stops every job. Call it at exit."""


def report_progress(share: float) -> None:
    """Says, from inside a job, how much of it is done, from 0 to 1."""
    for listener in progress_listeners:
        listener(share)
