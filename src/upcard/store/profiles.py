"""Profiles: finding, adding, renaming and deleting them."""

import os
import sqlite3
import unicodedata
from typing import NamedTuple

from upcard.engine import BadInput
from upcard.engine.errors import quoted, way_out
from upcard.store import review_sums
from upcard.store.database import Database
from upcard.store.errors import UnwritableSave
from upcard.system import IN_BROWSER

DEFAULT_PROFILE = "player"
MAX_PROFILE_NAME = 40
TABLES_BY_PROFILE = ("rounds", "seats", "notes", "visits")  # the SQL tables with that column

_IS_DEFAULT = "default"  # the topic of a note that marks the default profile once it is renamed
# Not printable by themselves, but Persian, Indic scripts and emoji are spelt with them.
_WITHOUT_JOINERS = str.maketrans("", "", "\u200c\u200d")


class NoProfile(BadInput):
    """The profile does not exist, or no longer does."""


class Profile(NamedTuple):
    id: int
    name: str


class Profiles:
    """The profiles in a file of saved games. Their names match in any letter case."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def profiles(self) -> list[Profile]:
        with self.database.explaining_failures():
            rows = self.database.sql.execute("SELECT id, name FROM profiles ORDER BY folded")
            return [Profile(*row) for row in rows]

    def profile(self, name: str | None = None, *, create: bool = False) -> Profile:
        """The profile of this name, or else the default, which is always there even if renamed."""
        if name is None and (renamed := self._renamed_default()):
            return renamed
        name = _checked_name(DEFAULT_PROFILE if name is None else name)
        if found := self._named(name):
            return found
        if not create and name.casefold() != DEFAULT_PROFILE:
            known = sorted({DEFAULT_PROFILE, *(known.name for known in self.profiles())})
            raise NoProfile(f"There is no profile {quoted(name)}. {way_out(name, known)}")
        try:
            with self.database.transaction() as sql:
                return self._named(name) or _insert(sql, name)
        except UnwritableSave:
            if create:
                raise
            return Profile(0, name)  # an empty profile, so that a read-only file still opens

    def profile_with_id(self, id: int) -> Profile:
        """The profile with this id, under the name that it has now."""
        if abs(id) < 2**63 and (found := self._find("id = ?", id)):
            return found
        raise NoProfile("This profile has been deleted. Choose another.")

    def add_profile(self, name: str) -> Profile:
        name = _checked_name(name)
        with self.database.transaction() as sql:
            self._check_free(name)
            return _insert(sql, name)

    def rename_profile(self, profile: Profile, name: str) -> Profile:
        name = _checked_name(name)
        with self.database.transaction() as sql:
            old = self.profile_with_id(profile.id)
            self._check_free(name, but_for=old)
            if old.name.casefold() == DEFAULT_PROFILE and not self._renamed_default():
                sql.execute("INSERT INTO notes VALUES (?, ?, ?)", [old.id, _IS_DEFAULT, b"true"])
            sql.execute(
                "UPDATE profiles SET folded = ?, name = ? WHERE id = ?",
                [name.casefold(), name, profile.id],
            )
        return Profile(profile.id, name)

    def delete_profile(self, profile: Profile) -> None:
        """Deletes the profile with its cash, records, settings, progress and journal."""
        with self.database.transaction() as sql:
            self.profile_with_id(profile.id)
            review_sums.forget(sql, profile.id)
            for table in TABLES_BY_PROFILE:
                sql.execute(f"DELETE FROM {table} WHERE profile = ?", [profile.id])
            sql.execute("DELETE FROM profiles WHERE id = ?", [profile.id])

    def _named(self, name: str) -> Profile | None:
        return self._find("folded = ?", name.casefold())

    def _renamed_default(self) -> Profile | None:
        return self._find("id IN (SELECT profile FROM notes WHERE topic = ?)", _IS_DEFAULT)

    def _find(self, condition: str, value: object) -> Profile | None:
        with self.database.explaining_failures():
            query = f"SELECT id, name FROM profiles WHERE {condition}"
            row = self.database.sql.execute(query, [value]).fetchone()
        return Profile(*row) if row else None

    def _check_free(self, name: str, but_for: Profile | None = None) -> None:
        if (holder := self._named(name)) and holder != but_for:
            raise BadInput(f"There is already a profile called {holder.name}. Pick another name.")


def new_profile_id() -> int:
    """An id that no profile has had, in these saved games or any others. JavaScript can hold it."""
    return int.from_bytes(os.urandom(6)) + 1


def _insert(sql: sqlite3.Connection, name: str) -> Profile:
    id = new_profile_id()
    ever_added = sql.execute("SELECT 1 FROM sqlite_sequence WHERE name = 'profiles'").fetchone()
    if IN_BROWSER and not ever_added:
        id = 1  # the site draws its first page from replies recorded for this id
    sql.execute("INSERT INTO profiles VALUES (?, ?, ?)", [id, name.casefold(), name])
    return Profile(id, name)


def _checked_name(typed: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    visible = name.translate(_WITHOUT_JOINERS).strip()
    if not visible or len(name) > MAX_PROFILE_NAME or not visible.isprintable():
        raise BadInput(
            f"{quoted(typed)} cannot be a profile's name. "
            f"Use 1 to {MAX_PROFILE_NAME} ordinary characters."
        )
    return name
