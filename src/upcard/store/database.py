"""The SQLite file: opening it safely, transactions, and what to say when it fails."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path

import msgspec

from upcard.engine import UpcardError
from upcard.files import replacing, unused_name

try:
    from upcard.store.migrations import FORMAT, create, upgrade
except ModuleNotFoundError:
    FORMAT = 1

    def create(sql: sqlite3.Connection) -> None:
        for statement in Path(__file__).with_name("schema.sql").read_text("utf-8").split(";"):
            sql.execute(statement)

    def upgrade(sql: sqlite3.Connection, from_format: int) -> None:
        raise NotImplementedError


APPLICATION_ID = 0x55504344  # "UPCD"
OLDEST_SQLITE = (3, 25)
IN_BROWSER = sys.platform == "emscripten"

_ELSEWHERE = "or set UPCARD_HOME to another folder"
_UNWRITABLE = (
    "Cannot save to {path}: the file or its folder is read-only, or cannot be opened. "
    f"Make it writable, {_ELSEWHERE}."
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
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CONSTRAINT)
# Damage that SQLite, or Python's module for it, reports with no code of its own.
_DAMAGE_IN_WORDS = ("no such table", "no such column", "unsupported file", "Could not decode")


class SaveError(UpcardError):
    """The saved games cannot be read or written. Nothing has changed."""


class UnwritableSave(SaveError):
    """The disk is full or read-only."""


class DamagedSave(SaveError):
    """Made with the file's path."""

    def __str__(self) -> str:
        ways_out = f"Run upcard restore with a backup, move it away to start afresh, {_ELSEWHERE}"
        if IN_BROWSER:
            ways_out = "Restore a backup in Settings"
        damaged = "is damaged, or is not an Upcard file. It has been left as it is."
        return f"{super().__str__()} {damaged} {ways_out}."


class NewerSave(SaveError):
    """It has a format that this version does not know."""


class Database:
    """With no path it lives in memory. Where nothing can be written, it can still be read."""

    def __init__(self, path: Path | None) -> None:
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            raise SaveError(
                "Upcard needs SQLite {}.{} or later, ".format(*OLDEST_SQLITE)
                + f"and this Python has {sqlite3.sqlite_version}. Your saved games are unharmed. "
                "Install Upcard with a newer Python."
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
        """The last program to close the file moves all of the `-wal` file into it."""
        self.sql.close()

    def guarded(self) -> AbstractContextManager[None]:
        return guarding(self.path, self._unwritable)

    def distrusted(self) -> AbstractContextManager[None]:
        """Around reading: SQLite keeps no checksums, so a sound file can hold nonsense."""
        return _distrusting(self.path, self._unwritable)

    @contextmanager
    def transaction(self, *, write: bool = True) -> Iterator[sqlite3.Connection]:
        if write and self._unwritable:  # there may be room by now
            self.sql, self._unwritable, read_only = self._open(), None, self.sql
            read_only.close()
        with self.guarded() if write else self.distrusted(), self.sql:
            self.sql.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield self.sql

    def _open(self) -> sqlite3.Connection:
        with guarding(self.path):
            if self.path:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                if self.path.exists() and self.path.stat().st_size == 1:  # SQLite calls it empty
                    raise DamagedSave(self.path)
            with _closed_on_failure(connect(self.path or ":memory:")) as sql:
                bring_up_to_date(sql, self.path, keep_copy=True)
                _choose_journal(sql)
                return sql

    def _open_to_read(self, path: Path) -> sqlite3.Connection:
        with guarding(path), _closed_on_failure(connect_to_read(path)) as sql:
            if format_of(sql, path) == FORMAT:
                return sql
            with closing(sql):
                in_memory = connect(":memory:")
                sql.backup(in_memory)
            bring_up_to_date(in_memory, path)
            in_memory.execute("PRAGMA query_only = ON")
            return in_memory


def connect(path: Path | str, *, uri: bool = False) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=10, isolation_level=None, check_same_thread=False, uri=uri)


def connect_to_read(path: Path) -> sqlite3.Connection:
    """It needs to write nothing, and still sees the rounds in a `-wal` file."""
    path = path.resolve()
    if not Path(f"{path}-wal").exists():
        return connect(f"{path.as_uri()}?immutable=1", uri=True)
    with (
        suppress(sqlite3.OperationalError),
        _closed_on_failure(connect(f"{path.as_uri()}?mode=ro", uri=True)) as sql,
    ):
        sql.execute("PRAGMA user_version")  # fails if no other program has made the log's index
        return sql
    # SQLite keeps that index in memory only for a sole user, which must then take no lock.
    unlocked = "win32-none" if sys.platform == "win32" else "unix-none"
    sql = connect(f"{path.as_uri()}?mode=ro&vfs={unlocked}", uri=True)
    sql.execute("PRAGMA locking_mode = EXCLUSIVE")
    return sql


def format_of(sql: sqlite3.Connection, path: Path | None) -> int:
    """0 for an empty file."""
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


def bring_up_to_date(
    sql: sqlite3.Connection, path: Path | None, *, keep_copy: bool = False
) -> None:
    """Creates the tables or migrates them, in one transaction."""
    if format_of(sql, path) == FORMAT:
        return
    sql.execute("PRAGMA page_size = 4096")  # for a new file: a restore needs equal pages
    with _distrusting(path), sql:
        sql.execute("BEGIN IMMEDIATE")
        found = format_of(sql, path)  # another program may have got there first
        if found == 0:
            create(sql)
        elif found < FORMAT:
            if path and keep_copy:
                with closing(connect(path)) as old:  # `sql` cannot be copied in a transaction
                    write_copy(old, unused_name(path.with_stem(f"{path.stem}-format-{found}")))
            upgrade(sql, found)
        sql.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        sql.execute(f"PRAGMA user_version = {FORMAT}")


def write_copy(sql: sqlite3.Connection, path: Path) -> None:
    with replacing(path) as draft, closing(connect(draft)) as copy:
        copy_into(copy, sql)


def copy_into(draft: sqlite3.Connection, source: sqlite3.Connection) -> None:
    """The copy is one file, with no `-wal` beside it."""
    source.backup(draft)
    draft.execute("PRAGMA locking_mode = EXCLUSIVE")  # or leaving WAL would need shared memory
    draft.execute("PRAGMA journal_mode = MEMORY")


@contextmanager
def guarding(path: Path | None, unwritable: UnwritableSave | None = None) -> Iterator[None]:
    """Turns a failure into a SaveError that names its cause."""
    try:
        yield
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise DamagedSave(path) from error
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in _DAMAGE or str(error).startswith(_DAMAGE_IN_WORDS):
            raise DamagedSave(path) from error
        if code not in _CAUSES:
            said = f"SQLite {sqlite3.sqlite_version} could not use {path}: {error}."
            raise SaveError(said) from error
        kind = SaveError if code == sqlite3.SQLITE_BUSY else UnwritableSave
        raise kind(unwritable or _CAUSES[code].format(path=path)) from error
    except OSError as error:
        raise UnwritableSave(
            f"Cannot save to {path}: {error.strerror}. Put that right, {_ELSEWHERE}."
        ) from error


@contextmanager
def _distrusting(path: Path | None, unwritable: UnwritableSave | None = None) -> Iterator[None]:
    try:
        with guarding(path, unwritable):
            yield
    except (ValueError, TypeError, ArithmeticError) as error:
        raise DamagedSave(path) from error


@contextmanager
def _closed_on_failure(sql: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
    try:
        yield sql
    except BaseException:
        sql.close()
        raise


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
    sql.execute("PRAGMA synchronous = NORMAL")
