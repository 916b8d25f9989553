"""Packing the Python that the page runs, as bytecode, so that it starts without compiling.

What a first hand needs comes at once. The rest is in bundles, each fetched when first imported.
"""

import re
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from msgspec import json

from upcard.game.records.edges import SHIPPED
from upcard.site.runtime import Runtime, run, tool
from upcard.system.code_version import code_version

Files = dict[str, bytes]  # by path

_PACKAGE = Path(__file__).parents[1]
_NOT_FOR_THE_PAGE = re.compile(
    r"(cli|gym|notebook|terminal|web/static|jit/compiler)/|site/(?!page/|__init__)"
    r"|sim/log/(kernel|playing)"
)
_USED_ENCODINGS = (
    "__init__",
    "aliases",
    "ascii",
    "cp437",
    "cp1252",
    "latin_1",
    "raw_",
    "unicode",
    "utf",
)
_UNUSED_IN_WHEELS = re.compile(r".*(/tests/|/f2py/|\.dist-info/|\.(pyi|pxd|h|c|a)$)")
_TEXT = (".py", ".js", ".mjs", ".css", ".html", ".svg", ".txt", ".toml", ".sql", ".webmanifest")

# The page has no source to make digests of, so this takes the place of that module.
_CODE_VERSION = """
def code_version(*parts):
    return {}.get(parts, {!r})
"""


class Python(NamedTuple):
    library: bytes  # a zip of the standard modules that the game loads
    game: bytes  # a zip of the game's part of Upcard, and msgspec
    bundles: dict[str, Files]  # all the rest, by name
    first_replies: bytes  # JSON


def is_for_the_page(module: str) -> bool:
    """Whether the page has this module or package, such as "upcard.sim.kernel"."""
    return not _NOT_FOR_THE_PAGE.match(module.removeprefix("upcard.").replace(".", "/") + "/")


def page_rooms() -> list[str]:
    """The rooms that have code for the page."""
    rooms = (path.parent.name for path in sorted(_PACKAGE.glob("*/__init__.py")))
    return [room for room in rooms if is_for_the_page(room)]


def pack_python(runtime: Runtime, tables: Files, edges: bytes, kernels: Files) -> Python:
    """All the page's Python. `tables` are the publisher's, by file name; `kernels` go by name."""
    library = {
        name: source
        for name, source in unzipped(runtime.pyodide["python_stdlib.zip"]).items()
        if not name.startswith("encodings/")
        or name.removeprefix("encodings/").startswith(_USED_ENCODINGS)
    }
    wheels = {name: _used_part(wheel) for name, wheel in runtime.wheels.items()}
    own = _sources() | {SHIPPED.relative_to(_PACKAGE.parent).as_posix(): edges}
    extras = wheels["msgspec"] | {f"tables/{name}": text for name, text in tables.items()}
    bundles = {
        "numpy": wheels["numpy"] | {f"kernels/{name}.wasm": kernels[name] for name in kernels},
        "tomlkit": wheels["tomlkit"],
        "openpyxl": wheels["openpyxl"] | wheels["et-xmlfile"],
    }
    libraries = {name: files[name] for files in bundles.values() for name in files}
    made = _precompile(runtime, library, own | extras, libraries)
    for_game, for_solver = map(set, json.decode(made["stages.json"]).values())

    game = _take(own, {name for name in own if name in for_game or not _is_plain_module(name)})
    game_library = _take(library, _whole_packages(library, for_game))
    bundles["solver"] = own | _take(library, _whole_packages(library, for_solver))
    bundles["standard"] = library
    return Python(
        zipped(_as_bytecode(game_library, made)),
        zipped(_as_bytecode(game | extras, made)),
        {name: _as_bytecode(files, made) for name, files in bundles.items()},
        made["first-replies.json"],
    )


def top_modules(files: Files) -> list[str]:
    return sorted(set(map(_top_module, files)))


def unzipped(archive: bytes) -> Files:
    with ZipFile(BytesIO(archive)) as opened:
        return {name: opened.read(name) for name in opened.namelist() if not name.endswith("/")}


def zipped(files: Files, *, compressed: bool = False) -> bytes:
    """The files as a zip, which holds no dates so that a build can be repeated."""
    archive = BytesIO()
    with ZipFile(archive, "w") as opened:
        for name in sorted(files):
            opened.writestr(ZipInfo(name), files[name], ZIP_DEFLATED if compressed else ZIP_STORED)
    return archive.getvalue()


def files_under(folder: Path) -> Files:
    """A folder's files by path. Text gets Unix's line endings, whatever the checkout's are."""
    files = {}
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        if path.is_file() and "__pycache__" not in name and path.name != ".DS_Store":
            content = path.read_bytes()
            files[name] = content.replace(b"\r\n", b"\n") if path.suffix in _TEXT else content
    return files


def _sources() -> Files:
    files = files_under(_PACKAGE)
    # Shipped answers are named for a package's digest. For a module, that of everything will do.
    folders = [name.removesuffix("/__init__.py") for name in files if "/__init__.py" in name]
    packages = [folder.replace("/", ".") for folder in folders if folder.startswith("solver")]
    versions = {(package,): code_version(package) for package in packages}
    stand_in = _CODE_VERSION.format(versions, code_version(*page_rooms()))
    files["system/code_version.py"] = stand_in.encode()
    return {f"upcard/{name}": files[name] for name in files if not _NOT_FOR_THE_PAGE.match(name)}


def _used_part(wheel: bytes) -> Files:
    return {
        name: file for name, file in unzipped(wheel).items() if not _UNUSED_IN_WHEELS.match(name)
    }


def _precompile(runtime: Runtime, library: Files, game: Files, libraries: Files) -> Files:
    """Runs `precompile.py` in Pyodide, which alone can make its bytecode. Returns what it made."""
    inputs = {
        "python_stdlib.zip": zipped(library),
        "game.zip": zipped(game),
        "libraries.zip": zipped(libraries),
        "start.mjs": (_PACKAGE / "site/static/site/start.js").read_bytes(),
        "precompile.mjs": (_PACKAGE / "site/precompile.mjs").read_bytes(),
        "precompile.py": (_PACKAGE / "site/precompile.py").read_bytes(),
    }
    with TemporaryDirectory() as folder:
        for name, content in (runtime.pyodide | inputs).items():
            Path(folder, name).write_bytes(content)
        run("start Pyodide", [tool("node"), str(Path(folder, "precompile.mjs"))])
        return unzipped(Path(folder, "made.zip").read_bytes())


def _as_bytecode(files: Files, made: Files) -> Files:
    """Puts the bytecode that was made in the place of its source."""
    names = (f"{name}c" if f"{name}c" in made else name for name in files)
    return {name: made[name] if name in made else files[name] for name in names}


def _is_plain_module(name: str) -> bool:
    """Whether a file can come later. A package's own file and its data must be there at once."""
    return name.endswith(".py") and not name.endswith("/__init__.py")


def _whole_packages(files: Files, loaded: set[str]) -> set[str]:
    packages = set(map(_top_module, loaded))
    return {name for name in files if _top_module(name) in packages}


def _take(files: Files, names: set[str]) -> Files:
    return {name: files.pop(name) for name in names}


def _top_module(name: str) -> str:
    return name.partition("/")[0].partition(".")[0]
