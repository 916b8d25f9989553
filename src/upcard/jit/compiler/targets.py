"""Optimising a kernel's IR for this processor or for WebAssembly, and emitting its code."""

import re
from typing import Any

import llvmlite.binding as llvm

from upcard.jit.compiled import Kernel
from upcard.jit.compiler.entry import READ_ARRAY
from upcard.jit.compiler.frontend import module_of
from upcard.jit.compiler.runtime import runtime_for
from upcard.jit.compiler.wasm import loadable
from upcard.jit.compiling import WASM
from upcard.jit.native import ENTRY, host_machine, processor

_WASM_FEATURES = "+simd128,+bulk-memory,+sign-ext,+nontrapping-fptoint,+mutable-globals"


def code_for(kernel: Kernel[..., Any], target: str) -> bytes:
    module = module_of(kernel)
    if target == WASM:
        llvm.initialize_all_targets()
        llvm.initialize_all_asmprinters()
        wasm = llvm.Target.from_triple("wasm32-unknown-emscripten")
        machine = wasm.create_target_machine("mvp", _WASM_FEATURES, opt=3, reloc="pic")
        exported = rf"(define i32 @{ENTRY}\(.*\)) {{", rf'\1 "wasm-export-name"="{ENTRY}" {{'
        module = llvm.parse_assembly(re.sub(*exported, str(module)))
        return loadable(_emit(module, machine, _WASM_FEATURES))
    return _emit(module, host_machine(), processor()[1])


def _emit(module: Any, machine: Any, features: str) -> bytes:
    runtime = llvm.parse_assembly(runtime_for(machine.triple, features))
    for each in (module, runtime):
        each.triple, each.data_layout = machine.triple, str(machine.target_data)
    module.link_in(runtime)
    for function in module.functions:
        if not function.is_declaration and function.name != ENTRY:
            function.linkage = "internal"
            inlining = "noinline" if function.name == READ_ARRAY else "alwaysinline"
            function.add_function_attribute(inlining)
    for variable in module.global_variables:
        if not variable.is_declaration:
            variable.linkage = "internal"
    options = llvm.create_pipeline_tuning_options(speed_level=3)
    options.loop_vectorization, options.slp_vectorization = True, False  # as Numba has them
    passes = llvm.create_pass_builder(machine, options)
    passes.getModulePassManager().run(module, passes)
    _check_stands_alone(module)
    code: bytes = machine.emit_object(module)
    return code


def _check_stands_alone(module: Any) -> None:
    """Refuses code that calls into Numba, since loading it would crash the process."""
    needed = [each.name for each in module.functions if each.is_declaration]
    if missing := [name for name in needed if name.startswith(("numba", "NRT_"))]:
        raise TypeError(f"A kernel cannot use what needs Numba as it runs: {', '.join(missing)}")
