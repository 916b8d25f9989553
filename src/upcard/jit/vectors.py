"""Several floats that a kernel treats as one, in the processor's vector registers.

Numba vectorises simple loops by itself, but keeps their running sums in memory. Vectors add,
subtract and multiply, with each other or with a float on the right. These definitions say what
each function does. In a kernel, the compiler puts instructions there.
"""

from typing import Any

import numpy as np

WIDTH = 16  # of a row, which `load` and `spread` give


def load(rows: Any, row: Any) -> Any:
    """A row of a contiguous array of floats that is `WIDTH` wide."""
    return load_like(zeros(WIDTH), rows, row)


def load_like(like: Any, floats: Any, row: Any) -> Any:
    """A row as wide as that vector, from contiguous floats."""
    return run_at(like, floats, row * len(like))


def run_at(like: Any, floats: Any, place: Any) -> Any:
    """As many floats as that vector holds, from any place."""
    return floats.ravel()[place:][: len(like)].copy()


def store(rows: Any, row: Any, vector: Any) -> None:
    """Writes a row as wide as the vector, in contiguous floats."""
    rows.ravel()[row * len(vector) :][: len(vector)] = vector


def zeros(width: int) -> Any:
    """A vector of a constant width."""
    return np.zeros(width)


def spread(number: Any) -> Any:
    """A row with that number in every lane."""
    return np.full(WIDTH, number, np.float64)


def first_of(vector: Any) -> Any:
    """The float in a vector's first lane."""
    return vector[0]
