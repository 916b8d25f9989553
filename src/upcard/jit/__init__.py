"""Running a kernel: compiled by Numba here, and as WebAssembly in a page.

Only `compiler` imports Numba, and it runs in a process of its own.
"""
