"""A kernel as unoptimised IR, with an entry that Python can call. It suits any processor."""

from collections import defaultdict
from typing import Any

import llvmlite.binding as llvm
from numba import njit
from numba.core.codegen import JITCodeLibrary, JITCPUCodegen
from numba.core.runtime import rtsys
from numba.extending import register_jitable

from upcard.jit.compiled import INNER_FUNCTIONS, Kernel
from upcard.jit.compiler import addresses  # noqa: F401 - it adds to the intrinsics
from upcard.jit.compiler.entry import entry_module, numba_type
from upcard.jit.compiler.intrinsics import INTRINSICS

_OPTIONS = {"error_model": "numpy", "no_cpython_wrapper": True, "no_cfunc_wrapper": True}

# Numba makes a *library* for each function. These hold its IR, and the libraries that it calls.
_modules: dict[Any, list[Any]] = defaultdict(list)
_callees: dict[Any, list[Any]] = defaultdict(list)


def module_of(kernel: Kernel[..., Any]) -> Any:
    _keep_only_ir()
    outer = njit(**_OPTIONS)(kernel.function)
    _introduce_plain_functions(outer.typingctx)
    arguments = tuple(map(numba_type, kernel.signature.arguments.members))
    outer.compile(arguments)
    compiled = outer.overloads[arguments]
    whole = llvm.parse_assembly(str(entry_module(kernel.signature, compiled)))
    for library in _libraries_from(compiled.library):
        for module in _modules[library]:
            whole.link_in(llvm.parse_assembly(str(module)))
    return whole


def _libraries_from(first: Any) -> list[Any]:
    """This library and all that it calls. We have a runtime of our own in place of Numba's."""
    libraries = [first]
    for library in libraries:  # which grows as more are found
        for callee in _callees[library]:
            if callee not in libraries and callee is not rtsys.library:
                libraries.append(callee)
    return libraries


def _keep_only_ir() -> None:
    """Stops Numba from linking, optimising and loading each function, which we do once for all."""
    JITCodeLibrary.add_ir_module = lambda library, module: _modules[library].append(module)
    JITCodeLibrary.add_linking_library = lambda library, callee: _callees[library].append(callee)
    JITCodeLibrary.finalize = lambda library: None
    JITCodeLibrary.get_pointer_to_function = lambda library, name: 0
    JITCPUCodegen.set_env = lambda codegen, name, environment: None


def _introduce_plain_functions(typing_context: Any) -> None:
    """Tells Numba what to compile when a kernel calls one of our plain Python functions."""
    typing_context.refresh()
    for function, intrinsic in INTRINSICS.items():
        vars(function)["_numba_type_"] = typing_context.resolve_value_type(intrinsic)
    while INNER_FUNCTIONS:
        function, allocates = INNER_FUNCTIONS.popitem()
        register_jitable(_nrt=allocates, **_OPTIONS)(function)
