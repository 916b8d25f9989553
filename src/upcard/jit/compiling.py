"""Having kernels compiled in child processes, side by side.

So Numba's start-up time and memory stay out of this process, and Ctrl-C stops it cleanly.
"""

import os
import pickle
import subprocess
import sys
from concurrent.futures import Future
from functools import cache
from importlib.util import find_spec
from threading import Thread

from upcard.engine import UpcardError
from upcard.jit.cache import KeptCode

NATIVE, WASM = "native", "wasm"  # the targets

_NO_NUMBA = (
    "This needs the solver or the simulator, and they need Numba, which is not installed. "
    "The games run without it. On an Intel Mac, install Upcard with a Python that has "
    "Numba from conda-forge. Elsewhere, run: pip install numba"
)


class NoNumba(UpcardError):
    """This installation cannot compile or run a kernel."""

    def __init__(self, message: str = _NO_NUMBA) -> None:
        super().__init__(message)


def require_numba() -> None:
    if not (find_spec("numba") and find_spec("llvmlite")):
        raise NoNumba


def code_of(kernels: list[str], target: str, machine: str) -> dict[str, Future[bytes]]:
    """Reads each kernel's kept code, and starts to compile those that have none.

    `machine` names all that the code depends on, apart from its source.
    """
    futures: dict[str, Future[bytes]] = {kernel: Future() for kernel in kernels}
    missing: dict[str, list[KeptCode]] = {}  # by module, as its kernels share much of the work
    for kernel in kernels:
        kept = KeptCode(kernel, machine)
        if code := kept.read():
            futures[kernel].set_result(code)
        else:
            missing.setdefault(kept.module, []).append(kept)
    for group in missing.values():
        # Not an executor's thread, which the program would wait for as it exits.
        Thread(target=_compile_and_keep, args=(group, target, futures), daemon=True).start()
    return futures


def _compile_and_keep(
    group: list[KeptCode], target: str, futures: dict[str, Future[bytes]]
) -> None:
    try:
        codes = _run_compiler([kept.kernel for kept in group], target)
    except Exception as error:
        for kept in group:
            futures[kept.kernel].set_exception(error)
    else:
        for kept, code in zip(group, codes, strict=True):
            kept.write(code)
            futures[kept.kernel].set_result(code)


def _run_compiler(kernels: list[str], target: str) -> list[bytes]:
    # The user's own settings for Numba must not change the code that is kept.
    environment = {name: value for name, value in os.environ.items() if "NUMBA_" not in name}
    environment["PYTHONPATH"] = os.pathsep.join(map(str, sys.path))
    child = subprocess.run(
        [sys.executable, "-P", "-m", "upcard.jit.compiler", target, *kernels],
        stdin=_lifeline(),
        capture_output=True,
        env=environment,
        start_new_session=True,  # a notebook outlives Ctrl-C, and will want the code
    )
    if child.returncode:
        said = child.stderr.decode(errors="replace")
        raise RuntimeError(f"Could not compile {', '.join(kernels)}.\n{said}")
    codes: list[bytes] = pickle.loads(child.stdout)
    return codes


@cache
def _lifeline() -> int:
    """A pipe to read from, which closes only when this process ends, however it does."""
    return os.pipe()[0]
