# mypy: disable-error-code="misc, untyped-decorator"
"""Several floats that compiled code treats as one, in the processor's vector registers.

Numba vectorises simple loops by itself, but keeps their running sums in memory.
Vectors add, subtract and multiply, with each other or with a float on the right.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

WIDTH = 16  # of a row, which `load` and `store` move

_INDEX = ir.IntType(32)


class VectorType(types.Type):
    def __init__(self, width: int) -> None:
        super().__init__(f"Vector{width}")
        self.llvm = ir.VectorType(ir.DoubleType(), width)


@register_model(VectorType)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, kind.llvm)


_ROW = VectorType(WIDTH)


def _address(context: Any, builder: Any, array: Any, args: Any, kind: Any, step: int) -> Any:
    data = context.make_array(array)(context, builder, args[0]).data
    first = builder.gep(data, [builder.mul(args[1], args[1].type(step))])
    return builder.bitcast(first, kind.llvm.as_pointer())


def _loader(floats: Any, kind: VectorType, step: int) -> Any:
    return lambda context, builder, _, args: builder.load(
        _address(context, builder, floats, args, kind, step), align=8
    )


@intrinsic
def load(typing: Any, rows: Any, row: Any) -> Any:
    """A row of a contiguous array of floats that is `WIDTH` wide."""
    return _ROW(rows, types.intp), _loader(rows, _ROW, WIDTH)


@intrinsic
def load_like(typing: Any, like: Any, floats: Any, row: Any) -> Any:
    """A row as wide as that vector, from contiguous floats."""
    read = _loader(floats, like, like.llvm.count)
    return like(like, floats, types.intp), lambda c, b, s, args: read(c, b, s, args[1:])


@intrinsic
def run_at(typing: Any, like: Any, floats: Any, place: Any) -> Any:
    """As many floats as that vector holds, from any place."""
    read = _loader(floats, like, 1)
    return like(like, floats, types.intp), lambda c, b, s, args: read(c, b, s, args[1:])


@intrinsic
def store(typing: Any, rows: Any, row: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, rows, args, vector, vector.llvm.count), 8)

    return types.void(rows, types.intp, vector), emit


@intrinsic(prefer_literal=True)
def zeros(typing: Any, width: Any) -> Any:
    """A vector of a constant width."""
    kind = VectorType(width.literal_value)
    return kind(width), lambda *_: kind.llvm(None)


def _spread(builder: Any, kind: VectorType, number: Any) -> Any:
    first = builder.insert_element(kind.llvm(ir.Undefined), number, _INDEX(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_INDEX, kind.llvm.count)(None))


@intrinsic
def spread(typing: Any, number: Any) -> Any:
    """A row with that number in every lane."""
    return _ROW(types.float64), lambda _, builder, __, args: _spread(builder, _ROW, args[0])


@intrinsic
def first_of(typing: Any, vector: Any) -> Any:
    return types.float64(vector), lambda _, builder, __, args: builder.extract_element(
        args[0], _INDEX(0)
    )


def _define(function: Any, instruction: str) -> None:
    @type_callable(function)
    def typer(context: Any) -> Any:
        return lambda left, right: (
            left if isinstance(left, VectorType) and right in (left, types.float64) else None
        )

    @lower_builtin(function, VectorType, VectorType)
    @lower_builtin(function, VectorType, types.float64)
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        kind, other = signature.args
        right = args[1] if other == kind else _spread(builder, kind, args[1])
        return getattr(builder, instruction)(args[0], right, flags=["contract"])


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
