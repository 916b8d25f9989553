"""Runs the solver in a child process, so that the game never waits for it or for Numba.

A thread would not do: compiling holds the interpreter for seconds. `multiprocessing` would leave
its workers behind after `kill -9`; this child ends when its input closes.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from queue import SimpleQueue
from threading import Lock, Thread
from typing import IO, Any, TypeVar, cast

from upcard.engine import UpcardError

T = TypeVar("T")


class SolverProcess:
    """One a program. It starts on first use; close it at exit."""

    def __init__(self) -> None:
        self._queue = ThreadPoolExecutor(1, thread_name_prefix="solver")
        self._child: subprocess.Popen[bytes] | None = None
        self._starting = Lock()
        self._closed = False
        self._known = lru_cache(maxsize=32)(self.submit)

    def submit(self, job: Callable[..., T], *args: object) -> Future[T]:
        """`job` is a module's function. Jobs run one at a time, in order."""
        return self._queue.submit(self._run, job, args)

    def once(self, job: Callable[..., T], *args: Hashable) -> Future[T]:
        """As `submit`, but the same question shares one answer."""
        answer = self._known(job, *args)
        if answer.done() and (answer.cancelled() or answer.exception()):
            self._known.cache_clear()
            answer = self._known(job, *args)
        return answer

    def close(self) -> None:
        with self._starting:
            self._closed = True
            if self._child:
                self._child.kill()
        self._queue.shutdown(cancel_futures=True)
        self._bury()

    def _bury(self) -> None:
        with self._starting:
            child, self._child = self._child, None
        if child:
            child.kill()
            child.communicate()

    def _run(self, job: Callable[..., T], args: tuple[object, ...]) -> T:
        try:
            questions, answers = self._pipes()
            questions.write(pickle.dumps((job, args)))
            questions.flush()
            answer = pickle.load(answers)
        except (OSError, EOFError, pickle.UnpicklingError):
            self._bury()
            raise UpcardError("The coach was stopped before it could answer. Ask again.") from None
        if isinstance(answer, Exception):
            raise answer
        return cast(T, answer)

    def _pipes(self) -> tuple[IO[bytes], IO[bytes]]:
        with self._starting:
            if self._closed:
                raise EOFError
            if not self._child:
                self._child = subprocess.Popen(
                    [sys.executable, "-P", "-m", __name__],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,  # the game owns the terminal
                    start_new_session=True,  # and Ctrl-C is the game's to handle
                )
            return cast(IO[bytes], self._child.stdin), cast(IO[bytes], self._child.stdout)


def at_once(answer: T) -> Future[T]:
    future: Future[T] = Future()
    future.set_result(answer)
    return future


def _listen(questions: SimpleQueue[Any]) -> None:
    """When the game has gone, stop even in the middle of a job."""
    try:
        while True:
            questions.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _serve() -> None:
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    questions: SimpleQueue[Any] = SimpleQueue()
    Thread(target=_listen, args=[questions], daemon=True).start()
    while True:
        job, args = questions.get()
        try:
            answer: Any = job(*args)
        except Exception as error:
            answer = error
        answers.write(pickle.dumps(answer))
        answers.flush()


if __name__ == "__main__":
    _serve()
