"""A kernel as unoptimised IR, with an entry that Python can call. It suits any processor."""

from typing import Any

import llvmlite.binding as llvm
from numba import njit, typeof

from upcard.jit.compiled import INNER_FUNCTIONS, Kernel
from upcard.jit.compiler.entry import entry_module, numba_type
from upcard.jit.compiler.intrinsics import INTRINSICS

_OPTIONS = {"error_model": "numpy", "no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def module_of(kernel: Kernel[..., Any]) -> Any:
    outer = njit(**_OPTIONS)(kernel.function)
    _introduce_plain_functions(outer.typingctx)
    arguments = tuple(map(numba_type, kernel.signature.arguments.members))
    outer.compile(arguments)
    module = llvm.parse_assembly(outer.inspect_llvm(arguments))
    entry = entry_module(kernel.signature, outer.overloads[arguments])
    module.link_in(llvm.parse_assembly(str(entry)))
    return module


def _introduce_plain_functions(typing_context: Any) -> None:
    """Gives each the attribute that tells Numba what to compile when a kernel calls it."""
    typing_context.refresh()
    for function, intrinsic in INTRINSICS.items():
        vars(function)["_numba_type_"] = typing_context.resolve_value_type(intrinsic)
    for function, allocates in INNER_FUNCTIONS.items():
        if "_numba_type_" not in vars(function):
            dispatcher = njit(_nrt=allocates, **_OPTIONS)(function)
            vars(function).update(_numba_type_=typeof(dispatcher), kept_alive=dispatcher)
