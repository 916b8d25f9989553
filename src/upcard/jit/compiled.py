"""Compiling with Numba, through a cache that may be stale, damaged or read-only.

It is Numba's public cache. Its private loader starts `upcard edge` 0.08 s sooner (0.46 s against
0.54 s, for a table not yet solved), which is not worth a pin on one version of Numba.
"""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from threading import RLock
from typing import Any, ParamSpec, TypeVar, cast

from numba import njit
from numba.core.event import Listener, install_listener

from upcard.jit.cache import CacheFiles
from upcard.jit.interrupt import ctrl_c_between_passes
from upcard.system.code_version import code_version

Args = ParamSpec("Args")
Result = TypeVar("Result")

_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
_ONE_AT_A_TIME = RLock()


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
        module = function.__module__.removeprefix("upcard.")
        function.__qualname__ += "_" + code_version(module)[:12]
        try:
            dispatcher = njit(cache=True, **_OPTIONS)(function)
            files = CacheFiles(dispatcher.stats.cache_path, function)
        except RuntimeError:  # no folder can be written
            dispatcher, files = njit(**_OPTIONS)(function), None
        dispatcher.compile = partial(_compile, dispatcher.compile, files, what)
        return cast(Callable[Args, Result], dispatcher)

    return decorate


def _compile(
    load_or_compile: Callable[[Any], Any], files: CacheFiles | None, what: str, signature: Any
) -> Any:
    notice = _Notice(what)
    with _ONE_AT_A_TIME, ctrl_c_between_passes(), install_listener("numba:compile", notice):
        if files:
            files.discard_if_damaged()
        with suppress(OSError):  # the disk is full, but the code is compiled
            load_or_compile(signature)
        if files and notice.has_compiled:
            files.seal()
        return load_or_compile(signature)


class _Notice(Listener):  # type: ignore[misc]
    def __init__(self, what: str) -> None:
        self.what, self.has_compiled = what, False

    def on_start(self, _: object) -> None:
        self.has_compiled = True
        _announce(self.what)

    def on_end(self, _: object) -> None:
        pass


@cache  # several compiled functions can go by one name
def _announce(what: str) -> None:
    notice = f"Compiling {what} for this computer. It takes a few seconds, the first time only."
    print(notice, file=sys.stderr, flush=True)
