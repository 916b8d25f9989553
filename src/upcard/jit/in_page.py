"""Running a kernel as WebAssembly, in the memory of the Python that runs in a page."""

from collections.abc import Callable
from typing import Any

from wasm_kernels import instantiate  # type: ignore[import-not-found]  # see the site's start.js

# Each is called before every call of a kernel, and may raise an exception to give the work up.
before_each_call: list[Callable[[], None]] = []


def load(name: str) -> Callable[[object], int]:
    entry: Any = instantiate(name)

    def run(arguments: object) -> int:
        for check in before_each_call:
            check()
        status: int = entry(id(arguments))  # its address
        return status

    return run
