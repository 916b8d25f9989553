"""Having kernels compiled, side by side, each in a child process.

So Numba's start-up time and memory stay out of this process, and Ctrl-C stops it cleanly.
"""

import atexit
import os
import subprocess
import sys
from concurrent.futures import Future
from contextlib import suppress
from importlib.util import find_spec
from queue import Empty, SimpleQueue
from threading import Lock, Thread

from upcard.engine import UpcardError
from upcard.jit import cores
from upcard.jit.cache import KeptCode

NATIVE, WASM = "native", "wasm"  # the targets

_MOST_COMPILERS = 6  # each takes about 300 MB


class NoNumba(UpcardError):
    def __init__(self, message: str = "") -> None:
        super().__init__(
            message
            or "This needs the solver or the simulator, and they need Numba, which is not "
            "installed. The games run without it. On an Intel Mac, install Upcard with a Python "
            "that has Numba from conda-forge. Elsewhere, run: pip install numba"
        )


def require_numba() -> None:
    if not (find_spec("numba") and find_spec("llvmlite")):
        raise NoNumba


class Compilers:
    """Works through a queue of kernels, with a child on each core, and keeps their code."""

    def __init__(self) -> None:
        self._queue: SimpleQueue[tuple[str, str, KeptCode, Future[bytes]]] = SimpleQueue()
        self._children: set[subprocess.Popen[bytes]] = set()
        self._threads = 0
        self._lock = Lock()
        self._is_closed = False
        atexit.register(self._close)

    def submit(self, kernel: str, target: str, kept: KeptCode) -> Future[bytes]:
        code: Future[bytes] = Future()
        with self._lock:
            self._queue.put((kernel, target, kept, code))
            if self._threads < min(cores(), _MOST_COMPILERS):
                self._threads += 1
                # Not an executor's threads, which the program would wait for as it exits.
                Thread(target=self._work, name="compiler", daemon=True).start()
        return code

    def _work(self) -> None:
        while True:
            with self._lock:
                try:
                    kernel, target, kept, code = self._queue.get_nowait()
                except Empty:
                    self._threads -= 1
                    return
            try:
                if not (made := kept.read()):
                    made = self._compile(kernel, target)
                    kept.write(made)
                code.set_result(made)
            except Exception as error:
                code.set_exception(error)

    def _compile(self, kernel: str, target: str) -> bytes:
        # Numba leaves the optimising to us, for either target.
        settings = {"NUMBA_OPT": "0", "PYTHONPATH": os.pathsep.join(sys.path)}
        with self._lock:
            if self._is_closed:
                raise RuntimeError("The program is ending.")
            child = subprocess.Popen(
                [sys.executable, "-P", "-m", "upcard.jit.compiler", kernel, target],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=os.environ | settings,
                start_new_session=True,  # Ctrl-C in a notebook must not spoil the others' work
            )
            self._children.add(child)
        code, said = child.communicate()
        with self._lock:
            self._children.remove(child)
        if child.returncode:
            raise RuntimeError(f"Could not compile {kernel}.\n{said.decode(errors='replace')}")
        return code

    def _close(self) -> None:
        with self._lock:
            self._is_closed = True
            for child in self._children:
                with suppress(OSError):
                    child.kill()


COMPILERS = Compilers()
