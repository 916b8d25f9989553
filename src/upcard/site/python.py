"""Packing the Python that the page runs, with bytecode, so that it starts without compiling."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZipFile, ZipInfo

import upcard
from upcard.site.runtime import Runtime, run, tool

_PACKAGE = Path(upcard.__file__).parent
_UNUSED_ROOMS = ("cli/", "gym/", "notebook/", "terminal/", "web/static/", "site/")
_WORKER = ("site/__init__.py", "site/worker.py")
# Large parts of the standard library that a game in a page has no use for.
_UNUSED_MODULES = (
    *("_pyrepl/", "ctypes/", "multiprocessing/", "unittest/", "wsgiref/", "xml"),
    *("doctest.", "imaplib.", "mailbox.", "pdb.", "pydoc", "smtplib.", "tarfile."),
    *("encodings/iso", "encodings/mac_", "encodings/cp1", "encodings/cp7", "encodings/cp8"),
)


class Python(NamedTuple):
    library: bytes  # the standard library, as a zip
    game: bytes  # Upcard and msgspec, as a zip
    first_replies: bytes  # JSON


def pack_python(runtime: Runtime, tables: dict[str, bytes]) -> Python:
    """Only Pyodide's own Python can make its bytecode, so this starts it once, under Node."""
    library = {
        name: content
        for name, content in unzipped(runtime.pyodide["python_stdlib.zip"]).items()
        if not name.startswith(_UNUSED_MODULES)
    }
    game = _sources() | unzipped(runtime.msgspec)
    game |= {f"tables/{name}": text for name, text in tables.items()}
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
    return Python(zipped(library), zipped(game), made["first-replies.json"])


def unzipped(archive: bytes) -> dict[str, bytes]:
    with ZipFile(BytesIO(archive)) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def zipped(files: dict[str, bytes]) -> bytes:
    """With no dates, so that a build can be repeated. It is smaller compressed later, whole."""
    archive = BytesIO()
    with ZipFile(archive, "w") as opened:
        for name in sorted(files):
            opened.writestr(ZipInfo(name), files[name])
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
