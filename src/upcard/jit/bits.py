"""Operations on words and bytes that processors have, but for which Numba has no name.

These definitions say what each one does. In a kernel, the compiler puts an instruction there.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

# Compiled code converts between the integer types freely, which mypy cannot follow.
Integer: TypeAlias = Any
Word: TypeAlias = Any  # 64 bits, unsigned
Bytes = NDArray[np.uint8]

BYTES = 16  # that `dot_bytes` and `add_looked_up` take at a time


def high_half(a: Word, b: Word) -> Word:
    """The upper 64 bits of the product of two unsigned words."""
    return np.uint64(int(a) * int(b) >> 64)


def ones_in(word: Word) -> int:
    """How many of a word's bits are set."""
    return int(word).bit_count()


def lowest_one(word: Word) -> Word:
    """The place of the lowest set bit, in a word that is not zero."""
    return highest_one(int(word) & -int(word))


def highest_one(word: Word) -> Word:
    """The place of the highest set bit, in a word that is not zero."""
    return np.uint64(int(word).bit_length() - 1)


def dot_bytes(left: Bytes, left_at: Integer, right: Bytes, right_at: Integer) -> Integer:
    """The dot product of `BYTES` unsigned bytes of each contiguous array, from those places on."""
    return left.ravel()[left_at:][:BYTES].astype(np.int64) @ right.ravel()[right_at:][:BYTES]


def add_looked_up(
    sums: NDArray[np.int32], table: NDArray[np.int8], first: int, keys: Bytes, at: int
) -> None:
    """Does `sums[n] += table[keys[n]]` for `BYTES` places from `at` on.

    Only the `BYTES` keys from `first` on add anything.
    """
    for place in range(at, at + BYTES):
        if first <= keys[place] < first + BYTES:
            sums[place] += table[keys[place]]


def seldom(condition: bool) -> bool:
    """The condition, with a hint that the code it guards may have what registers are left over."""
    return condition
