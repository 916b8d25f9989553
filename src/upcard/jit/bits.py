"""Operations on words and bytes that processors have, but for which Numba has no name.

These definitions say what each one does. In a kernel, the compiler puts an instruction there.
"""

from typing import Any

import numpy as np

BYTES = 16  # that `dot_bytes` and `add_looked_up` take at a time


def high_half(a: Any, b: Any) -> Any:
    """The upper 64 bits of the product of two unsigned words."""
    return np.uint64(int(a) * int(b) >> 64)


def ones_in(word: Any) -> Any:
    """How many of a word's bits are set."""
    return int(word).bit_count()


def lowest_one(word: Any) -> Any:
    """The place of the lowest set bit, in a word that is not zero."""
    return highest_one(int(word) & -int(word))


def highest_one(word: Any) -> Any:
    """The place of the highest set bit, in a word that is not zero."""
    return np.uint64(int(word).bit_length() - 1)


def dot_bytes(left: Any, left_at: Any, right: Any, right_at: Any) -> Any:
    """The dot product of `BYTES` unsigned bytes of each contiguous array, from those places on."""
    return left.ravel()[left_at:][:BYTES].astype(np.int64) @ right.ravel()[right_at:][:BYTES]


def add_looked_up(sums: Any, table: Any, first: Any, keys: Any, at: Any) -> None:
    """Does `sums[n] += table[keys[n]]` for `BYTES` places from `at` on.

    Only the `BYTES` keys from `first` on add anything. The arrays are int32, int8 and uint8.
    """
    for place in range(at, at + BYTES):
        if first <= keys[place] < first + BYTES:
            sums[place] += table[keys[place]]


def seldom(condition: Any) -> Any:
    """The condition, with a hint that the code it guards may have what registers are left over."""
    return condition
