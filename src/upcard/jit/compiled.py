"""The decorators that mark a kernel and the functions that it calls. They need no Numba."""

from collections.abc import Callable
from functools import cached_property, update_wrapper
from typing import Any, Generic, ParamSpec, TypeVar, cast

import numpy as np

from upcard.jit.signature import Signature
from upcard.system import IN_BROWSER

Args = ParamSpec("Args")
Result = TypeVar("Result")

# All that have been imported so far. Each inner function is listed with whether it makes arrays.
KERNELS: list["Kernel[..., Any]"] = []
INNER_FUNCTIONS: dict[Callable[..., Any], bool] = {}


class Kernel(Generic[Args, Result]):
    """A function that runs as machine code, with the GIL released."""

    def __init__(self, function: Callable[Args, Result], what: str) -> None:
        update_wrapper(self, function)
        self.function, self.what = function, what
        self.module = function.__module__
        self.name = f"{self.module}.{function.__name__}"
        KERNELS.append(self)

    @cached_property
    def signature(self) -> Signature:
        return Signature(self.function)

    @cached_property
    def entry(self) -> Callable[[object], int]:
        """The loaded code, which takes the arguments and a place for the result."""
        if IN_BROWSER:
            from upcard.jit import in_page

            return in_page.load(self.name)
        from upcard.jit import native

        return native.load(self, KERNELS)

    def __call__(self, *args: Args.args, **kwargs: Args.kwargs) -> Result:
        if kwargs:
            raise TypeError(f"{self.name} takes its arguments by position.")
        returns = self.signature.returns
        result = np.empty(1, returns)
        if status := self.entry((args, result)):
            raise self.signature.error_for(status)
        return cast(Result, result.item() if returns else None)


def compiled(what: str) -> Callable[[Callable[Args, Result]], Kernel[Args, Result]]:
    """Makes a module's function a kernel, which is compiled on its first call and kept on disk.

    It takes only what its annotations say: see `Signature`. `what` names it in the notice that it
    is being compiled: "the solver".
    """
    return lambda function: Kernel(function, what)


def inner(function: Callable[Args, Result]) -> Callable[Args, Result]:
    """Marks a function to be compiled into the kernels that call it.

    It counts no references, which is much faster, so it can neither make nor return an array.
    """
    INNER_FUNCTIONS[function] = False
    return function


def allocating(function: Callable[Args, Result]) -> Callable[Args, Result]:
    """Marks an inner function that makes arrays."""
    INNER_FUNCTIONS[function] = True
    return function


def by_address(fields: Result) -> Result:
    """The same NamedTuple, for a kernel to pass around. A large one compiles much faster so.

    Its fields, and those of the NamedTuples in it, can then be read by name only. Use it on a
    function's arguments, or a tuple of them, since it keeps no array alive.
    """
    return fields
