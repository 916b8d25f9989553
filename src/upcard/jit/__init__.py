"""Running a kernel: compiled by Numba here, and as WebAssembly in a page.

Only `compiler` imports Numba, and it runs in a process of its own.
"""

import os
import sys

IN_PAGE = sys.platform == "emscripten"


def cores() -> int:
    """How many cores this process may use."""
    if IN_PAGE:
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
