"""Restoring a backup: everything is unpacked and checked first, and then all changes or nothing."""

import os
import shutil
import sqlite3
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from upcard.engine import BadInput
from upcard.store.backup import (
    SQLITE_ENDINGS,
    USER_FOLDERS,
    check_pages,
    sql_tables,
    user_files,
    write_backup,
)
from upcard.store.database import Database
from upcard.store.errors import DamagedSave, NewerSave, explaining_failures
from upcard.store.opening import bring_up_to_date, connect, connect_to_read, copy_into, format_of
from upcard.store.profiles import TABLES_BY_PROFILE, new_profile_id
from upcard.store.store import Store
from upcard.system.files import flush_to_disk, unused_name


class Restored(NamedTuple):
    kept: Path | None  # the copy of what was replaced, if there was anything
    replaced_files: list[str]  # the user's tables and indices that differed from the backup's


def restore(backup: Path, saves: Path, check_games: Callable[[Store], None]) -> Restored:
    """Puts the backup in place of the saved games, and keeps a copy of those.

    `check_games` reads the backup's games, and raises DamagedSave if it cannot.
    """
    home = saves.parent
    with explaining_failures(saves):
        home.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".restoring-", dir=home) as scratch:
            unpacked = Path(scratch, "new", saves.name)
            files = _unpack(backup, unpacked, check_games)
            changed = [name for name in files if _differs(home / name, files[name])]
            for name in changed:
                _check_place(home, name)
            replaced = [name for name in changed if os.path.lexists(home / name)]
            with ExitStack() as undo:
                kept = _keep_copy(saves, undo)
                for name in changed:
                    _put_file(unpacked.parent / name, home / name, undo)
                _put_games(unpacked, saves)  # last, as it is the one step that cannot be undone
                undo.pop_all()
    return Restored(kept, replaced)


def _unpack(backup: Path, saves: Path, check_games: Callable[[Store], None]) -> dict[str, bytes]:
    """Makes a data folder of the backup, in today's format, and returns the user's files."""
    try:
        backup.open("rb").close()
    except OSError as error:
        raise BadInput(f"Cannot read {backup}: {error.strerror}.") from None
    saves.parent.mkdir()
    try:
        files = _copy_games(backup, saves)
        with Store(saves) as games, Store(None) as fresh:
            if sql_tables(fresh.database.sql) - sql_tables(games.database.sql):
                raise DamagedSave(backup)
            games.database.sql.execute("PRAGMA query_only = ON")
            check_games(games)
    except DamagedSave:
        raise BadInput(
            f"{backup} is damaged, or is not a backup of Upcard. Nothing has changed."
        ) from None
    for name, content in files.items():
        path = saves.parent / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        flush_to_disk(path)
    return files


def _copy_games(backup: Path, saves: Path) -> dict[str, bytes]:
    """Copies the backup's games to `saves`, and returns the user's files that it holds."""
    with explaining_failures(backup), closing(connect_to_read(backup)) as source:
        if not format_of(source, backup):
            raise DamagedSave(backup)
        check_pages(source, backup)
        files = {}
        if "user_files" in sql_tables(source):
            query = "SELECT CAST(name AS BLOB), CAST(content AS BLOB) FROM user_files"
            for name, content in source.execute(query):
                if name is None or content is None or not _is_user_file(os.fsdecode(name)):
                    raise DamagedSave(backup)
                files[os.fsdecode(name)] = content
        with explaining_failures(saves.parent), closing(connect(saves)) as copy:
            copy_into(copy, source)
            copy.execute("DROP TABLE IF EXISTS user_files")
            bring_up_to_date(copy, backup)
    return files


def _is_user_file(name: str) -> bool:
    """Whether the name stays inside one of the user's folders, as this system reads it."""
    folder, *rest = name.split("/")
    are_plain = all(part == Path(part).name and part not in ("", "..") for part in rest)
    return folder in USER_FOLDERS and bool(rest) and are_plain and "\0" not in name


def _differs(path: Path, content: bytes) -> bool:
    return not path.is_file() or path.read_bytes() != content


def _check_place(home: Path, name: str) -> None:
    """Refuses a file that has no place in the data folder, or whose place is outside it."""
    for folder in Path(name).parents[:-1]:
        if (home / folder).is_symlink():
            raise BadInput(
                f"The backup has {name}, but {home / folder} is a link, and restoring writes "
                "nothing outside the data folder. Move the link away. Nothing has changed."
            )
        if (home / folder).is_file():
            raise BadInput(_in_the_way(name, home / folder))
    if (home / name).is_dir():
        raise BadInput(_in_the_way(name, home / name))


def _in_the_way(name: str, path: Path) -> str:
    return f"The backup has {name}, but {path} is in its way. Move that. Nothing has changed."


def _keep_copy(saves: Path, undo: ExitStack) -> Path | None:
    """Backs up what is about to be replaced, if there is anything."""
    if not saves.exists() and not user_files(saves.parent):
        return None
    kept = unused_name(saves.with_stem(f"{saves.stem}-before-restore"))
    try:
        if saves.exists():  # only reading, or SQLite would write its log into a damaged file
            with explaining_failures(saves), closing(connect_to_read(saves)) as old:
                check_pages(old, saves)
        with closing(Database(saves)) as database:
            write_backup(database.sql, saves, kept)
        undo.callback(kept.unlink)
    except (DamagedSave, NewerSave):
        _move_aside(saves, kept, undo)
    return kept


def _move_aside(saves: Path, kept: Path, undo: ExitStack) -> None:
    """Keeps games that cannot be read byte for byte, and the user's files in a folder beside."""
    for name in USER_FOLDERS:
        if (saves.parent / name).is_dir():
            shutil.copytree(saves.parent / name, kept.with_suffix("") / name, dirs_exist_ok=True)
    for ending in SQLITE_ENDINGS:
        if (file := Path(f"{saves}{ending}")).exists():
            _move(file, Path(f"{kept}{ending}"), undo)


def _put_file(unpacked: Path, path: Path, undo: ExitStack) -> None:
    """Moves a file into place. A link there is itself replaced, and never written through."""
    for folder in reversed(path.parents):
        if not folder.exists():
            folder.mkdir()
            undo.callback(folder.rmdir)
    if os.path.lexists(path):
        _move(path, unused_name(unpacked), undo)
    _move(unpacked, path, undo)


def _move(old: Path, new: Path, undo: ExitStack) -> None:
    old.replace(new)
    undo.callback(new.replace, old)


def _put_games(unpacked: Path, saves: Path) -> None:
    """Writes through SQLite, so that a `-wal` file and any running game stay in step."""
    with closing(Database(saves)) as database, closing(connect(unpacked)) as restored:
        with database.transaction() as replaced:
            _renumber(restored, replaced)
        restored.backup(database.sql)


def _renumber(restored: sqlite3.Connection, replaced: sqlite3.Connection) -> None:
    """Renumbers restored games, so that a window left open cannot mistake them for the old ones.

    A window knows its profile by an id, and what it last saw by a step. A profile takes the id
    that its name has now, or else a new one.
    """
    ids_now = dict(replaced.execute("SELECT folded, id FROM profiles"))
    changes = []
    for name, id in restored.execute("SELECT folded, id FROM profiles").fetchall():
        new_id = ids_now.get(name) or new_profile_id()
        if new_id != id:
            changes.append((new_id, id))
    (last_step,) = replaced.execute("SELECT coalesce(max(step), 0) FROM seats").fetchone()
    with restored:
        restored.execute("BEGIN")
        for table, column in [("profiles", "id"), *((it, "profile") for it in TABLES_BY_PROFILE)]:
            # By way of negative ids, as two profiles may swap theirs.
            restored.executemany(f"UPDATE {table} SET {column} = -? WHERE {column} = ?", changes)
            restored.execute(f"UPDATE {table} SET {column} = -{column} WHERE {column} < 0")
        restored.execute("UPDATE seats SET step = max(step, ?)", [last_step + 1])
