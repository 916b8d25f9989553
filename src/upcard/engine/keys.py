"""Keys of a table: each has a type, the choices in words, and a line of help."""

from functools import cache
from typing import Any, NamedTuple, get_args

import msgspec

from upcard.engine.errors import BadInput, quoted


class Key(NamedTuple):
    name: str
    type: Any
    default: Any
    choices: str
    help: str

    def refusal(self, value: object) -> BadInput:
        shown = str(value).lower() if isinstance(value, bool) else quoted(value)
        return BadInput(f"{self.name} cannot be {shown}. Use {self.choices}.")


def about(help: str, choices: str = "true or false") -> msgspec.Meta:
    """Annotate a key with its line of help, and the values that it takes in words."""
    return msgspec.Meta(title=choices, description=help)


@cache
def keys_of(struct: type[msgspec.Struct]) -> dict[str, Key]:
    keys = {}
    for field in msgspec.structs.fields(struct):
        meta = get_args(field.type)[-1]
        keys[field.name] = Key(field.name, field.type, field.default, meta.title, meta.description)
    return keys


def check_keys(struct: msgspec.Struct) -> None:
    """Refuse any value that is not of its key's type. msgspec checks only what it decodes."""
    for key in keys_of(type(struct)).values():
        value = getattr(struct, key.name)
        if value is not key.default:
            try:
                msgspec.convert({key.name: value}, _struct_of_one_key(type(struct), key.name))
            except msgspec.ValidationError:
                raise key.refusal(value) from None


@cache
def _struct_of_one_key(struct: type[msgspec.Struct], name: str) -> type[msgspec.Struct]:
    """A struct with only that key, so that msgspec studies its type just once.

    It studies a bare type at each call, and drops a Ctrl-C or a SIGTERM that comes meanwhile.
    """
    return msgspec.defstruct(name, [(name, keys_of(struct)[name].type)])
