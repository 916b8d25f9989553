# mypy: disable-error-code="misc, untyped-decorator"
"""What Numba compiles `by_address` into: a pointer to a NamedTuple.

Numba copies a tuple field by field at every call and assignment. The optimiser undoes the copies,
so the machine code is nearly the same either way, but they are slow to compile.
"""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import lower_getattr_generic, models, register_model

from upcard.jit.compiled import by_address
from upcard.jit.compiler.intrinsics import replaces


class Address(types.Type):
    def __init__(self, target: Any) -> None:
        super().__init__(f"Address({target})")
        self.target, self.members = target, dict(zip(target.fields, target, strict=True))


@register_model(Address)
class _AddressModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Address) -> None:
        super().__init__(manager, kind, manager[kind.target].get_value_type().as_pointer())


@infer_getattr
class _Fields(AttributeTemplate):
    key = Address

    def generic_resolve(self, kind: Address, name: str) -> Any:
        member = kind.members[name]
        return Address(member) if isinstance(member, types.BaseNamedTuple) else member


@lower_getattr_generic(Address)
def _get_field(context: Any, builder: Any, kind: Address, address: Any, name: str) -> Any:
    field = cgutils.gep_inbounds(builder, address, 0, list(kind.members).index(name))
    return field if isinstance(kind.members[name], types.BaseNamedTuple) else builder.load(field)


@replaces(by_address)
def _by_address(typing: Any, fields: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return cgutils.alloca_once_value(builder, values[0])

    return Address(fields)(fields), emit
