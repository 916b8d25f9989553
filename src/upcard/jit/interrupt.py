"""Ctrl-C while Numba compiles. Raised inside LLVM's callbacks, it is lost or ends in a crash."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import current_thread, main_thread
from typing import Any

from numba.core.event import Listener, install_listener


@contextmanager
def ctrl_c_between_passes() -> Iterator[None]:
    """Holds it back, and SIGTERM too, until the compiler begins its next pass or is done."""
    if current_thread() is not main_thread():
        yield
        return
    stops = (signal.SIGINT, signal.SIGTERM)
    held = _HeldSignal({stop: usual for stop in stops if callable(usual := signal.getsignal(stop))})
    for stop in held.handlers:
        signal.signal(stop, held.hold)
    try:
        with install_listener("numba:run_pass", held):
            yield
    finally:
        for stop, usual in held.handlers.items():
            signal.signal(stop, usual)
    held.on_start()


class _HeldSignal(Listener):  # type: ignore[misc]
    def __init__(self, handlers: dict[int, Callable[[int, Any], object]]) -> None:
        self.handlers, self.waiting = handlers, 0

    def hold(self, number: int, _: object) -> None:
        self.waiting = number

    def on_start(self, *_: object) -> None:
        if self.waiting and current_thread() is main_thread():
            number, self.waiting = self.waiting, 0
            self.handlers[number](number, None)

    def on_end(self, *_: object) -> None:
        pass
