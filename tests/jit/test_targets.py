"""The code for processors other than this one."""

import ctypes

import llvmlite.binding as llvm
import numpy as np
import pytest

from upcard.jit import bits
from upcard.jit.compiler.runtime import runtime_for
from upcard.jit.native import host_machine


@pytest.mark.parametrize(
    ("triple", "features"),
    [
        ("x86_64-pc-windows-msvc", "+sse2,+ssse3"),
        ("x86_64-unknown-linux-gnu", "+sse2"),
        ("arm64-apple-darwin", ""),
    ],
)
def test_the_runtime_compiles_for(triple, features):
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(triple).create_target_machine(features=features)
    assert "add_looked_up" in machine.emit_assembly(
        llvm.parse_assembly(runtime_for(triple, features))
    )


def test_bytes_are_looked_up_on_a_processor_with_no_instruction_for_it():
    module = llvm.parse_assembly(runtime_for("riscv64-unknown-linux-gnu", ""))
    engine = llvm.create_mcjit_compiler(module, host_machine())
    engine.finalize_object()
    address, word = ctypes.c_void_p, ctypes.c_int64
    kind = ctypes.CFUNCTYPE(None, address, address, word, address, word)
    add_looked_up = kind(engine.get_function_address("add_looked_up"))
    keys, table = np.arange(8, 40, 2, np.uint8), np.arange(-128, 128).astype(np.int8)
    sums, expected = np.zeros((2, bits.BYTES), np.int32)
    add_looked_up(sums.ctypes.data, table.ctypes.data, 16, keys.ctypes.data, 0)
    bits.add_looked_up(expected, table, 16, keys, 0)
    assert sums.tolist() == expected.tolist()
