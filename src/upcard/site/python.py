"""Packing the Python that the page runs, with bytecode, so that it starts without compiling."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from upcard.game.records.edges import SHIPPED
from upcard.site.runtime import Runtime, run, tool

_PACKAGE = Path(__file__).parents[1]
_UNUSED_ROOMS = ("cli/", "gym/", "notebook/", "terminal/", "web/static/", "site/")
_WORKER = ("site/__init__.py", "site/worker.py")
_USED_ENCODINGS = ("__init__", "aliases", "ascii", "cp437", "latin_1", "raw_", "unicode", "utf")


class Python(NamedTuple):
    library: bytes  # a zip of the standard modules that the game loads
    spare_library: bytes  # and of the rest, which is fetched only if one is imported after all
    spare_modules: list[str]
    game: bytes  # Upcard and msgspec, as a zip
    first_replies: bytes  # JSON


def pack_python(runtime: Runtime, tables: dict[str, bytes], edges: bytes) -> Python:
    """Only Pyodide's own Python can make its bytecode, so this starts it once, under Node."""
    library = unzipped(runtime.pyodide["python_stdlib.zip"])
    used = tuple(f"encodings/{name}" for name in _USED_ENCODINGS)
    library = {
        name: source
        for name, source in library.items()
        if name.startswith(used) or not name.startswith("encodings/")
    }
    game = _sources() | unzipped(runtime.msgspec)
    game |= {f"tables/{name}": text for name, text in tables.items()}
    game[f"upcard/{SHIPPED.relative_to(_PACKAGE).as_posix()}"] = edges
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        inputs = {"python_stdlib.zip": zipped(library), "game.zip": zipped(game)}
        inputs["start.mjs"] = (_PACKAGE / "site/static/site/start.js").read_bytes()
        for name in ("precompile.mjs", "precompile.py"):
            inputs[name] = (_PACKAGE / "site" / name).read_bytes()
        for name, content in (runtime.pyodide | inputs).items():
            (folder / name).write_bytes(content)
        run("start Pyodide", [tool("node"), str(folder / "precompile.mjs")])
        made = unzipped((folder / "made.zip").read_bytes())
    for name, bytecode in made.items():
        if name.startswith("library/"):
            del library[name.removeprefix("library/").removesuffix("c")]
            library[name.removeprefix("library/")] = bytecode
        elif name.startswith("game/"):
            game[name.removeprefix("game/")] = bytecode
    loaded = {_module_of(name) for name in library if name.endswith(".pyc")}
    spare = {name: library.pop(name) for name in list(library) if _module_of(name) not in loaded}
    return Python(
        zipped(library),
        zipped(spare, ZIP_DEFLATED),
        sorted(set(map(_module_of, spare))),
        zipped(game),
        made["first-replies.json"],
    )


def _module_of(name: str) -> str:
    return name.partition("/")[0].partition(".")[0]


def unzipped(archive: bytes) -> dict[str, bytes]:
    with ZipFile(BytesIO(archive)) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def zipped(files: dict[str, bytes], compression: int = ZIP_STORED) -> bytes:
    """With no dates, so that a build can be repeated."""
    archive = BytesIO()
    with ZipFile(archive, "w") as opened:
        for name in sorted(files):
            opened.writestr(ZipInfo(name), files[name], compression)
    return archive.getvalue()


def files_under(folder: Path) -> dict[str, bytes]:
    paths = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*"))}
    return {
        name: path.read_bytes()
        for name, path in paths.items()
        if path.is_file() and "__pycache__" not in name
    }


def _sources() -> dict[str, bytes]:
    """The solver's too, though it never runs: shipped answers are found by a digest of it."""
    return {
        f"upcard/{name}": content
        for name, content in files_under(_PACKAGE).items()
        if name in _WORKER or not name.startswith(_UNUSED_ROOMS)
    }
