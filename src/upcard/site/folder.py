"""The folder that a site is written to. Only files that an earlier build wrote are replaced."""

import os
from contextlib import suppress
from pathlib import Path

import msgspec

from upcard.engine import BadInput
from upcard.system.files import check_writable, write_user_file, writing

LIST = "upcard-site.json"


def check_folder(out: Path) -> set[str]:
    """Refuses a folder that is not fit for a site. Returns the files of the site that is there."""
    with writing(out):
        if not os.path.lexists(out):
            nearest = next(path for path in [out, *out.absolute().parents] if path.parent.exists())
            check_writable(nearest)
            return set()
        if not out.is_dir():
            raise BadInput(f"{out} is not a folder. Name a new or empty one.")
        listed = _listed(out)
        others = sorted(path.name for path in out.iterdir() if not _is_incidental(path.name))
        if others and not listed:  # it may be a whole home folder, named by mistake
            raise BadInput(
                f"{out} holds other files, such as {others[0]}. "
                "Name a new or empty folder, or one that upcard site wrote."
            )
        check_writable(out / LIST)
        return listed.intersection(_files_in(out)) if listed else set()


def write_folder(out: Path, files: dict[str, bytes]) -> None:
    """Writes in order, so that the pages at the top come last, and name only what is there."""
    old = check_folder(out)
    theirs = [name for name in files if name not in old and os.path.lexists(out / name)]
    if in_the_way := [name for name in theirs if not _is_incidental(name)]:
        raise BadInput(f"{out / in_the_way[0]} is not from upcard site. Move it out of the way.")
    files = {name: content for name, content in files.items() if name not in theirs}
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


def _is_incidental(name: str) -> bool:
    """Whether a system, git or a host would put such a file in a folder that counts as empty."""
    return name.startswith(".") or name.lower() in ("cname", "thumbs.db", "desktop.ini")


def _files_in(out: Path) -> list[str]:
    files = (path for path in out.rglob("*") if path.is_file() and not path.is_symlink())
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
