"""The `upcard` program: setting the process up, and turning a refusal into a message."""

import errno
import gc
import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import TextIOWrapper
from threading import Thread, get_ident
from typing import NoReturn

_OUTPUT_LOST = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EBADF, errno.EIO, errno.EPIPE)
_WAKE_AFTER = 0.2  # seconds


def main() -> None:
    gc.set_threshold(300_000)  # or the collector spends 0.1 s on Numba's or Textual's imports
    _prepare_streams()
    try:
        with _unwinding_when_stopped(), _woken_for_signals():
            _run()
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        if error.filename or error.errno not in _OUTPUT_LOST:
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python tries again as it exits
        if error.errno == errno.EPIPE:  # the reader has had enough
            sys.exit(1)
        cause = "it is closed" if error.errno == errno.EBADF else error.strerror
        _refuse(f"Cannot write the output: {cause}.")
    finally:
        gc.freeze()  # spares a last collection on the way out


def _run() -> None:
    from upcard.cli.app import run
    from upcard.engine import UpcardError

    try:
        run(sys.argv[1:])
    except UpcardError as error:
        _refuse(error)
    finally:
        sys.stdout.flush()


def _refuse(message: object) -> NoReturn:
    with suppress(OSError):
        print(message, file=sys.stderr)
    sys.exit(2)


def _prepare_streams() -> None:
    # Python has None for a closed stream. Opened only to read, stdout fails as a closed one does.
    for name, mode, flags in (
        ("stdin", "r", os.O_RDONLY),
        ("stdout", "w", os.O_RDONLY),
        ("stderr", "w", os.O_WRONLY),
    ):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, flags), mode))
    # Suits must survive a pipe on Windows, and a stray byte must not end a game.
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


@contextmanager
def _unwinding_when_stopped() -> Iterator[None]:
    """SIGTERM or a closed terminal ends the program as `sys.exit` does, closing its files."""

    def terminate(number: int, _: object) -> None:
        signal.signal(number, signal.SIG_DFL)  # a second one does not wait
        sys.exit(128 + number)

    def hang_up(number: int, _: object) -> None:
        signal.signal(number, signal.SIG_IGN)  # the shell and the system may each send one
        signal.raise_signal(signal.SIGTERM)  # for which the web server has a handler of its own

    handlers = {signal.SIGTERM: terminate}
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # nohup
        handlers[signal.SIGHUP] = hang_up
    before = {number: signal.signal(number, handler) for number, handler in handlers.items()}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


@contextmanager
def _woken_for_signals() -> Iterator[None]:
    """Interrupts this thread's wait soon after a Ctrl-C or a kill, so that none lies unheeded.

    Python runs a handler only once the main thread is awake. A signal that comes just before a
    read begins, or that goes to another thread, would otherwise wait for the read to end.
    """
    if sys.platform == "win32":
        yield
        return
    main_thread, (arrived, noted) = get_ident(), os.pipe()

    def wake() -> None:
        while numbers := os.read(arrived, 64):
            if {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}.intersection(numbers):
                time.sleep(_WAKE_AFTER)
                signal.pthread_kill(main_thread, signal.SIGURG)
        os.close(arrived)

    signal.signal(signal.SIGURG, lambda *_: None)  # nothing else uses it
    os.set_blocking(noted, False)
    before = signal.set_wakeup_fd(noted)  # Python writes each signal's number there
    Thread(target=wake, daemon=True).start()
    try:
        yield
    finally:
        signal.set_wakeup_fd(before)
        os.close(noted)
