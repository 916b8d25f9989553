"""Answers that may come later."""

from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")
U = TypeVar("U")


def at_once(answer: T) -> Future[T]:
    future: Future[T] = Future()
    future.set_result(answer)
    return future


def then(future: Future[T], step: Callable[[T], U]) -> Future[U]:
    """`step` of the answer. It may run in another thread, so it must not use the game's store."""
    after: Future[U] = Future()
    future.add_done_callback(lambda done: settle(after, lambda: step(done.result())))
    return after


def settle(future: Future[T], work: Callable[[], T]) -> None:
    """Give the future what `work` returns or raises, unless it has been cancelled."""
    with suppress(InvalidStateError):
        try:
            answer = work()
        except Exception as error:
            future.set_exception(error)
        else:
            future.set_result(answer)
