"""A backup is the saved games' SQLite file, with one more table that holds the user's own files."""

import os
import re
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from upcard.engine import BadInput
from upcard.store.database import Database
from upcard.store.errors import DamagedSave, NewerSave, UnwritableSave, guarding
from upcard.store.opening import bring_up_to_date, connect, connect_to_read, copy_into, format_of
from upcard.store.renumbering import renumber
from upcard.system.files import (
    check_writable,
    draft_beside,
    replacing,
    unused_name,
    write_user_file,
)

USER_FOLDERS = ("tables", "indices")

_BESIDE = ("-wal", "-shm", "-journal")  # SQLite's own files, which belong to the one named
_USER_FILE = re.compile(rf"({'|'.join(USER_FOLDERS)})/(?!\.\.?$)[^/\0]+")


def back_up(saves: Path, backup: Path) -> None:
    """Safe while a game is being played."""
    if backup.resolve() in [Path(f"{saves.resolve()}{ending}") for ending in ("", *_BESIDE)]:
        raise BadInput(f"{backup} holds the saved games themselves. Choose another name.")
    check_writable(backup)
    if backup.exists() and not backup.is_file():
        raise BadInput(f"{backup} is not an ordinary file. Choose another name.")
    with closing(Database(saves)) as database:
        _write_backup(database.sql, saves, backup)


def restore(backup: Path, saves: Path) -> Path | None:
    """Returns the copy of what was replaced. A file that is no sound backup changes nothing."""
    with guarding(saves):
        saves.parent.mkdir(parents=True, exist_ok=True)
        with draft_beside(saves) as draft, closing(connect(draft)) as restored:
            files = _read_backup(backup, restored, saves.parent)
            kept = _replace(saves, restored)
    for path, content in files.items():
        with guarding(path):
            path.parent.mkdir(exist_ok=True)
        write_user_file(path, content)
    return kept


def _write_backup(source: sqlite3.Connection, saves: Path, backup: Path) -> None:
    with _blaming(saves, backup), replacing(backup) as draft, closing(connect(draft)) as copy:
        copy_into(copy, source)
        _check(copy, saves)
        copy.execute("DROP TABLE IF EXISTS user_files")  # a backup may have been put in by hand
        copy.execute("CREATE TABLE user_files (name BLOB PRIMARY KEY, content BLOB NOT NULL)")
        copy.executemany("INSERT INTO user_files VALUES (?, ?)", _user_files(saves.parent))


@contextmanager
def _blaming(saves: Path, backup: Path) -> Iterator[None]:
    """Damage is the saved games', and any other failure is in writing the backup."""
    try:
        with guarding(saves):
            yield
    except UnwritableSave as error:
        cause = getattr(error.__cause__, "strerror", error.__cause__)
        raise BadInput(f"Cannot write {backup}: {cause}.") from None


def _user_files(home: Path) -> list[tuple[bytes, bytes]]:
    paths = (path for name in USER_FOLDERS for path in sorted((home / name).glob("*")))
    return [
        (os.fsencode(path.relative_to(home).as_posix()), path.read_bytes())
        for path in paths
        if path.is_file()
    ]


def _read_backup(backup: Path, restored: sqlite3.Connection, home: Path) -> dict[Path, bytes]:
    """Copies the games into `restored`, in today's format, and returns the user's files."""
    try:
        backup.open("rb").close()
    except OSError as error:
        raise BadInput(f"Cannot read {backup}: {error.strerror}.") from None
    try:
        with guarding(backup), closing(connect_to_read(backup)) as source:
            if not format_of(source, backup):
                raise DamagedSave(backup)
            _check(source, backup)
            files = _files_in(source, backup, home)
            with guarding(home):
                copy_into(restored, source)
        restored.execute("DROP TABLE IF EXISTS user_files")
        bring_up_to_date(restored, backup)
        with closing(Database(None)) as fresh:
            if _table_names(fresh.sql) - _table_names(restored):
                raise DamagedSave(backup)
    except DamagedSave:
        raise BadInput(
            f"{backup} is damaged, or is not a backup of Upcard. Nothing has changed."
        ) from None
    return files


def _files_in(source: sqlite3.Connection, backup: Path, home: Path) -> dict[Path, bytes]:
    files = {}
    if "user_files" in _table_names(source):
        query = "SELECT CAST(name AS BLOB), CAST(content AS BLOB) FROM user_files"
        for encoded, content in source.execute(query):
            name = os.fsdecode(encoded)
            if not _USER_FILE.fullmatch(name) or (home / name).parent.parent != home:
                raise DamagedSave(backup)
            files[home / name] = content
    return files


def _table_names(sql: sqlite3.Connection) -> set[str]:
    return {name for (name,) in sql.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}


def _check(sql: sqlite3.Connection, path: Path) -> None:
    if sql.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise DamagedSave(path)


def _replace(saves: Path, restored: sqlite3.Connection) -> Path | None:
    kept = unused_name(saves.with_stem(f"{saves.stem}-before-restore"))
    has_data = saves.exists() or _user_files(saves.parent)
    if has_data:
        try:
            if saves.exists():  # only reading, or SQLite would write its log into a damaged file
                with guarding(saves), closing(connect_to_read(saves)) as old:
                    _check(old, saves)
            with closing(Database(saves)) as database:
                _write_backup(database.sql, saves, kept)
        except (DamagedSave, NewerSave):
            _move_aside(saves, kept)
    # Through SQLite, so that a `-wal` file and any running game stay in step with the file.
    with closing(Database(saves)) as database:
        renumber(restored, database.sql)
        restored.backup(database.sql)
    return kept if has_data else None


def _move_aside(saves: Path, kept: Path) -> None:
    """What cannot be read is kept byte for byte, and the user's files in a folder beside it."""
    for name in USER_FOLDERS:
        if (saves.parent / name).is_dir():
            shutil.copytree(saves.parent / name, kept.with_suffix("") / name, dirs_exist_ok=True)
    for ending in (*_BESIDE, ""):
        if (file := Path(f"{saves}{ending}")).exists():
            file.rename(f"{kept}{ending}")
