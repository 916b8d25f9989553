"""The study pages' own solvers, so that no hint or move in a game waits behind them."""

from collections import OrderedDict
from collections.abc import Callable
from secrets import token_urlsafe
from typing import Any, TypeVar

from upcard.engine import BadInput
from upcard.game.coach.solver.jobs import LINGER, Job, Solver
from upcard.game.coach.solver.process import SolverProcess
from upcard.jit import IN_PAGE

T = TypeVar("T")

MOST_WAITING = 8  # quick questions
MOST_LONG_JOBS = 3  # running or waiting
UNWATCHED_SECONDS = 10.0
_STAYS_WARM = 600.0  # seconds: a pause for thought must not cost the next tick a cold start
_RESULTS_KEPT = 16
_BUSY = "The server is busy with other visitors' questions. Try again in a moment."


class LongJob:
    """It stops when its page no longer asks after it."""

    def __init__(self, owner: int, job: Job[Any]) -> None:
        self.owner, self.job = owner, job
        self._call_off: Callable[[], None] = lambda: None
        self.watch()

    def watch(self) -> None:
        from threading import Timer

        self._call_off()
        if not (self.job.done() or IN_PAGE):  # a page's work ends with the page
            timer = Timer(UNWATCHED_SECONDS, self.stop)
            timer.daemon, self._call_off = True, timer.cancel
            timer.start()

    def stop(self) -> None:
        self._call_off()
        if not self.job.done():
            self.job.stop()


class StudyWork:
    def __init__(self, quick: Solver, slow: Solver) -> None:
        self.quick, self._slow = quick, slow
        self._waiting: dict[bool, list[Job[Any]]] = {False: [], True: []}  # by `can_wait`
        self._long_jobs: OrderedDict[str, LongJob] = OrderedDict()

    def ask(self, function: Callable[..., T], *args: object, can_wait: bool = False) -> Job[T]:
        """For what takes the solver a moment. What `can_wait` never holds up what cannot."""
        waiting = self._waiting[can_wait]
        waiting[:] = [job for job in waiting if not job.done()]
        if len(waiting) >= MOST_WAITING:
            raise BadInput(_BUSY)
        solver, linger = (self._slow, LINGER) if can_wait else (self.quick, _STAYS_WARM)
        waiting.append(job := solver.submit(function, *args, linger=linger))
        return job

    def start(self, owner: int, function: Callable[..., object], *args: object) -> str:
        """Long work, one piece for each owner: a new one stops the last. Gives its ticket."""
        for earlier in self._long_jobs.values():
            if earlier.owner == owner:
                earlier.stop()
        jobs = [each.job for each in self._long_jobs.values()]
        if sum(not (job.done() or job.is_stopped) for job in jobs) >= MOST_LONG_JOBS:
            raise BadInput(_BUSY)
        ticket = token_urlsafe(9)
        self._long_jobs[ticket] = LongJob(owner, self._slow.submit(function, *args))
        if len(self._long_jobs) > _RESULTS_KEPT:
            del self._long_jobs[
                next(key for key, old in self._long_jobs.items() if _has_ended(old))
            ]
        return ticket

    def long_job(self, ticket: str) -> LongJob:
        if ticket not in self._long_jobs:
            raise BadInput("That result is no longer kept. Work it out again.")
        return self._long_jobs[ticket]

    def close(self) -> None:
        for each in self._long_jobs.values():
            each.stop()
        self.quick.close()
        self._slow.close()


def in_processes() -> StudyWork:
    return StudyWork(SolverProcess(), SolverProcess(low_priority=True))


def _has_ended(long_job: LongJob) -> bool:
    return long_job.job.done() or long_job.job.is_stopped
