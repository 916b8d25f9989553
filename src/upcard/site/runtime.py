"""Fetching Pyodide and the libraries that run under it, with the user's own npm and pip."""

import shutil
import subprocess
import sys
import tarfile
from collections.abc import Callable
from functools import partial
from hashlib import sha256
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from upcard.engine import UpcardError
from upcard.system.files import cache_folder, write_user_file, writing

PYODIDE = "314.0.8"

_PYODIDE_SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
_WHEELS = {  # each one's version and SHA-256
    "msgspec": ("0.23.0", "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831"),
    "numpy": ("2.6.0", "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"),
    "tomlkit": ("0.15.3", "a83ce6de3b648e68dd9b50aabadad749ba823eb58b1d026f3c0a283c4767a9c1"),
    "openpyxl": ("3.1.5", "5282c12b107bffeef825f4617dc029afaf41d0ea60823bbb665ef3079dc79de2"),
    "et-xmlfile": ("2.0.0", "7a91720bc756843502c3b7504c77b8fe44217c85c537d85037f0f536151b2caa"),
}
_WHEEL_TAGS = ("--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32")
_NEEDS = {
    "node": "node and npm, and node was not found. Install Node.js: https://nodejs.org",
    "npm": "npm, which was not found. It comes with Node.js: https://nodejs.org",
    "pip": f"pip, which was not found. Run: {sys.executable} -m ensurepip",
}


class BuildError(UpcardError):
    """A tool is missing or has failed. Nothing has been written."""


class Runtime(NamedTuple):
    pyodide: dict[str, bytes]  # the files of its npm package
    wheels: dict[str, bytes]


def fetch_runtime() -> Runtime:
    tool("node")  # missed now, and not after the tables are solved
    package = _fetch(f"Pyodide {PYODIDE}", _PYODIDE_SHA256, _npm_pack)
    with tarfile.open(fileobj=BytesIO(package)) as archive:
        files = {Path(member.name).name: archive.extractfile(member) for member in archive}
        pyodide = {name: file.read() for name, file in files.items() if file}
    wheels = {
        name: _fetch(f"{name} {version}", digest, partial(_pip_download, f"{name}=={version}"))
        for name, (version, digest) in _WHEELS.items()
    }
    return Runtime(pyodide, wheels)


def tool(*names: str) -> str:
    """The path of the first of these programs that is installed."""
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    raise BuildError(f"Building the site needs {_NEEDS[names[0]]}")


def run(doing: str, command: list[str]) -> None:
    ran = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
    )
    if ran.returncode:
        said = " ".join(" ".join(ran.stderr.splitlines()[-8:]).split())[-800:]
        raise BuildError(f"Could not {doing}. {Path(command[0]).stem} said: {said}")


def _npm_pack(folder: str) -> list[str]:
    return [tool("npm"), "pack", f"pyodide@{PYODIDE}", "--pack-destination", folder]


def _pip_download(requirement: str, folder: str) -> list[str]:
    pip = [sys.executable, "-m", "pip"] if find_spec("pip") else [tool("pip", "pip3")]
    only_the_wheel = ("--no-deps", "--only-binary=:all:", *_WHEEL_TAGS)
    return [*pip, "download", requirement, *only_the_wheel, "--dest", folder]


def _fetch(what: str, digest: str, command: Callable[[str], list[str]]) -> bytes:
    """Downloads a file by that command, or takes it from the cache folder."""
    kept = cache_folder() / "site" / digest
    if kept.is_file() and sha256(content := kept.read_bytes()).hexdigest() == digest:
        return content
    with TemporaryDirectory() as folder:
        run(f"fetch {what}", command(folder))
        content = b"".join(file.read_bytes() for file in Path(folder).iterdir())
    if sha256(content).hexdigest() != digest:
        raise BuildError(
            f"The copy of {what} that was fetched is not the one that Upcard was tested with: "
            "its hash differs. Check the registry in your npm and pip settings."
        )
    with writing(kept):
        kept.parent.mkdir(parents=True, exist_ok=True)
    write_user_file(kept, content)
    return content
