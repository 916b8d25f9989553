"""The game's end of the solver's worker: which job runs next, and what became of it.

A server has three solver processes. A phone has memory for one, so urgent jobs go first, and a
job that can wait gives way to them and starts again afterwards.
"""

import pickle
from collections.abc import Callable
from concurrent.futures import CancelledError
from functools import partial
from itertools import count
from typing import Any, NamedTuple, Protocol, TypeVar

from upcard.engine import UpcardError
from upcard.game.coach.solver.jobs import LINGER, Job

T = TypeVar("T")


class SolverWorker(Protocol):
    """The page runs it, and answers each `run` with `finished`, `gave_up` or `failed`."""

    def run(self, number: int, call: bytes) -> None:
        """Starts the worker if need be, and has it make a pickled call."""

    def interrupt(self, at_any_cost: bool) -> None:
        """Asks the job to give up. `at_any_cost` ends a worker that does not hear."""


class _Queued(NamedTuple):
    can_wait: bool
    number: int
    job: Job[Any]


class Scheduler:
    def __init__(self, worker: SolverWorker) -> None:
        self.is_running = False  # whether the worker has started
        self._worker = worker
        self._numbers = count(1)
        self._waiting: list[_Queued] = []
        self._current: _Queued | None = None

    def add(self, job: Job[Any], *, can_wait: bool) -> None:
        self._waiting.append(queued := _Queued(can_wait, next(self._numbers), job))
        job.interrupt = partial(self._stop, queued)
        if not self._current:
            self._start_next()
        elif self._current.can_wait and not can_wait:
            self._worker.interrupt(False)

    def progressed(self, share: float) -> None:
        if self._current:
            self._current.job.progress = share

    def finished(self, number: int, outcome: bytes) -> None:
        """Ends a job. `outcome` is a pickled pair: its result, and the exception that it raised."""
        if job := self._end(number):
            self.is_running = True
            result, error = pickle.loads(bytes(outcome))
            if error:
                job.set_exception(error)
            else:
                job.set_result(result)
        self._start_next()

    def gave_up(self, number: int) -> None:
        current = self._current
        if current and self._end(number):
            self._waiting.append(current)
        self._start_next()

    def failed(self, number: int, message: str) -> None:
        """The worker is gone. The jobs that wait would meet the same trouble, so they fail too."""
        self.is_running = False
        if job := self._end(number):
            waiting, self._waiting = self._waiting, []
            for each in (job, *(queued.job for queued in waiting)):
                if not each.done():
                    each.set_exception(UpcardError(message))
        self._start_next()

    def went_idle(self) -> None:
        """The page has ended a worker that had nothing to do."""
        self.is_running = False

    def drop_all(self) -> None:
        self._waiting = []
        if self._current:
            self._current.job.stop()

    def _stop(self, queued: _Queued) -> None:
        if not queued.job.done():
            queued.job.set_exception(CancelledError())
            if queued is self._current:
                self._worker.interrupt(True)

    def _end(self, number: int) -> Job[Any] | None:
        """Frees the worker, and gives the job that it ran unless that has been stopped."""
        current = self._current
        if not current or current.number != number:
            return None
        self._current = None
        return None if current.job.done() else current.job

    def _start_next(self) -> None:
        self._waiting = sorted(queued for queued in self._waiting if not queued.job.done())
        if self._waiting and not self._current:
            self._current = _, number, job = self._waiting.pop(0)
            if not job.running():
                job.set_running_or_notify_cancel()
            self._worker.run(number, pickle.dumps((job.function, job.args)))


class Lane:
    """A `Solver` whose jobs share the one worker."""

    def __init__(self, scheduler: Scheduler, *, can_wait: bool = False) -> None:
        self._scheduler, self._can_wait = scheduler, can_wait

    @property
    def is_running(self) -> bool:
        return self._scheduler.is_running

    def submit(self, function: Callable[..., T], *args: object, linger: float = LINGER) -> Job[T]:
        job = Job(function, args, linger)
        self._scheduler.add(job, can_wait=self._can_wait)
        return job

    def close(self) -> None:
        self._scheduler.drop_all()
