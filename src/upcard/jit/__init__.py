"""Compiling, caching and interrupting Numba code, and helpers for compiled loops."""
