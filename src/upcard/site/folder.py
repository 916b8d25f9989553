"""The folder that a site is written to. Only files that an earlier build wrote are replaced."""

import os
from contextlib import suppress
from pathlib import Path

import msgspec

from upcard.engine import BadInput
from upcard.system.files import check_writable, write_user_file, writing

LIST = "upcard-site.json"


def check_folder(out: Path) -> set[str]:
    """Before the long work. Returns the files of the site that is there."""
    with writing(out):
        if not os.path.lexists(out):
            nearest = next(path for path in [out, *out.absolute().parents] if path.parent.exists())
            check_writable(nearest)
            return set()
        if not out.is_dir():
            raise BadInput(f"{out} is not a folder. Name a new or empty one.")
        found = set(_entries(out))
        if others := sorted(found - _listed(out)):
            raise BadInput(
                f"{out} holds other files, such as {others[0]}. "
                "Name a new or empty folder, or one that upcard site wrote."
            )
        check_writable(out / LIST)
    return found


def write_folder(out: Path, files: dict[str, bytes]) -> None:
    """In order, so that the pages at the top come last, and name only what is already there."""
    old = check_folder(out)
    _write(out / LIST, _list_of(old | files.keys()))  # so a build that is cut short can be redone
    for name, content in files.items():
        _write(out / name, content)
    with writing(out):
        for name in old - {LIST, *files}:
            (out / name).unlink()
            for folder in Path(name).parents[:-1]:
                with suppress(OSError):  # it is not empty yet
                    (out / folder).rmdir()
    _write(out / LIST, _list_of(set(files)))


def _entries(out: Path) -> list[str]:
    if not (out / LIST).is_file():  # it may be a whole home folder, named by mistake
        return [path.name for path in out.iterdir()]
    files = (path for path in out.rglob("*") if path.is_symlink() or not path.is_dir())
    return [path.relative_to(out).as_posix() for path in files]


def _listed(out: Path) -> set[str]:
    try:
        return {LIST, *msgspec.json.decode((out / LIST).read_bytes(), type=list[str])}
    except (OSError, msgspec.DecodeError):
        return set()


def _list_of(names: set[str]) -> bytes:
    return msgspec.json.encode(sorted(names - {LIST}))


def _write(path: Path, content: bytes) -> None:
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    write_user_file(path, content)
