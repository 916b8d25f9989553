"""The study pages' own solvers, so that no hint or move in a game waits behind them."""

from collections.abc import Callable
from secrets import token_urlsafe
from threading import Timer
from typing import Any, TypeVar

from upcard.engine import BadInput
from upcard.game.coach.solver.jobs import Job, Solver
from upcard.game.coach.solver.process import SolverProcess
from upcard.system import IN_BROWSER

T = TypeVar("T")

MOST_WAITING = 8  # quick questions
MOST_LONG_JOBS = 3  # running or waiting
UNWATCHED_SECONDS = 10.0
_RESULTS_KEPT = 16
_BUSY = "The solver is busy with other questions. Try again in a moment."


class LongJob:
    """Work such as a plan, which stops when its page no longer asks after it."""

    def __init__(self, owner: int, job: Job[Any]) -> None:
        self.owner, self.job = owner, job
        self._cancel_timer: Callable[[], None] = lambda: None
        self.watch()

    @property
    def has_ended(self) -> bool:
        return self.job.done() or self.job.is_stopped

    def watch(self) -> None:
        """Notes that the page still wants the result."""
        self._cancel_timer()
        if not (self.job.done() or IN_BROWSER):  # a page's work ends with the page
            timer = Timer(UNWATCHED_SECONDS, self.stop)
            timer.daemon = True
            self._cancel_timer = timer.cancel
            timer.start()

    def stop(self) -> None:
        self._cancel_timer()
        if not self.job.done():
            self.job.stop()


class StudyWork:
    """One solver for quick questions and one for slow work, each with a limit on its queue."""

    def __init__(self, quick: Solver, slow: Solver) -> None:
        self.quick, self._slow = quick, slow
        self._waiting: dict[bool, list[Job[Any]]] = {False: [], True: []}  # by `can_wait`
        self._long_jobs: dict[str, LongJob] = {}  # by ticket, oldest first

    def ask(self, function: Callable[..., T], *args: object, can_wait: bool = False) -> Job[T]:
        """Submits a short job. One that `can_wait` never holds up one that cannot."""
        waiting = self._waiting[can_wait]
        waiting[:] = [job for job in waiting if not job.done()]
        if len(waiting) >= MOST_WAITING:
            raise BadInput(_BUSY)
        solver = self._slow if can_wait else self.quick
        job = solver.submit(function, *args)
        waiting.append(job)
        return job

    def start(self, owner: int, function: Callable[..., object], *args: object) -> str:
        """Starts a long job, which stops its owner's last one. Returns its ticket."""
        for earlier in self._long_jobs.values():
            if earlier.owner == owner:
                earlier.stop()
        under_way = [each for each in self._long_jobs.values() if not each.has_ended]
        if len(under_way) >= MOST_LONG_JOBS:
            raise BadInput(_BUSY)
        ticket = token_urlsafe(9)
        self._long_jobs[ticket] = LongJob(owner, self._slow.submit(function, *args))
        if len(self._long_jobs) > _RESULTS_KEPT:
            oldest = next(key for key, old in self._long_jobs.items() if old.has_ended)
            del self._long_jobs[oldest]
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
    """A server's solvers: a child process for short jobs, and one for those that can wait."""
    return StudyWork(SolverProcess(), SolverProcess(low_priority=True))
