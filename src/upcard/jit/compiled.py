"""Compiling with Numba, through a cache that may be stale, damaged or read-only."""

import hashlib
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, ParamSpec, TypeVar, cast

from numba import njit
from numba.core.caching import FunctionCache, NullCache
from numba.core.runtime import rtsys

from upcard.jit.interrupt import ctrl_c_between_passes

Args = ParamSpec("Args")
Result = TypeVar("Result")

_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
_SOURCE_ROOT = Path(__file__).parents[2]


def inner(function: Callable[Args, Result]) -> Callable[Args, Result]:
    """Compiles a function into the compiled functions that call it.

    It counts no references, which is much faster, so it can neither make nor return an array.
    """
    options = _OPTIONS | {"no_cpython_wrapper": True, "_nrt": False, "forceinline": True}
    dispatcher: Callable[Args, Result] = njit(**options)(function)
    return dispatcher


def compiled(what: str) -> Callable[[Callable[Args, Result]], Callable[Args, Result]]:
    """Compiles a function that Python calls, on its first call, and keeps it on disk.

    `what` names it in the notice: "the solver".
    """

    def decorate(function: Callable[Args, Result]) -> Callable[Args, Result]:
        # Numba watches only the function's own file, but names its cache after the function.
        function.__qualname__ += "_" + _digest(function.__module__)
        dispatcher = njit(**_OPTIONS)(function)
        dispatcher._cache = _Cache(function, what)
        dispatcher.compile = ctrl_c_between_passes()(dispatcher.compile)
        return cast(Callable[Args, Result], dispatcher)

    return decorate


class _Cache(NullCache):  # type: ignore[misc]
    """Numba's own, but whatever is wrong with it costs only a compilation."""

    def __init__(self, function: Callable[..., object], what: str) -> None:
        self.what, self.on_disk = what, NullCache()
        with suppress(RuntimeError):  # no folder can be written
            self.on_disk = FunctionCache(function)

    def load_overload(self, signature: Any, context: Any) -> Any:
        found = None
        with suppress(Exception):
            # Numba's `load_overload` would first import all that it can compile, in 0.2 s.
            rtsys.initialize(context)
            found = self.on_disk._load_overload(signature, context)
        if not found:
            _announce(self.what)
        return found

    def save_overload(self, signature: Any, result: Any) -> None:
        with suppress(OSError):
            try:
                self.on_disk.save_overload(signature, result)
            except Exception:  # its index cannot be read
                self.on_disk.flush()
                self.on_disk.save_overload(signature, result)


@cache  # several compiled functions can go by one name
def _announce(what: str) -> None:
    notice = f"Compiling {what} for this computer. It takes a few seconds, the first time only."
    print(notice, file=sys.stderr, flush=True)


def _digest(module: str) -> str:
    """Of the module's source, and of every module of ours that it imports, however indirectly."""
    digest, modules = hashlib.sha256(), [module]
    for name in modules:
        path = _SOURCE_ROOT.joinpath(*name.split(".")).with_suffix(".py")
        if path.is_file():
            source = path.read_text(encoding="utf-8")
            digest.update(source.encode())
            imported = re.findall(r"^from (upcard\S*) import", source, re.MULTILINE)
            modules += [name for name in imported if name not in modules]
    return digest.hexdigest()[:12]
