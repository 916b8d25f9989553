"""The lock that a program holds while its round is open, at a table where leaving forfeits.

The operating system frees it however the program ends, so an open round with a free lock is lost.
In the site, as with a server that never stops, closing a tab is not leaving: the lock stays held.
"""

from hashlib import sha256
from typing import TYPE_CHECKING

from upcard.store.profiles import Profile
from upcard.store.store import Store
from upcard.system import IN_BROWSER

if TYPE_CHECKING:
    from filelock import BaseFileLock


class RoundLock:
    """The lock of one profile at one table."""

    def __init__(self, store: Store, profile: Profile, table: str) -> None:
        self._database = store.database
        self._name = f"{profile.id}-{sha256(table.encode()).hexdigest()[:16]}.lock"
        self._lock: BaseFileLock | None = None
        self.is_held = IN_BROWSER

    def take(self, wait: float = 0) -> bool:
        """Takes the lock if it comes free within `wait` seconds, and returns whether it is held."""
        if not self.is_held and self._name not in self._database.locks and self._lock_file(wait):
            self._database.locks.add(self._name)
            self.is_held = True
        return self.is_held

    def free(self) -> None:
        if IN_BROWSER:
            return
        if self.is_held:
            self._database.locks.remove(self._name)
        if self._lock:
            self._lock.release()
        self._lock, self.is_held = None, False

    def _lock_file(self, wait: float) -> bool:
        if path := self._database.path:  # no other program can see a database in memory
            from filelock import FileLock, Timeout  # slow to import, and few tables need it

            self._lock = FileLock(path.parent / "locks" / self._name, thread_local=False)
            with self._database.explaining_failures():
                try:
                    self._lock.acquire(wait)
                except Timeout:
                    return False
        return True
