"""Compiling every kernel before it is wanted: for the site, or while the game is idle."""

from collections.abc import Callable
from concurrent.futures import as_completed
from importlib import import_module
from pathlib import Path
from typing import Any

from upcard.jit.cache import KeptCode
from upcard.jit.compiled import KERNELS, Kernel
from upcard.jit.compiling import COMPILERS, WASM, require_numba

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


def as_webassembly(
    kernels: list[Kernel[..., Any]], progress: Callable[[int, int], None]
) -> dict[str, bytes]:
    """Each kernel's module, by the kernel's name."""
    require_numba()
    from llvmlite import __version__

    modules = {
        each.name: COMPILERS.submit(each.name, WASM, KeptCode(each.name, f"{WASM} {__version__}"))
        for each in kernels
    }
    progress(0, len(modules))
    for done, _ in enumerate(as_completed(modules.values()), 1):
        progress(done, len(modules))
    return {name: module.result() for name, module in modules.items()}
