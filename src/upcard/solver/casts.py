"""Casts for compiled code. To the type checker, all of them are plain integers."""

from collections.abc import Callable
from typing import cast

import numpy as np

# Numba checks a signed index for being negative, and compiles a function anew for each mix of
# argument types, counting each constant as a type of its own.
unsigned = cast(Callable[[int], int], np.uint64)
signed = cast(Callable[[int], int], np.int64)
