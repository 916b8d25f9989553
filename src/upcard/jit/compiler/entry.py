"""The function by which Python calls a kernel. It takes `(arguments, result)`, and gives a status.

It reads the arguments through Python's stable C API, and refuses any that is not as annotated.
Doing that in Python would take longer than most of the solver's calls do.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import from_dtype, typeof, types
from numba.core import cgutils

from upcard.jit.native import ENTRY
from upcard.jit.signature import RAISED, Array, Group, Parameter, Scalar, Signature

_BYTE, _INT, _WORD = ir.IntType(8), ir.IntType(32), ir.IntType(64)
_POINTER = _BYTE.as_pointer()
_SIZE = _POINTER  # Py_ssize_t is as wide as a pointer: 32 bits in a page

_BUFFER = ir.LiteralStructType([_POINTER, _POINTER, _SIZE, _SIZE, _INT, _INT, *[_POINTER] * 5])
_DATA, _ITEM_SIZE, _AXES, _FORMAT, _SHAPE = 0, 3, 5, 6, 7  # the fields of that Py_buffer
_CONTIGUOUS_WITH_FORMAT = 0x3C  # PyBUF_C_CONTIGUOUS | PyBUF_FORMAT
_FORMATS = {"b": "?", "i": "bhilq", "u": "BHILQ", "f": "fd", "V": "T"}  # by a dtype's kind


def numba_type(parameter: Parameter) -> Any:
    match parameter:
        case Scalar():
            return {int: types.int64, float: types.float64, bool: types.boolean}[parameter.kind]
        case Array():
            return types.Array(from_dtype(parameter.dtype), parameter.axes, "C")
        case Group():
            members = [numba_type(member) for member in parameter.members]
            return types.BaseTuple.from_types(members, parameter.kind)


def entry_module(signature: Signature, compiled: Any) -> ir.Module:
    """`compiled` is what Numba made of the kernel."""
    context, description = compiled.target_context, compiled.fndesc
    module = context.create_module("entry")
    entry = ir.Function(module, ir.FunctionType(_INT, [_POINTER]), ENTRY)
    builder = ir.IRBuilder(entry.append_basic_block())
    python = _Reader(context, builder, signature)

    given = python.members(signature.arguments, python.item(entry.args[0], 0))
    result = python.address_of(python.item(entry.args[0], 1))
    thread = python.call("PyEval_SaveThread", _POINTER)
    status, value = context.call_conv.call_function(
        builder,
        context.declare_function(module, description),
        description.restype,
        description.argtypes,
        given,
    )
    python.call("PyEval_RestoreThread", ir.VoidType(), thread)
    with builder.if_then(status.is_error):
        builder.ret(_INT(RAISED))
    if signature.returns:
        kind = typeof(np.zeros(1, signature.returns)).dtype
        value = context.cast(builder, value, description.restype, kind)
        place = builder.bitcast(result, context.get_data_type(kind).as_pointer())
        context.pack_value(builder, kind, value, place)
    builder.ret(_INT(0))
    return module


class _Reader:
    """Emits the code that turns Python's objects into Numba's values."""

    def __init__(self, context: Any, builder: Any, signature: Signature) -> None:
        self._context, self._builder, self._signature = context, builder, signature
        self._buffer = builder.alloca(_BUFFER)

    def call(self, name: str, returns: Any, *arguments: Any) -> Any:
        kind = ir.FunctionType(returns, [argument.type for argument in arguments])
        function = cgutils.get_or_insert_function(self._builder.module, kind, name)
        return self._builder.call(function, arguments)

    def item(self, group: Any, place: int) -> Any:
        return self.call("PyTuple_GetItem", _POINTER, group, _WORD(place).inttoptr(_SIZE))

    def members(self, parameter: Group, group: Any) -> list[Any]:
        length = self._builder.ptrtoint(self.call("PyTuple_Size", _SIZE, group), _WORD)
        self._require(parameter, self._equal(length, len(parameter.members)))
        return [self._read(each, self.item(group, at)) for at, each in enumerate(parameter.members)]

    def address_of(self, array: Any) -> Any:
        self._get_buffer(array)
        address = self._field(_DATA)
        self._release_buffer()
        return address

    def _read(self, parameter: Parameter, given: Any) -> Any:
        match parameter:
            case Scalar():
                return self._scalar(parameter, given)
            case Array():
                return self._array(parameter, given)
            case Group():
                members = self.members(parameter, given)
                return self._context.make_tuple(self._builder, numba_type(parameter), members)

    def _scalar(self, parameter: Scalar, given: Any) -> Any:
        if parameter.kind is bool:
            value = self._equal(self.call("PyObject_IsTrue", _INT, given), 1)
        elif parameter.kind is int:
            value = self.call("PyLong_AsLongLong", _WORD, given)
        else:
            value = self.call("PyFloat_AsDouble", ir.DoubleType(), given)
        self._require(parameter, self._equal(self.call("PyErr_Occurred", _POINTER), None))
        return value

    def _array(self, parameter: Array, given: Any) -> Any:
        builder, dtype = self._builder, parameter.dtype
        self._require(parameter, self._equal(self._get_buffer(given), 0))
        letter, fits = builder.load(self._field(_FORMAT)), cgutils.false_bit
        for each in _FORMATS[dtype.kind]:
            fits = builder.or_(fits, self._equal(letter, ord(each)))
        item_size = builder.ptrtoint(self._field(_ITEM_SIZE), _WORD)
        fits = builder.and_(fits, self._equal(item_size, dtype.itemsize))
        fits = builder.and_(fits, self._equal(self._field(_AXES), parameter.axes))
        with builder.if_then(builder.not_(fits), likely=False):
            self._release_buffer()
        self._require(parameter, fits)

        lengths = builder.bitcast(self._field(_SHAPE), _SIZE.as_pointer())
        shape = [
            builder.ptrtoint(builder.load(builder.gep(lengths, [_INT(axis)])), _WORD)
            for axis in range(parameter.axes)
        ]
        strides = [_WORD(dtype.itemsize)]
        for length in reversed(shape[1:]):
            strides.insert(0, builder.mul(strides[0], length))
        array = self._context.make_array(numba_type(parameter))(self._context, builder)
        data = builder.bitcast(self._field(_DATA), array.data.type)
        self._context.populate_array(
            array, data=data, shape=shape, strides=strides, itemsize=strides[-1], meminfo=None
        )
        self._release_buffer()  # the caller holds the array until the kernel returns
        return array._getvalue()

    def _require(self, parameter: Parameter, condition: Any) -> None:
        with self._builder.if_then(self._builder.not_(condition), likely=False):
            self.call("PyErr_Clear", ir.VoidType())
            self._builder.ret(_INT(self._signature.status_for(parameter)))

    def _equal(self, value: Any, constant: int | None) -> Any:
        return self._builder.icmp_unsigned("==", value, value.type(constant))

    def _get_buffer(self, array: Any) -> Any:
        flags = _INT(_CONTIGUOUS_WITH_FORMAT)
        return self.call("PyObject_GetBuffer", _INT, array, self._buffer, flags)

    def _release_buffer(self) -> None:
        self.call("PyBuffer_Release", ir.VoidType(), self._buffer)

    def _field(self, place: int) -> Any:
        return self._builder.load(cgutils.gep_inbounds(self._builder, self._buffer, 0, place))
