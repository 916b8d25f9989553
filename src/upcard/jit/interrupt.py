"""Ctrl-C while Numba compiles. Raised inside LLVM's callbacks, it is lost or ends in a crash."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from threading import current_thread, main_thread

from numba.core.event import Listener, install_listener


@contextmanager
def ctrl_c_between_passes() -> Iterator[None]:
    """Holds it back until the compiler begins its next pass, or is done."""
    usual = signal.default_int_handler
    if current_thread() is not main_thread() or signal.getsignal(signal.SIGINT) is not usual:
        yield
        return
    held = _Held()
    signal.signal(signal.SIGINT, held.press)
    try:
        with install_listener("numba:run_pass", held):
            yield
    finally:
        signal.signal(signal.SIGINT, usual)
    held.on_start()


class _Held(Listener):  # type: ignore[misc]
    pressed = False

    def press(self, *_: object) -> None:
        self.pressed = True

    def on_start(self, *_: object) -> None:
        if self.pressed and current_thread() is main_thread():
            raise KeyboardInterrupt

    def on_end(self, *_: object) -> None:
        pass
