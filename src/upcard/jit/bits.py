"""Operations on words and bytes that any processor has, but for which Numba has no name."""

from typing import Any

from llvmlite.ir import FunctionType, IntType, VectorType, VoidType
from numba import types
from numba.core.cgutils import get_or_insert_function
from numba.extending import intrinsic

BYTES = 16  # that `dot_bytes` multiplies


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


@intrinsic  # type: ignore[untyped-decorator]
def highest_one(typing: Any, word: Any) -> Any:
    """Its place, in a word that is not zero."""
    never_zero, last = IntType(1)(1), IntType(64)(63)
    return types.uint64(types.uint64), lambda _, builder, __, words: builder.sub(
        last, builder.ctlz(*words, never_zero)
    )


@intrinsic  # type: ignore[untyped-decorator]
def dot_bytes(typing: Any, left: Any, left_at: Any, right: Any, right_at: Any) -> Any:
    """The dot product of `BYTES` unsigned bytes of each contiguous array, from those places on."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        narrow, wide = VectorType(IntType(8), BYTES), VectorType(IntType(32), BYTES)
        left = _load(context, builder, signature.args[0], args[0], args[1], narrow)
        right = _load(context, builder, signature.args[2], args[2], args[3], narrow)
        products = builder.mul(builder.zext(left, wide), builder.zext(right, wide))
        name = f"llvm.vector.reduce.add.v{BYTES}i32"
        add = get_or_insert_function(builder.module, FunctionType(IntType(32), [wide]), name)
        return builder.zext(builder.call(add, [products]), IntType(64))

    return types.int64(left, types.uint64, right, types.uint64), build


@intrinsic  # type: ignore[untyped-decorator]
def seldom(typing: Any, condition: Any) -> Any:
    """The condition, with a hint that the code it guards may have what registers are left over."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        with builder.if_then(args[0], likely=False):
            builder.asm(FunctionType(VoidType(), []), "", "", [], side_effect=True)
        return args[0]

    return types.boolean(types.boolean), build


def _load(context: Any, builder: Any, kind: Any, array: Any, at: Any, vector: Any) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    return builder.load(builder.bitcast(builder.gep(data, [at]), vector.as_pointer()), align=1)
