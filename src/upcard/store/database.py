"""The SQLite file: opening it safely, transactions, and what to say when it fails."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from upcard.engine import UpcardError

FORMAT = 1
APPLICATION_ID = 0x55504344  # "UPCD"

_ELSEWHERE = "or set UPCARD_HOME to another folder"
_UNWRITABLE = (
    "Cannot save to {path}: the file or its folder is read-only, or cannot be opened. "
    f"Make it writable, {_ELSEWHERE}."
)
_DAMAGED = (
    "{path} is damaged, or is not an Upcard file. It has been left as it is. "
    f"Restore it from a backup, move it away to start afresh, {_ELSEWHERE}."
)
_CAUSES = {
    sqlite3.SQLITE_FULL: "Cannot save to {path}: the disk is full. Free some space and try again.",
    sqlite3.SQLITE_IOERR: "Cannot save to {path}: the disk is full or failing. Free some space, "
    f"{_ELSEWHERE}.",
    sqlite3.SQLITE_BUSY: "Another program has locked {path}. Close it and try again.",
    sqlite3.SQLITE_READONLY: _UNWRITABLE,
    sqlite3.SQLITE_CANTOPEN: _UNWRITABLE,
    sqlite3.SQLITE_PERM: _UNWRITABLE,
}


class SaveError(UpcardError):
    """The saved games cannot be read or written. Nothing has changed."""


class Database:
    """With no path it lives in memory."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.locks: set[str] = set()  # the round locks held through this connection
        with self.guarded():
            if path:
                path.parent.mkdir(parents=True, exist_ok=True)
                if path.exists() and path.stat().st_size == 1:  # SQLite would take it for empty
                    raise SaveError(_DAMAGED.format(path=path))
            self.sql = sqlite3.connect(
                path or ":memory:", timeout=10, isolation_level=None, check_same_thread=False
            )
            try:
                self._prepare()
            except BaseException:
                self.sql.close()
                raise

    @contextmanager
    def guarded(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, msgspec.DecodeError, UnicodeDecodeError) as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            raise SaveError(_CAUSES.get(code, _DAMAGED).format(path=self.path)) from error
        except OSError as error:
            raise SaveError(
                f"Cannot save to {self.path}: {error.strerror}. Put that right, {_ELSEWHERE}."
            ) from error

    @contextmanager
    def distrusted(self) -> Iterator[None]:
        """Around reading: SQLite keeps no checksums, so a sound file can hold nonsense."""
        try:
            with self.guarded():
                yield
        except (ValueError, TypeError, ArithmeticError) as error:
            raise SaveError(_DAMAGED.format(path=self.path)) from error

    @contextmanager
    def transaction(self, *, write: bool = True) -> Iterator[sqlite3.Connection]:
        with self.guarded() if write else self.distrusted(), self.sql:
            self.sql.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield self.sql

    def _prepare(self) -> None:
        with self.transaction(write=False):
            is_new = self._is_new()
        if is_new:
            with self.transaction() as sql:
                if self._is_new():  # another program may have got there first
                    schema = Path(__file__).with_name("schema.sql").read_text("utf-8")
                    for statement in schema.split(";"):
                        sql.execute(statement)
                    sql.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                    sql.execute(f"PRAGMA user_version = {FORMAT}")
        try:
            # Readers never block a move, and a killed program loses nothing that it committed.
            self.sql.execute("PRAGMA journal_mode = WAL")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:  # busy: another is switching it
                raise
        self.sql.execute("PRAGMA synchronous = NORMAL")

    def _is_new(self) -> bool:
        owner, version, tables = self.sql.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) "
            "FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if version > FORMAT:
            raise SaveError(
                f"{self.path} was saved by a newer version of Upcard (format {version}; this one "
                f"reads {FORMAT}). It has been left as it is. Upgrade Upcard, {_ELSEWHERE}."
            )
        if (owner, version, tables) == (0, 0, 0):
            return True
        if (owner, version) != (APPLICATION_ID, FORMAT):
            raise SaveError(_DAMAGED.format(path=self.path))
        return False
