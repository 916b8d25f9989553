"""From a kernel's Python to its code: Numba makes LLVM's IR, and llvmlite does the rest."""
