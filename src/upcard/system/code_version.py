"""Which code a result came from. Importing this does not load Numba."""

import re
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_ALL_THAT_CALCULATES = ("engine", "strategy", "counting", "solver", "sim", "analysis.indices")
# Parsing the source would take longer than a whole quick command. The linter keeps imports plain.
_IMPORT = re.compile(r"\n *(?:from upcard([\w.]*) import (\([^)]*|.*)|import upcard([\w.]*))")


@cache
def code_version(*parts: str) -> str:
    """A digest of rooms ("solver") or modules ("solver.kernel"), and of all that they import.

    It is the same on any system. With no parts, it covers all that works out a figure.
    """
    sources: dict[str, str] = {}
    imported: set[str] = set()
    waiting = [
        file
        for part in parts or _ALL_THAT_CALCULATES
        for file in (*_files_of(part), *_path_of(part).rglob("*.py"))
    ]
    while waiting:
        path = waiting.pop()
        name = path.relative_to(_PACKAGE).as_posix()
        if name not in sources:
            sources[name] = path.read_text(encoding="utf-8")
            modules = {*_imports(sources[name])} - imported
            imported |= modules
            waiting += (file for module in modules for file in _files_of(module))
    return sha256("\0".join(sources[name] for name in sorted(sources)).encode()).hexdigest()


def _imports(source: str) -> Iterator[str]:
    for parent, names, module in _IMPORT.findall("\n" + source):
        yield parent or module
        if _is_package(parent):  # then a name may be a module
            yield from (f"{parent}.{name}" for name in re.findall(r"\b[a-z_]\w*", names))


@cache
def _is_package(module: str) -> bool:
    return _path_of(module).is_dir()


def _path_of(module: str) -> Path:
    return _PACKAGE.joinpath(*module.split("."))


def _files_of(module: str) -> list[Path]:
    path = _path_of(module)
    return [file for file in (path.with_suffix(".py"), path / "__init__.py") if file.is_file()]
