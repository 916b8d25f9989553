"""Run by Pyodide when the site is built: records the first replies, and compiles what they load."""

import json
import marshal
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path
from pkgutil import walk_packages
from zipfile import ZipFile

_ROOMS = ("upcard.store", "upcard.game", "upcard.vintage", "upcard.web.api")
_NO_DOCSTRINGS = 2  # as python -OO
_UNCHECKED = (1).to_bytes(4, "little") + bytes(8)  # never compared with the source: PEP 552


def main() -> None:
    from upcard.site.worker import Worker

    replies = Worker().first_replies()
    for room in _ROOMS:
        _import_all(room)
    loaded = {getattr(module, "__file__", None) for module in sys.modules.values()}
    library = next(path for path in sys.path if path.endswith(".zip"))
    with ZipFile("/tmp/made.zip", "w") as made, ZipFile(library) as sources:
        made.writestr("first-replies.json", json.dumps(replies))
        for name in sources.namelist():
            if f"{library}/{name}" in loaded:
                bytecode = _bytecode(sources.read(name), name, _NO_DOCSTRINGS)
                made.writestr(f"library/{name}c", bytecode)
        for path in Path("/game").rglob("*.py"):
            if str(path) in loaded:
                bytecode = _bytecode(path.read_bytes(), str(path))
                made.writestr(cache_from_source(str(path)).lstrip("/"), bytecode)


def _import_all(room: str) -> None:
    """For the bytecode of what is loaded late, and to prove that it can be loaded."""
    for module in walk_packages(import_module(room).__path__, f"{room}."):
        try:
            import_module(module.name)
        except ModuleNotFoundError as error:
            if str(error.name).partition(".")[0] in sys.stdlib_module_names:
                raise


def _bytecode(source: bytes, name: str, optimize: int = 0) -> bytes:
    code = compile(source, name, "exec", dont_inherit=True, optimize=optimize)
    return MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code)
