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

READ_ARRAY = "read_array"  # the one function that is not inlined, as it is called so often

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
    """The IR of the entry to a kernel, given what Numba has `compiled` it into."""
    context, description = compiled.target_context, compiled.fndesc
    module = context.create_module("entry")
    _define_read_array(module)
    entry = ir.Function(module, ir.FunctionType(_INT, [_POINTER]), ENTRY)
    builder = ir.IRBuilder(entry.append_basic_block())
    python = _Reader(context, builder, signature)

    given = python.members(signature.arguments, python.item(entry.args[0], 0))
    result, _ = python.data_and_shape(
        python.item(entry.args[0], 1), np.dtype(signature.returns), axes=1
    )
    thread = _call(builder, "PyEval_SaveThread", _POINTER)
    status, value = context.call_conv.call_function(
        builder,
        context.declare_function(module, description),
        description.restype,
        description.argtypes,
        given,
    )
    _call(builder, "PyEval_RestoreThread", ir.VoidType(), thread)
    with builder.if_then(status.is_error):
        builder.ret(_INT(RAISED))
    if signature.returns:
        kind = typeof(np.zeros(1, signature.returns)).dtype
        value = context.cast(builder, value, description.restype, kind)
        place = builder.bitcast(result, context.get_data_type(kind).as_pointer())
        context.pack_value(builder, kind, value, place)
    builder.ret(_INT(0))
    return module


def _call(builder: Any, name: str, returns: Any, *arguments: Any) -> Any:
    kind = ir.FunctionType(returns, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


def _define_read_array(module: ir.Module) -> None:
    """Defines `read_array(array, formats, item size, axes, shape)`, once for all the arrays.

    It writes the shape and gives the data's address, or gives null if the array is not as wanted.
    `formats` has a bit for each letter, from "?" on, that may stand for the array's elements.
    """
    kind = ir.FunctionType(_POINTER, [_POINTER, _WORD, _WORD, _INT, _WORD.as_pointer()])
    function = ir.Function(module, kind, READ_ARRAY)
    array, formats, item_size, axes, shape = function.args
    builder = ir.IRBuilder(function.append_basic_block())
    buffer = builder.alloca(_BUFFER)
    status = _call(
        builder, "PyObject_GetBuffer", _INT, array, buffer, _INT(_CONTIGUOUS_WITH_FORMAT)
    )
    with builder.if_then(cgutils.is_true(builder, status)):
        builder.ret(_POINTER(None))

    def field(place: int) -> Any:
        return builder.load(cgutils.gep_inbounds(builder, buffer, 0, place))

    letter = builder.sub(builder.zext(builder.load(field(_FORMAT)), _WORD), _WORD(ord("?")))
    has_bit = builder.trunc(builder.lshr(formats, letter), cgutils.bool_t)
    fits = builder.select(builder.icmp_unsigned("<", letter, _WORD(64)), has_bit, cgutils.false_bit)
    its_item_size = builder.ptrtoint(field(_ITEM_SIZE), _WORD)
    fits = builder.and_(fits, builder.icmp_unsigned("==", its_item_size, item_size))
    fits = builder.and_(fits, builder.icmp_unsigned("==", field(_AXES), axes))
    with builder.if_then(fits), cgutils.for_range(builder, axes) as axis:
        lengths = builder.bitcast(field(_SHAPE), _SIZE.as_pointer())
        length = builder.ptrtoint(builder.load(builder.gep(lengths, [axis.index])), _WORD)
        builder.store(length, builder.gep(shape, [axis.index]))
    data = builder.select(fits, field(_DATA), _POINTER(None))
    _call(builder, "PyBuffer_Release", ir.VoidType(), buffer)  # the kernel's caller holds the array
    builder.ret(data)


class _Reader:
    """Emits the code that turns Python's objects into Numba's values."""

    def __init__(self, context: Any, builder: Any, signature: Signature) -> None:
        self._context, self._builder, self._signature = context, builder, signature

    def item(self, group: Any, place: int) -> Any:
        return _call(
            self._builder, "PyTuple_GetItem", _POINTER, group, _WORD(place).inttoptr(_SIZE)
        )

    def members(self, parameter: Group, group: Any) -> list[Any]:
        length = self._builder.ptrtoint(_call(self._builder, "PyTuple_Size", _SIZE, group), _WORD)
        self._require(parameter, self._equal(length, len(parameter.members)))
        return [self._read(each, self.item(group, at)) for at, each in enumerate(parameter.members)]

    def data_and_shape(self, array: Any, dtype: np.dtype[Any], axes: int) -> tuple[Any, list[Any]]:
        """The data's address is null if the array is not of this dtype and so many axes."""
        builder, lengths = self._builder, cgutils.alloca_once(self._builder, _WORD, size=axes)
        formats = sum(1 << ord(letter) - ord("?") for letter in _FORMATS[dtype.kind])
        wanted = _WORD(formats), _WORD(dtype.itemsize), _INT(axes)
        data = _call(builder, READ_ARRAY, _POINTER, array, *wanted, lengths)
        return data, [builder.load(builder.gep(lengths, [_INT(axis)])) for axis in range(axes)]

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
            value = self._equal(_call(self._builder, "PyObject_IsTrue", _INT, given), 1)
        elif parameter.kind is int:
            value = _call(self._builder, "PyLong_AsLongLong", _WORD, given)
        else:
            value = _call(self._builder, "PyFloat_AsDouble", ir.DoubleType(), given)
        self._require(
            parameter, self._equal(_call(self._builder, "PyErr_Occurred", _POINTER), None)
        )
        return value

    def _array(self, parameter: Array, given: Any) -> Any:
        builder, dtype = self._builder, parameter.dtype
        data, shape = self.data_and_shape(given, dtype, parameter.axes)
        self._require(parameter, cgutils.is_not_null(builder, data))
        strides = [_WORD(dtype.itemsize)]
        for length in reversed(shape[1:]):
            strides.insert(0, builder.mul(strides[0], length))
        array = self._context.make_array(numba_type(parameter))(self._context, builder)
        data = builder.bitcast(data, array.data.type)
        self._context.populate_array(
            array, data=data, shape=shape, strides=strides, itemsize=strides[-1], meminfo=None
        )
        return array._getvalue()

    def _require(self, parameter: Parameter, condition: Any) -> None:
        with self._builder.if_then(self._builder.not_(condition), likely=False):
            _call(self._builder, "PyErr_Clear", ir.VoidType())
            self._builder.ret(_INT(self._signature.status_for(parameter)))

    def _equal(self, value: Any, constant: int | None) -> Any:
        return self._builder.icmp_unsigned("==", value, value.type(constant))
