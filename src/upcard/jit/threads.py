"""Running kernels on every core. A page has no threads, so there they run one after another."""

import os
from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from typing import Any, TypeVar

from upcard.jit.compiled import KERNELS
from upcard.system import IN_BROWSER

T = TypeVar("T")


def cores() -> int:
    """How many cores this process may use."""
    if IN_BROWSER:
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def thread_pool(count: int) -> Executor:
    """An executor of `count` threads. Wait for its work by each future's `result()`, or `map`."""
    if IN_BROWSER:
        return OneByOne()
    from concurrent.futures import ThreadPoolExecutor

    from upcard.jit.native import wait_until_compiled

    wait_until_compiled(KERNELS)  # on this thread, where Ctrl-C can reach it
    return ThreadPoolExecutor(count)


class OneByOne(Executor):
    """Makes each call when its result is asked for, so that none is made in vain."""

    def submit(self, function: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        return _Deferred(partial(function, *args, **kwargs))


class _Deferred(Future[T]):
    def __init__(self, call: Callable[[], T]) -> None:
        super().__init__()
        self._call = call

    def result(self, timeout: float | None = None) -> T:
        if not self.done():
            self.set_result(self._call())
        return super().result(timeout)
