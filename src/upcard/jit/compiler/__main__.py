"""`python -m upcard.jit.compiler TARGET KERNEL...` writes their code to stdout, as a pickled list.

It stops early when its stdin closes, for then whoever wanted the code has gone.
"""

import gc
import os
import pickle
import sys
from pkgutil import resolve_name
from threading import Thread


def main(target: str, *kernels: str) -> None:
    gc.disable()  # this process is short-lived, so collecting would only take time
    # On Windows, importing NumPy hangs while a thread waits on stdin itself (numpy/numpy#24290).
    Thread(target=_exit_at_end_of, args=[os.dup(0)], daemon=True).start()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    output, sys.stdout = sys.stdout.buffer, sys.stderr

    from upcard.jit.compiler.targets import code_for

    pickle.dump([code_for(resolve_name(kernel), target) for kernel in kernels], output)
    output.flush()
    os._exit(0)  # spares taking Numba apart


def _exit_at_end_of(pipe: int) -> None:
    os.read(pipe, 1)
    os._exit(1)


if __name__ == "__main__":
    main(*sys.argv[1:])
