"""Compiling every kernel before it is wanted: for the site, or while the game is idle."""

from collections.abc import Callable
from concurrent.futures import as_completed
from importlib import import_module
from itertools import groupby
from pathlib import Path
from typing import Any

from upcard.jit.compiled import KERNELS, Kernel
from upcard.jit.compiling import WASM, code_of, require_numba
from upcard.jit.native import wait_until_compiled

_PACKAGE = Path(__file__).parents[1]


def kernels_in(*rooms: str) -> list[Kernel[..., Any]]:
    """Finds the kernels in these rooms' source, and imports them."""
    modules = [
        ".".join(path.relative_to(_PACKAGE.parent).with_suffix("").parts)
        for room in rooms
        for path in sorted((_PACKAGE / room).rglob("*.py"))
        if "\n@compiled(" in path.read_text("utf-8")
    ]
    for module in modules:
        import_module(module)
    return [kernel for module in modules for kernel in KERNELS if kernel.module == module]


def compile_in_turn(*rooms: str) -> None:
    """Compiles the kernels of these rooms that have no kept code, on one core."""
    for _, kernels in groupby(kernels_in(*rooms), key=lambda kernel: kernel.module):
        wait_until_compiled(list(kernels))


def as_webassembly(
    kernels: list[Kernel[..., Any]], progress: Callable[[int, int], None]
) -> dict[str, bytes]:
    """Each kernel's module, by the kernel's name."""
    require_numba()
    from llvmlite import __version__

    modules = code_of([kernel.name for kernel in kernels], WASM, f"{WASM} {__version__}")
    progress(0, len(modules))
    for done, _ in enumerate(as_completed(modules.values()), 1):
        progress(done, len(modules))
    return {name: module.result() for name, module in modules.items()}
