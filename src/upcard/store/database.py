"""The SQLite file: opening it safely, and transactions."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

from upcard.store.errors import (
    DamagedSave,
    SaveError,
    UnwritableSave,
    checking_for_damage,
    explaining_failures,
)
from upcard.store.migrations import FORMAT
from upcard.store.opening import (
    bring_up_to_date,
    closed_on_failure,
    connect,
    connect_to_read,
    format_of,
    migrate_file,
)
from upcard.system import IN_BROWSER


class Database:
    """The file of saved games, or with no path one in memory. A read-only file can be read."""

    def __init__(self, path: Path | None) -> None:
        if sqlite3.sqlite_version_info < (3, 25):
            raise SaveError(
                f"Upcard needs SQLite 3.25 or later, and this Python has {sqlite3.sqlite_version}. "
                "Your saved games are unharmed. Install Upcard with a newer Python."
            )
        self.path = path
        self.locks: set[str] = set()  # the round locks held through this connection
        self._unwritable: UnwritableSave | None = None
        try:
            self.sql = self._open()
        except UnwritableSave as error:
            if not (path and os.path.isfile(path)):  # noqa: PTH113 - Path's raises if refused
                raise
            self.sql, self._unwritable = self._open_to_read(path), error

    def close(self) -> None:
        """Closes the file. The last program to do so moves all of the `-wal` file into it."""
        self.sql.close()

    def explaining_failures(self) -> AbstractContextManager[None]:
        """A block in which any failure of SQLite or the disk raises a SaveError."""
        return explaining_failures(self.path, self._unwritable)

    def checking_for_damage(self) -> AbstractContextManager[None]:
        """A block that reads saved data, in which nonsense raises DamagedSave."""
        return checking_for_damage(self.path, self._unwritable)

    @contextmanager
    def transaction(self, *, write: bool = True) -> Iterator[sqlite3.Connection]:
        if write and self._unwritable:  # the cause may be gone by now
            writable = self._open()
            self.sql.close()
            self.sql, self._unwritable = writable, None
        with self.explaining_failures() if write else self.checking_for_damage(), self.sql:
            self.sql.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield self.sql

    def _open(self) -> sqlite3.Connection:
        with explaining_failures(self.path):
            if self.path:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                if self.path.exists() and self.path.stat().st_size == 1:  # SQLite calls it empty
                    raise DamagedSave(self.path)
                migrate_file(self.path)
            with closed_on_failure(connect(self.path or ":memory:")) as sql:
                bring_up_to_date(sql, self.path)
                _choose_journal(sql)
                return sql

    def _open_to_read(self, path: Path) -> sqlite3.Connection:
        with explaining_failures(path), closed_on_failure(connect_to_read(path)) as sql:
            if format_of(sql, path) == FORMAT:
                return sql
            with closing(sql):
                in_memory = connect(":memory:")
                sql.backup(in_memory)
            bring_up_to_date(in_memory, path)
            in_memory.execute("PRAGMA query_only = ON")
            return in_memory


def _choose_journal(sql: sqlite3.Connection) -> None:
    if IN_BROWSER:  # the file is in memory, and the page stores each change to it whole
        sql.execute("PRAGMA journal_mode = MEMORY")
        return
    try:
        # Readers never block a move, and a killed program loses nothing that it committed.
        sql.execute("PRAGMA journal_mode = WAL")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:  # busy: another is switching it
            raise
    # A move is on the disk before it is shown, so not even a power cut undoes it.
    sql.execute("PRAGMA synchronous = FULL")
    sql.execute("PRAGMA fullfsync = ON")  # on macOS, a plain sync stops at the drive's cache
