"""`python -m upcard.jit.compiler TARGET KERNEL...` writes their code to stdout, as a pickled list.

It stops early when its stdin closes, for then whoever wanted the code has gone.
"""

import ctypes
import gc
import os
import pickle
import sys
from pkgutil import resolve_name
from threading import Thread

_NOWHERE = ctypes.c_void_p()  # takes what Numba writes into the code that it thinks it has loaded


def main(target: str, *kernels: str) -> None:
    gc.disable()  # this process is short-lived, so collecting would only take time
    # On Windows, importing NumPy hangs while a thread waits on stdin itself (numpy/numpy#24290).
    Thread(target=_exit_at_end_of, args=[os.dup(0)], daemon=True).start()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    output, sys.stdout = sys.stdout.buffer, sys.stderr
    _skip_numbas_machine_code()

    from upcard.jit.compiler.targets import code_for

    pickle.dump([code_for(resolve_name(kernel), target) for kernel in kernels], output)
    output.flush()
    os._exit(0)  # spares taking Numba apart


def _skip_numbas_machine_code() -> None:
    """Numba would make and load code for every function, though only its IR is wanted."""
    from llvmlite.binding import ExecutionEngine

    ExecutionEngine.finalize_object = lambda engine: None
    ExecutionEngine.get_function_address = lambda engine, name: ctypes.addressof(_NOWHERE)
    ExecutionEngine.get_global_value_address = lambda engine, name: ctypes.addressof(_NOWHERE)


def _exit_at_end_of(pipe: int) -> None:
    os.read(pipe, 1)
    os._exit(1)


if __name__ == "__main__":
    main(*sys.argv[1:])
