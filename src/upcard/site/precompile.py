"""Run by Pyodide when the site is built: it tries what the page will load, and compiles that."""

import json
import marshal
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from pkgutil import walk_packages
from types import SimpleNamespace
from typing import Any
from zipfile import ZipFile

_GAME = ("upcard.store", "upcard.game", "upcard.vintage", "upcard.web.api")
_NO_DOCSTRINGS = 2  # as python -OO
_UNCHECKED = (1).to_bytes(4, "little") + bytes(8)  # never compared with the source: PEP 552


def main() -> None:
    """Writes the first replies, the files loaded by each stage, and their bytecode."""
    from upcard.site.page.bundles import forget_listings
    from upcard.site.page.game import Game

    no_solver: Any = SimpleNamespace()
    replies = Game(no_solver).first_replies()
    for room in _GAME:
        _import_all(room)
    stages = {"game": _loaded_files()}

    with ZipFile("/tmp/libraries.zip") as libraries:
        libraries.extractall("/game")
    forget_listings("/game")
    import_module("numpy.random")
    _import_all("upcard.solver", "upcard.sim", "upcard.analysis", "upcard.site.page", *_GAME)
    for kernel in import_module("upcard.jit.compiled").KERNELS:
        assert kernel.entry  # it fails here if it calls a function that Pyodide lacks
    import_module("tomlkit")
    stages["solver"] = _loaded_files()
    import_module("openpyxl")

    own = {str(path) for path in Path("/game/upcard").rglob("*.py")}
    library = next(path for path in sys.path if path.endswith(".zip"))
    with ZipFile("/tmp/made.zip", "w") as made, ZipFile(library) as standard:
        made.writestr("first-replies.json", json.dumps(replies))
        for path in sorted(own.union(_loaded_files())):
            if path.startswith(library):
                source = standard.read(_name_of(path))
            else:
                source = Path(path).read_bytes()
            made.writestr(_name_of(path) + "c", _bytecode(source, path))
        names = {stage: list(map(_name_of, paths)) for stage, paths in stages.items()}
        made.writestr("stages.json", json.dumps(names))


def _import_all(*rooms: str) -> None:
    """Imports the rooms' modules, but for those that need a library which the page lacks."""
    for room in rooms:
        for module in walk_packages(import_module(room).__path__, f"{room}."):
            try:
                import_module(module.name)
            except ModuleNotFoundError as error:
                if str(error.name).partition(".")[0] in (*sys.stdlib_module_names, "upcard"):
                    raise


def _loaded_files() -> list[str]:
    files = {str(getattr(module, "__file__", "")) for module in list(sys.modules.values())}
    return sorted(file for file in files if file.startswith("/") and file.endswith(".py"))


def _name_of(path: str) -> str:
    """A file's name from the top of the standard library's zip, or of the game's folder."""
    return path.rpartition(".zip/")[2].removeprefix("/game/")


def _bytecode(source: bytes, path: str) -> bytes:
    # Some libraries build on their own docstrings.
    is_plain = not path.startswith("/game/") or path.startswith("/game/upcard/")
    code = compile(
        source, path, "exec", dont_inherit=True, optimize=_NO_DOCSTRINGS if is_plain else 0
    )
    return MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code)
