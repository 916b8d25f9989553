"""Connecting to a file of saved games, copying it, and raising its format."""

import filecmp
import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from random import random

from upcard.store.errors import DamagedSave, NewerSave, UnwritableSave, checking_for_damage
from upcard.store.migrations import FORMAT, create, upgrade
from upcard.system.files import draft_beside, unused_name

APPLICATION_ID = 0x55504344  # "UPCD"

_TRIES_TO_BE_ALONE = 20


def connect(path: Path | str, *, uri: bool = False) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=10, isolation_level=None, check_same_thread=False, uri=uri)


def connect_to_read(path: Path) -> sqlite3.Connection:
    """A connection that writes nothing, and still sees the rounds in a `-wal` file."""
    path = path.resolve()
    if not Path(f"{path}-wal").exists():
        return connect(f"{uri_of(path)}?immutable=1", uri=True)
    with (
        suppress(sqlite3.OperationalError),
        closed_on_failure(connect(f"{uri_of(path)}?mode=ro", uri=True)) as sql,
    ):
        sql.execute("PRAGMA user_version")  # fails if no other program has made the log's index
        return sql
    # SQLite keeps that index in memory only for a sole user, which must then take no lock.
    unlocked = "win32-none" if sys.platform == "win32" else "unix-none"
    sql = connect(f"{uri_of(path)}?mode=ro&vfs={unlocked}", uri=True)
    sql.execute("PRAGMA locking_mode = EXCLUSIVE")
    return sql


def uri_of(path: PurePath) -> str:
    """The path as SQLite wants it. SQLite takes no host, so a Windows share's joins the path."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def format_of(sql: sqlite3.Connection, path: Path | None) -> int:
    """The format of the saved games, or 0 for an empty file. Any other file is refused."""
    owner, version, tables = sql.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if (owner, version, tables) == (0, 0, 0):
        return 0
    if owner != APPLICATION_ID or version < 1:
        raise DamagedSave(path)
    if version > FORMAT:
        raise NewerSave(
            f"{path} was saved by a newer version of Upcard (format {version}; this one "
            f"reads {FORMAT}). It has been left as it is. Upgrade Upcard to open it."
        )
    return int(version)


def bring_up_to_date(sql: sqlite3.Connection, path: Path | None) -> None:
    """Creates the tables or migrates them, in one transaction."""
    if format_of(sql, path) == FORMAT:
        return
    sql.execute("PRAGMA page_size = 4096")  # for a new file: a restore needs equal pages
    with checking_for_damage(path), sql:
        sql.execute("BEGIN IMMEDIATE")
        found = format_of(sql, path)  # another program may have got there first
        if found == 0:
            create(sql)
        elif found < FORMAT:
            upgrade(sql, found)
        sql.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        sql.execute(f"PRAGMA user_version = {FORMAT}")


def migrate_file(path: Path) -> None:
    """Raises the format of an older file, after keeping a copy of it.

    No other program may have the file open: an older Upcard would go on writing its own format.
    """
    for _ in range(_TRIES_TO_BE_ALONE):
        with closing(connect(path)) as sql:
            found = format_of(sql, path)
            if found in (0, FORMAT):
                return
            if _lock_others_out(sql):
                _keep_copy(sql, path.with_stem(f"{path.stem}-format-{found}"))
                bring_up_to_date(sql, path)
                return
        time.sleep(random() / 20)  # the other may be this version, starting at the same moment
    raise UnwritableSave(
        f"An older Upcard has {path} open, so the saved games cannot be brought up to date. "
        "Close it, and try again."
    )


def _lock_others_out(sql: sqlite3.Connection) -> bool:
    """Whether this is the only connection. If so, it stays the only one until it is closed."""
    sql.execute("PRAGMA busy_timeout = 0")
    sql.execute("PRAGMA locking_mode = EXCLUSIVE")
    try:
        sql.executescript("BEGIN EXCLUSIVE; COMMIT")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True


def _keep_copy(sql: sqlite3.Connection, name: Path) -> None:
    """Copies the database to this name or a numbered one, unless the same copy is there."""
    with draft_beside(name) as draft:
        with closing(connect(draft)) as copy:
            copy_into(copy, sql)
        if not (name.exists() and filecmp.cmp(name, draft, shallow=False)):
            draft.replace(unused_name(name))


def copy_into(draft: sqlite3.Connection, source: sqlite3.Connection) -> None:
    """Copies a database as one file, with no `-wal` beside it."""
    source.backup(draft)
    draft.execute("PRAGMA locking_mode = EXCLUSIVE")  # or leaving WAL would need shared memory
    draft.execute("PRAGMA journal_mode = MEMORY")


@contextmanager
def closed_on_failure(sql: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
    try:
        yield sql
    except BaseException:
        sql.close()
        raise
