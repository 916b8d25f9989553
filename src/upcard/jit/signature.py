"""What a kernel takes and returns, as its annotations say."""

from collections.abc import Callable, Iterator
from typing import Annotated, Any, NamedTuple, get_args, get_origin, get_type_hints

import numpy as np

RAISED = -1  # the status of a call that raised an exception, as only making an array can

_SCALARS = {int: np.int64, float: np.float64, bool: np.bool}


class Scalar(NamedTuple):
    name: str  # as a path from the parameter: "setup.table.nodes"
    kind: type

    def __str__(self) -> str:
        return self.kind.__name__


class Array(NamedTuple):
    name: str
    dtype: np.dtype[Any]
    axes: int

    def __str__(self) -> str:
        return f"a C-contiguous {self.axes}-D array of {self.dtype}"


class Group(NamedTuple):
    name: str
    kind: type  # `tuple`, or a NamedTuple
    members: list["Scalar | Array | Group"]

    def __str__(self) -> str:
        return f"a tuple of {len(self.members)}"


Parameter = Scalar | Array | Group


class Signature:
    """A kernel takes ints, floats, bools, arrays, and tuples or NamedTuples of them.

    A plain `NDArray` has one axis. More are named: `Annotated[NDArray[np.int64], "hand", "card"]`.
    An array of records names its dtype too: `Annotated[NDArray[np.void], SHOE, "lane"]`.
    A kernel returns an int, a float, a bool or None.
    """

    def __init__(self, function: Callable[..., object]) -> None:
        self._name = function.__name__
        hints = get_type_hints(function, include_extras=True)
        returned = hints.pop("return", type(None))
        if returned not in (*_SCALARS, type(None)):
            raise TypeError(f"The kernel {self._name} cannot return {returned}.")
        self.returns = _SCALARS.get(returned)
        parameters = [_parameter(name, hint) for name, hint in hints.items()]
        self.arguments = Group("its arguments", tuple, parameters)

    def status_for(self, refused: Parameter) -> int:
        """The status that a call returns when this argument is not as annotated."""
        return 1 + [each.name for each in _walk(self.arguments)].index(refused.name)

    def error_for(self, status: int) -> Exception:
        if status == RAISED:
            return MemoryError(f"The kernel {self._name} could not make an array.")
        refused = list(_walk(self.arguments))[status - 1]
        return TypeError(f"The kernel {self._name} takes {refused.name} as {refused}.")


def _parameter(name: str, hint: Any) -> Parameter:
    notes: list[Any] = []
    if get_origin(hint) is Annotated:
        hint, *notes = get_args(hint)
    if hint in _SCALARS:
        return Scalar(name, hint)
    if get_origin(hint) is tuple:
        members = [_parameter(f"{name}[{at}]", each) for at, each in enumerate(get_args(hint))]
        return Group(name, tuple, members)
    if hasattr(hint, "_fields"):
        fields = get_type_hints(hint, include_extras=True)
        return Group(name, hint, [_parameter(f"{name}.{key}", fields[key]) for key in fields])
    if not get_args(hint):
        raise TypeError(f"A kernel cannot take {name} as {hint}.")
    records = [note for note in notes if isinstance(note, np.dtype)]
    axes = [note for note in notes if isinstance(note, str)]
    return Array(name, records[0] if records else np.dtype(_element(hint)), len(axes) or 1)


def _element(array: Any) -> Any:
    """The `np.int64` of `NDArray[np.int64]`, which is `ndarray[shape, dtype[np.int64]]`."""
    last = get_args(array)[-1]
    return _element(last) if get_args(last) else last


def _walk(parameter: Parameter) -> Iterator[Parameter]:
    yield parameter
    if isinstance(parameter, Group):
        for member in parameter.members:
            yield from _walk(member)
