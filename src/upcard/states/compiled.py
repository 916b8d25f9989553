"""Compiling with Numba, through a cache that may be stale, damaged or read-only."""

import hashlib
import re
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from numba import njit
from numba.core import event

from upcard.states.notice import announce

Args = ParamSpec("Args")
Result = TypeVar("Result")

_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
_SOURCE_ROOT = Path(__file__).parents[2]
_names: dict[object, str] = {}


def inner(function: Callable[Args, Result]) -> Callable[Args, Result]:
    """Compiles a function that only other compiled functions call.

    It counts no references, which is much faster, so it can neither make nor return an array.
    """
    options = _OPTIONS | {"no_cpython_wrapper": True, "_nrt": False}
    dispatcher: Callable[Args, Result] = njit(**options)(function)
    return dispatcher


def compiled(what: str) -> Callable[[Callable[Args, Result]], Callable[Args, Result]]:
    """Compiles a function that Python calls, on its first call, and keeps it on disk.

    `what` names it in the notice: "the solver".
    """

    def decorate(function: Callable[Args, Result]) -> Callable[Args, Result]:
        # Numba watches only the function's own file, but names its cache after the function.
        function.__qualname__ += "_" + _digest(function.__module__)
        try:
            dispatcher = njit(cache=True, **_OPTIONS)(function)
        except RuntimeError:  # no folder can be written
            dispatcher = njit(**_OPTIONS)(function)
        _names[dispatcher] = what

        @wraps(function)
        def call(*args: Args.args, **kwargs: Args.kwargs) -> Result:
            result: Result
            try:
                result = dispatcher(*args, **kwargs)
            except Exception as error:
                if dispatcher.signatures and not isinstance(error, OSError):
                    raise
                if not dispatcher.signatures:  # the cache could not be read: this empties it
                    with suppress(OSError):
                        dispatcher.recompile()
                result = dispatcher(*args, **kwargs)
            return result

        return call

    return decorate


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


class _Announcer(event.Listener):  # type: ignore[misc]
    """Numba sends this event only when its cache cannot serve."""

    def on_start(self, started: Any) -> None:
        if what := _names.get(started.data["dispatcher"]):
            announce(what)

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _Announcer())
