"""Making a backup: the saved games' SQLite file, with one more table for the user's own files."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from upcard.engine import BadInput
from upcard.store.database import Database
from upcard.store.errors import (
    DamagedSave,
    SaveError,
    UnwritableSave,
    explaining_failures,
)
from upcard.store.opening import connect, connect_to_read, copy_into, format_of
from upcard.system import IN_BROWSER
from upcard.system.files import check_writable, replacing

USER_FOLDERS = ("tables", "indices")
SQLITE_ENDINGS = ("-wal", "-shm", "-journal", "")  # of the files that make up one database

# For each kind of thing in a backup, what tells one from another and stays as play goes on.
_CONTENTS = {
    "profiles": "SELECT folded FROM profiles",
    "notes": "SELECT folded, topic FROM notes JOIN profiles ON id = profile",
    "rounds": "SELECT seat, number, time, cards FROM rounds "
    "WHERE id IN (SELECT max(id) FROM rounds GROUP BY seat)",
    "visits": "SELECT body FROM visits",
    "user_files": "SELECT name FROM user_files",
}
_SAME_ROUND = "SELECT 1 FROM rounds WHERE seat = ? AND number = ? AND time = ? AND cards = ?"


def back_up(saves: Path, backup: Path, agree: Callable[[str], bool] = lambda loss: False) -> bool:
    """Writes the backup, safely while a game is being played, and returns whether it did.

    If that would destroy something, `agree` is first told what, and may say no.
    """
    if backup.resolve() in [Path(f"{saves.resolve()}{ending}") for ending in SQLITE_ENDINGS]:
        raise BadInput(f"{backup} holds the saved games themselves. Choose another name.")
    check_writable(backup)
    if backup.exists() and not backup.is_file():
        raise BadInput(f"{backup} is not an ordinary file. Choose another name.")
    with closing(Database(saves)) as database:
        loss = _loss_in_replacing(backup, database.sql, saves.parent)
        if loss and not agree(loss):
            return False
        write_backup(database.sql, saves, backup)
    return True


def write_backup(games: sqlite3.Connection, saves: Path, backup: Path) -> None:
    """Replaces `backup`, whole or not at all, with these games and the files beside `saves`."""
    files = [(os.fsencode(name), content) for name, content in user_files(saves.parent).items()]
    with _blaming(saves, backup), replacing(backup) as draft, closing(connect(draft)) as copy:
        copy_into(copy, games)
        check_pages(copy, saves)
        copy.execute("DROP TABLE IF EXISTS user_files")  # a backup may have been put in by hand
        copy.execute("CREATE TABLE user_files (name BLOB PRIMARY KEY, content BLOB NOT NULL)")
        copy.executemany("INSERT INTO user_files VALUES (?, ?)", files)


def user_files(home: Path) -> dict[str, bytes]:
    """The user's tables and indices, subfolders too, by their paths from the data folder."""
    files = {}
    for folder in USER_FOLDERS:
        for path in sorted((home / folder).rglob("*")):
            is_publishers = IN_BROWSER and path.is_symlink()  # the site links its own tables in
            if path.is_file() and not is_publishers:
                try:
                    files[path.relative_to(home).as_posix()] = path.read_bytes()
                except OSError as error:
                    raise BadInput(f"Cannot read {path}: {error.strerror}.") from None
    return files


def sql_tables(sql: sqlite3.Connection) -> set[str]:
    return {name for (name,) in sql.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}


def check_pages(sql: sqlite3.Connection, path: Path) -> None:
    """Raises DamagedSave unless SQLite finds the file's structure sound."""
    if sql.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise DamagedSave(path)


def _loss_in_replacing(backup: Path, games: sqlite3.Connection, home: Path) -> str | None:
    """A sentence on what would be lost. An earlier backup of the same games is no loss."""
    if not backup.exists() or not backup.stat().st_size:
        return None
    try:
        with explaining_failures(backup), closing(connect_to_read(backup)) as old:
            format_of(old, backup)
            if "user_files" not in sql_tables(old):
                raise DamagedSave(backup)
            if _is_earlier_copy(old, games, home):
                return None
            (rounds,) = old.execute("SELECT count(*) FROM rounds").fetchone()
    except SaveError:
        return f"{backup} is already there, and is not a backup that this Upcard can read."
    return (
        f"{backup} is a backup with players, rounds, visits or files that your saved games "
        f"do not have (rounds in it: {rounds:,})."
    )


def _is_earlier_copy(old: sqlite3.Connection, games: sqlite3.Connection, home: Path) -> bool:
    for table in _CONTENTS.keys() & sql_tables(old):
        then = set(old.execute(_CONTENTS[table]))
        if table == "rounds":
            now = {round for round in then if games.execute(_SAME_ROUND, round).fetchone()}
        elif table == "user_files":
            now = {(os.fsencode(name),) for name in user_files(home)}
        else:
            now = set(games.execute(_CONTENTS[table]))
        if then - now:
            return False
    return True


@contextmanager
def _blaming(saves: Path, backup: Path) -> Iterator[None]:
    """Blames damage on the saved games, and any other failure on the writing of the backup."""
    try:
        with explaining_failures(saves):
            yield
    except UnwritableSave as error:
        cause = getattr(error.__cause__, "strerror", error.__cause__)
        raise BadInput(f"Cannot write {backup}: {cause}.") from None
