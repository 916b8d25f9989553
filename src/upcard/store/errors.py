"""What to say when the saved games cannot be read or written."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from upcard.engine import UpcardError
from upcard.system import IN_BROWSER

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
    """The disk is full or read-only, or an older Upcard has the file open."""


class DamagedSave(SaveError):
    """The file is damaged, or is not Upcard's. It is raised with the file's path."""

    def __str__(self) -> str:
        ways_out = f"Run upcard restore with a backup, move it away to start afresh, {_ELSEWHERE}"
        if IN_BROWSER:
            ways_out = "Restore a backup, or clear this site's data in the browser to start afresh"
        damaged = "is damaged, or is not an Upcard file. It has been left as it is."
        return f"{super().__str__()} {damaged} {ways_out}."


class NewerSave(SaveError):
    """The file has a format that this version does not know."""


@contextmanager
def explaining_failures(
    path: Path | None, unwritable: UnwritableSave | None = None
) -> Iterator[None]:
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
def checking_for_damage(
    path: Path | None, unwritable: UnwritableSave | None = None
) -> Iterator[None]:
    """Explains failures, and takes a value that makes no sense for damage.

    SQLite keeps no checksums, so a file that it finds sound can still hold nonsense.
    """
    try:
        with explaining_failures(path, unwritable):
            yield
    except (ValueError, TypeError, ArithmeticError) as error:
        raise DamagedSave(path) from error
