"""Loading a kernel's machine code into this process, through llvmlite alone."""

import ctypes
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from functools import cache
from threading import Lock
from typing import Any, Protocol

from upcard.jit.compiling import NATIVE, code_of, require_numba

ENTRY = "run"  # the one function that a kernel's code exports

_Entry = ctypes.PYFUNCTYPE(ctypes.c_int32, ctypes.py_object)
_code: dict[str, Future[bytes]] = {}  # by kernel
_engines: list[object] = []  # each owns a kernel's code in memory
_lock = Lock()


class Named(Protocol):
    module: str
    name: str
    what: str


def load(kernel: Named, imported: Sequence[Named]) -> Callable[[object], int]:
    """Gives the kernel's entry. If it must be compiled, so are all that have been `imported`."""
    _begin([each for each in imported if each.module == kernel.module])
    if not _code[kernel.name].done():
        _begin(imported)
    code = _wait_for(kernel)

    import llvmlite.binding as llvm

    with _lock:
        engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), host_machine())
        engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        engine.finalize_object()
        _engines.append(engine)
        return _Entry(engine.get_function_address(ENTRY))


def wait_until_compiled(kernels: Sequence[Named]) -> None:
    _begin(kernels)
    for kernel in kernels:
        _wait_for(kernel)


def host_machine() -> Any:
    """LLVM's code generator for this processor, set up as Numba sets it up."""
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    name, features = processor()
    relocation = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(name, features, opt=3, reloc=relocation, jit=True)


@cache
def processor() -> tuple[str, str]:
    """This processor's name and features."""
    import llvmlite.binding as llvm

    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot tell on this system
        features = ""
    return llvm.get_host_cpu_name(), features


def _begin(kernels: Sequence[Named]) -> None:
    """Starts to get the code of each kernel that has none on its way, or whose compiler failed."""
    require_numba()
    from llvmlite import __version__

    with _lock:
        failed = [name for name, code in _code.items() if code.done() and code.exception()]
        wanted = [each.name for each in kernels if each.name not in _code or each.name in failed]
        _code.update(code_of(wanted, NATIVE, f"{sys.platform} {processor()} {__version__}"))


def _wait_for(kernel: Named) -> bytes:
    code = _code[kernel.name]
    if not code.done():
        _announce(kernel.what)
    while not code.done():
        wait([code], timeout=0.05)  # an endless wait can miss Ctrl-C
    return code.result()


@cache  # several kernels can go by one name
def _announce(what: str) -> None:
    notice = f"Compiling {what} for this computer. It takes a few seconds, the first time only."
    print(notice, file=sys.stderr, flush=True)
