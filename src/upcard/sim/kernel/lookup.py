"""Looking up sixteen bytes at once, in a table of sixteen. Most processors do it in one step."""

from typing import Any

from llvmlite.ir import FunctionType, IntType, VectorType
from numba import types
from numba.core.cgutils import get_or_insert_function
from numba.extending import intrinsic

from upcard.jit.bits import BYTES

_BYTE = IntType(8)
_BYTES, _SUMS = VectorType(_BYTE, BYTES), VectorType(IntType(32), BYTES)


@intrinsic  # type: ignore[untyped-decorator]
def add_looked_up(typing: Any, sums: Any, table: Any, first: Any, keys: Any, at: Any) -> Any:
    """`sums[n] += table[keys[n]]`, for `BYTES` places from `at` on.

    Only the `BYTES` keys from `first` on add anything. The arrays are int32, int8 and uint8.
    """

    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        def address(array: int, place: Any, vector: Any) -> Any:
            data = context.make_array(signature.args[array])(context, builder, args[array]).data
            return builder.bitcast(builder.gep(data, [place]), vector.as_pointer())

        first, at = args[2], args[4]
        sums, table, keys = address(0, at, _SUMS), address(1, first, _BYTES), address(3, at, _BYTES)
        firsts = builder.insert_element(_BYTES(None), builder.trunc(first, _BYTE), _BYTE(0))
        firsts = builder.shuffle_vector(firsts, firsts, _SUMS(None))
        places = builder.sub(builder.load(keys, align=1), firsts)
        shuffle = shuffle_for(*context.codegen().magic_tuple())
        found = builder.sext(shuffle(builder, builder.load(table, align=1), places), _SUMS)
        builder.store(builder.add(builder.load(sums, align=1), found), sums, align=1)

    return types.void(sums, table, types.intp, keys, types.intp), build


def shuffle_for(triple: str, processor: str, features: str) -> Any:
    """Each of them gives 0 for a place that lies outside the table."""
    if triple.startswith(("aarch64", "arm64")):
        return _on_arm
    return _on_x86 if "+ssse3" in features.split(",") else _one_by_one


def _on_arm(builder: Any, table: Any, places: Any) -> Any:
    return _call(builder, "llvm.aarch64.neon.tbl1.v16i8", table, places)


def _on_x86(builder: Any, table: Any, places: Any) -> Any:
    return _if_inside(builder, places, _call(builder, "llvm.x86.ssse3.pshuf.b.128", table, places))


def _one_by_one(builder: Any, table: Any, places: Any) -> Any:
    found, inside = _BYTES(None), _if_inside(builder, places, places)
    for each in map(_BYTE, range(BYTES)):
        entry = builder.extract_element(table, builder.extract_element(inside, each))
        found = builder.insert_element(found, entry, each)
    return _if_inside(builder, places, found)


def _if_inside(builder: Any, places: Any, found: Any) -> Any:
    return builder.select(builder.icmp_unsigned("<", places, _BYTES(BYTES)), found, _BYTES(None))


def _call(builder: Any, name: str, *vectors: Any) -> Any:
    kind = FunctionType(_BYTES, [_BYTES] * len(vectors))
    return builder.call(get_or_insert_function(builder.module, kind, name), vectors)
