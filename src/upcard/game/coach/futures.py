"""Answers that may come later."""

from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")
U = TypeVar("U")


def at_once(work: Callable[..., T], *args: object) -> Future[T]:
    """A finished future of what `work(*args)` returns or raises."""
    future: Future[T] = Future()
    settle(future, lambda: work(*args))
    return future


def then(future: Future[T], step: Callable[[Future[T]], U]) -> Future[U]:
    """A future of `step(future)`, which is called once that is over, even if it failed.

    The step may run in another thread, so it must not use the store.
    """
    after: Future[U] = Future()
    future.add_done_callback(lambda done: settle(after, lambda: step(done)))
    return after


def settle(future: Future[T], work: Callable[[], T]) -> None:
    """Gives the future what `work` returns or raises, unless it has been cancelled."""
    with suppress(InvalidStateError):
        try:
            answer = work()
        except Exception as error:
            future.set_exception(error)
        else:
            future.set_result(answer)
