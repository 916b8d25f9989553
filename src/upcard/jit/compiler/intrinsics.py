# mypy: disable-error-code="misc, untyped-decorator"
"""What Numba compiles the functions of `bits` and `vectors` into."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.cgutils import get_or_insert_function
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from upcard.jit import bits, vectors

INTRINSICS: dict[Callable[..., Any], Any] = {}

_LANE = ir.IntType(32)


def replaces(function: Callable[..., Any]) -> Callable[[Any], None]:
    """The decorated function takes a call's types, and gives its signature and an emitter."""

    def register(definition: Any) -> None:
        INTRINSICS[function] = intrinsic(prefer_literal=function is vectors.zeros)(definition)

    return register


def _data(context: Any, builder: Any, kind: Any, array: Any) -> Any:
    return context.make_array(kind)(context, builder, array).data


def _calling(name: str) -> Any:
    """Emits a call to a function of `runtime`, which gets each array as its address."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        arguments = [
            _data(context, builder, kind, value) if isinstance(kind, types.Array) else value
            for kind, value in zip(signature.args, values, strict=True)
        ]
        returns_nothing = signature.return_type == types.void
        returns = (
            ir.VoidType() if returns_nothing else context.get_value_type(signature.return_type)
        )
        kind = ir.FunctionType(returns, [argument.type for argument in arguments])
        result = builder.call(get_or_insert_function(builder.module, kind, name), arguments)
        return None if returns_nothing else result

    return emit


@replaces(bits.high_half)
def _high_half(typing: Any, a: Any, b: Any) -> Any:
    return types.uint64(types.uint64, types.uint64), _calling("high_half")


@replaces(bits.ones_in)
def _ones_in(typing: Any, word: Any) -> Any:
    return types.int64(types.uint64), _calling("llvm.ctpop.i64")


@replaces(bits.lowest_one)
def _lowest_one(typing: Any, word: Any) -> Any:
    return types.uint64(types.uint64), _calling("lowest_one")


@replaces(bits.highest_one)
def _highest_one(typing: Any, word: Any) -> Any:
    return types.uint64(types.uint64), _calling("highest_one")


@replaces(bits.dot_bytes)
def _dot_bytes(typing: Any, left: Any, left_at: Any, right: Any, right_at: Any) -> Any:
    return types.int64(left, types.uint64, right, types.uint64), _calling("dot_bytes")


@replaces(bits.add_looked_up)
def _add_looked_up(typing: Any, sums: Any, table: Any, first: Any, keys: Any, at: Any) -> Any:
    return types.void(sums, table, types.int64, keys, types.int64), _calling("add_looked_up")


@replaces(bits.seldom)
def _seldom(typing: Any, condition: Any) -> Any:
    return types.boolean(types.boolean), _calling("seldom")


class _Vector(types.Type):
    def __init__(self, width: int) -> None:
        super().__init__(f"Vector{width}")
        self.width, self.llvm = width, ir.VectorType(ir.DoubleType(), width)


@register_model(_Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, kind.llvm)


_ROW = _Vector(vectors.WIDTH)


def _address(builder: Any, floats: Any, place: Any, step: int, kind: _Vector) -> Any:
    first = builder.gep(floats, [builder.mul(place, place.type(step))])
    return builder.bitcast(first, kind.llvm.as_pointer())


def _loading(step: int) -> Any:
    """Emits a load from the call's last two arguments: an array, and a place in such steps."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        floats = _data(context, builder, signature.args[-2], values[-2])
        address = _address(builder, floats, values[-1], step, signature.return_type)
        return builder.load(address, align=8)

    return emit


def _in_every_lane(builder: Any, kind: _Vector, number: Any) -> Any:
    first = builder.insert_element(kind.llvm(ir.Undefined), number, _LANE(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_LANE, kind.width)(None))


@replaces(vectors.load)
def _load(typing: Any, rows: Any, row: Any) -> Any:
    return _ROW(rows, types.int64), _loading(_ROW.width)


@replaces(vectors.load_like)
def _load_like(typing: Any, like: Any, floats: Any, row: Any) -> Any:
    return like(like, floats, types.int64), _loading(like.width)


@replaces(vectors.run_at)
def _run_at(typing: Any, like: Any, floats: Any, place: Any) -> Any:
    return like(like, floats, types.int64), _loading(1)


@replaces(vectors.store)
def _store(typing: Any, rows: Any, row: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        floats = _data(context, builder, rows, values[0])
        address = _address(builder, floats, values[1], vector.width, vector)
        builder.store(values[2], address, align=8)

    return types.void(rows, types.int64, vector), emit


@replaces(vectors.zeros)
def _zeros(typing: Any, width: Any) -> Any:
    kind = _Vector(width.literal_value)
    return kind(width), lambda *_: kind.llvm(None)


@replaces(vectors.spread)
def _spread(typing: Any, number: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _in_every_lane(builder, _ROW, values[0])

    return _ROW(types.float64), emit


@replaces(vectors.first_of)
def _first_of(typing: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.extract_element(values[0], _LANE(0))

    return types.float64(vector), emit


def _define_operator(function: Any, instruction: str) -> None:
    @type_callable(function)
    def typer(context: Any) -> Any:
        return lambda left, right: (
            left if isinstance(left, _Vector) and right in (left, types.float64) else None
        )

    @lower_builtin(function, _Vector, _Vector)
    @lower_builtin(function, _Vector, types.float64)
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kind, other = signature.args
        right = values[1] if other == kind else _in_every_lane(builder, kind, values[1])
        return getattr(builder, instruction)(values[0], right, flags=["contract"])


_define_operator(operator.add, "fadd")
_define_operator(operator.sub, "fsub")
_define_operator(operator.mul, "fmul")
