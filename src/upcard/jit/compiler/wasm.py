"""Making LLVM's object file a module that a page can load, with no linker.

The object is a valid module as it stands. But its constants would be written over the start of
Python's memory, so they move to a custom section, which the page copies to a place of its own.
The format: https://webassembly.github.io/spec/core/binary/modules.html
"""

from io import BytesIO

CONSTANTS = b"constants"  # the name of that section

_HEADER_BYTES = 8
_CUSTOM, _DATA, _DATA_COUNT = 0, 11, 12  # the ids of sections


def loadable(object_file: bytes) -> bytes:
    source = BytesIO(object_file)
    module, constants = source.read(_HEADER_BYTES), b""
    while kind := source.read(1):
        content = source.read(_read_number(source))
        if kind[0] == _DATA:
            constants = _memory_image(BytesIO(content))
        elif kind[0] not in (_CUSTOM, _DATA_COUNT):
            module += kind + _sized(content)
    return module + bytes([_CUSTOM]) + _sized(_sized(CONSTANTS) + constants)


def _memory_image(section: BytesIO) -> bytes:
    """The data section's segments, each at its own offset."""
    image = b""
    for _ in range(_read_number(section)):
        section.read(2)  # no flags, and `i32.const`
        offset = _read_number(section)
        section.read(1)  # `end`
        image = image.ljust(offset, b"\0") + section.read(_read_number(section))
    return image


def _read_number(source: BytesIO) -> int:
    """Reads a number that is written seven bits to a byte, the lowest first."""
    (byte,) = source.read(1)
    return byte if byte < 0x80 else byte - 0x80 + (_read_number(source) << 7)


def _written(number: int) -> bytes:
    return (
        bytes([number]) if number < 0x80 else bytes([0x80 + number % 0x80]) + _written(number >> 7)
    )


def _sized(content: bytes) -> bytes:
    return _written(len(content)) + content
