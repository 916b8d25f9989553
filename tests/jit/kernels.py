"""Small kernels that between them use all that `jit` offers."""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.jit import bits, vectors
from upcard.jit.compiled import by_address, compiled, inner

RECORD = np.dtype([("count", np.uint32), ("worth", np.float64)], align=True)
PRIMES = np.array([2, 3, 5, 7, 11, 13], np.int64)


class Given(NamedTuple):
    words: NDArray[np.uint64]
    bytes: tuple[NDArray[np.uint8], NDArray[np.int8]]
    rows: Annotated[NDArray[np.float64], "row", "lane"]
    records: Annotated[NDArray[np.void], RECORD, "place"]
    scale: float
    is_doubled: bool


@compiled("a test")
def everything(given: Given, first: int, sums: NDArray[np.int32], found: NDArray[np.uint64]) -> int:
    keys, table = given.bytes
    own = np.zeros(len(given.words), np.uint64)
    for at, word in enumerate(given.words):
        own[at] = bits.high_half(word, given.words[at - 1]) ^ np.uint64(bits.ones_in(word))
        own[at] ^= bits.lowest_one(word) << np.uint64(8) | bits.highest_one(word) << np.uint64(16)
    for at in range(len(found)):
        found[at] = own[at]
    for at in range(0, len(keys), bits.BYTES):
        bits.add_looked_up(sums, table, first, keys, at)
    if bits.seldom(given.is_doubled):
        _mix_rows(by_address(given))
    return bits.dot_bytes(keys, np.uint64(3), keys, np.uint64(40)) * PRIMES[first % len(PRIMES)]


@inner
def _mix_rows(given):
    row = vectors.load(given.rows, 1) * given.scale + vectors.spread(2.0)
    vectors.store(given.rows, 0, row - vectors.run_at(row, given.rows, 3))
    given.records[1]["worth"] = vectors.first_of(vectors.load_like(vectors.zeros(4), given.rows, 5))


def arguments(first=16):
    random = np.random.default_rng(0)
    keys, table = random.permutation(256).astype(np.uint8), random.integers(-128, 128, 256, np.int8)
    words = random.integers(1, 2**64, 50, np.uint64) << np.arange(50, dtype=np.uint64)
    rows = np.arange(3.0 * vectors.WIDTH).reshape(3, -1)
    given = Given(words, (keys, table), rows, np.zeros(2, RECORD), 0.5, True)
    return given, first, np.full(256, 70_000, np.int32), np.zeros(50, np.uint64)


def outcome(function, first):
    given, _, sums, found = each = arguments(first)
    result = function(*each)
    return [int(result), *(array.tolist() for array in (sums, found, given.rows, given.records))]
