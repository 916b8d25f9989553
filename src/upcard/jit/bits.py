"""Operations on 64-bit words that any processor has, but for which Numba has no name."""

from typing import Any

from llvmlite.ir import IntType
from numba import types
from numba.extending import intrinsic


@intrinsic  # type: ignore[untyped-decorator]
def high_half(typing: Any, a: Any, b: Any) -> Any:
    """Of the 128-bit product."""

    def build(context: Any, builder: Any, signature: Any, words: Any) -> Any:
        wide = IntType(128)
        product = builder.mul(*(builder.zext(word, wide) for word in words))
        return builder.trunc(builder.lshr(product, wide(64)), IntType(64))

    return types.uint64(types.uint64, types.uint64), build


@intrinsic  # type: ignore[untyped-decorator]
def ones_in(typing: Any, word: Any) -> Any:
    return types.int64(types.uint64), lambda _, builder, __, words: builder.ctpop(*words)


@intrinsic  # type: ignore[untyped-decorator]
def lowest_one(typing: Any, word: Any) -> Any:
    """Its place, in a word that is not zero."""
    never_zero = IntType(1)(1)
    return types.uint64(types.uint64), lambda _, builder, __, words: builder.cttz(
        *words, never_zero
    )
