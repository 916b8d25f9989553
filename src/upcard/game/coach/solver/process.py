"""Runs the solver in a child process, so that the game never waits for it or for Numba.

A thread would not do: compiling holds the interpreter for seconds. Nor does a library's pool come
out smaller. `ProcessPoolExecutor` and loky cannot stop one running job; they and Pebble leave
their workers behind after `kill -9`, and none reports progress. Each would need this file's
watchdog and pipe beside it, and `multiprocessing` adds a tracker process that never exits.
"""

import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import closing, contextmanager, suppress
from functools import partial
from queue import Empty, SimpleQueue
from threading import RLock, Thread, Timer
from typing import Any, TypeVar, cast

from upcard.engine import UpcardError
from upcard.game.coach.futures import settle
from upcard.game.coach.solver.jobs import BRIEFLY, LINGER, Job

T = TypeVar("T")

_IDLE_ON_WINDOWS = getattr(subprocess, "IDLE_PRIORITY_CLASS", 0)
_SERVE = "from upcard.game.coach.solver.child import serve; serve(low_priority={})"
_SECONDS_TO_SETTLE = 2.0  # before compiling begins, as the game's own start comes first


class SolverProcess:
    """A `Solver` whose child process starts when it is needed. Close it at exit."""

    def __init__(self, *, low_priority: bool = False) -> None:
        self._low_priority = low_priority
        self._jobs: SimpleQueue[Job[Any] | None] = SimpleQueue()
        self._thread: Thread | None = None
        self._child: subprocess.Popen[bytes] | None = None
        self._lock = RLock()
        self._is_closed = False

    @property
    def is_running(self) -> bool:
        return self._child is not None

    def submit(self, function: Callable[..., T], *args: object, linger: float = LINGER) -> Job[T]:
        job = Job(function, args, linger)
        with self._lock:
            if self._is_closed:
                job.cancel()
            elif not self._thread:
                self._thread = Thread(target=self._work, name="solver", daemon=True)
                self._thread.start()
            self._jobs.put(job)
        return job

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            self._jobs.put(None)
            if self._child:
                self._child.kill()
        if self._thread:
            self._thread.join()

    def _work(self) -> None:
        """Runs the jobs, and ends the child once it has been idle for the longest `linger`."""
        linger = 0.0
        while True:
            try:
                job = self._jobs.get(timeout=linger if self._child else None)
            except Empty:
                self._end_child()
                linger = 0.0
                continue
            if not job:
                return self._end_child()
            if self._is_closed:
                job.cancel()
            if job.set_running_or_notify_cancel():
                linger = max(linger, job.linger)
                settle(job, partial(self._run, job))

    def _run(self, job: Job[T]) -> T:
        # Pickled twice, so that the child's main thread does the importing.
        message = pickle.dumps(pickle.dumps((job.function, job.args)))
        try:
            child = self._start_child()
            assert child.stdin and child.stdout
            job.interrupt = child.kill
            if job.is_stopped:  # before it could be interrupted
                raise EOFError
            child.stdin.write(message)
            child.stdin.flush()
            kind, body = pickle.load(child.stdout)
            while kind == "progress":
                job.progress = body
                kind, body = pickle.load(child.stdout)
            job.interrupt = lambda: None
            if job.is_stopped:  # so the child may have been killed after it replied
                raise EOFError
        except (OSError, EOFError, pickle.UnpicklingError):
            self._end_child()
            if job.is_stopped:
                raise CancelledError from None
            raise UpcardError("The solver was stopped before it could answer. Ask again.") from None
        if kind == "error":
            raise body
        return cast(T, body)

    def _start_child(self) -> "subprocess.Popen[bytes]":
        with self._lock:
            if self._is_closed:
                raise EOFError
            self._child = self._child or subprocess.Popen(
                [sys.executable, "-P", "-c", _SERVE.format(self._low_priority)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,  # the game owns the terminal
                start_new_session=True,  # and Ctrl-C is the game's to handle
                creationflags=_IDLE_ON_WINDOWS if self._low_priority else 0,
            )
            return self._child

    def _end_child(self) -> None:
        with self._lock:
            child, self._child = self._child, None
        if child:
            child.kill()
            with suppress(OSError):
                child.communicate()


@contextmanager
def compiling_when_idle() -> Iterator[None]:
    """Compiles the kernels while someone plays, so that no first hint or plan waits for that.

    The work is done at the lowest priority, and stops when the block ends.
    """
    with closing(SolverProcess(low_priority=True)) as solver:
        timer = Timer(_SECONDS_TO_SETTLE, lambda: solver.submit(_compile, linger=BRIEFLY))
        timer.daemon = True
        timer.start()
        try:
            yield
        finally:
            timer.cancel()


def _compile() -> None:
    from upcard.jit.ahead import compile_in_turn

    compile_in_turn("solver", "sim", "analysis")
