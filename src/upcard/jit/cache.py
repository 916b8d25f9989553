"""A checksum for Numba's cache, which has none: one changed byte there is run as machine code."""

from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path


class CacheFiles:
    """The files that Numba keeps for a function whose name ends in `_` and its code's version."""

    def __init__(self, folder: str, function: Callable[..., object]) -> None:
        module = function.__module__.rpartition(".")[2]
        self._folder = Path(folder)
        self._name = f"{module}.{function.__qualname__}".replace("<", "").replace(">", "")
        self._checksum_file = self._folder / f"{self._name}-all.sha256"

    def discard_if_damaged(self) -> None:
        with suppress(OSError):
            if self._checksum_file.read_bytes() == self._checksum():
                return
        for file in self._files():
            file.unlink(missing_ok=True)

    def seal(self) -> None:
        """Records the files as sound, and deletes those of the function's other versions."""
        unversioned, _, version = self._name.rpartition("_")
        with suppress(OSError):
            self._checksum_file.write_bytes(self._checksum())
            for file in self._folder.glob(f"{unversioned}_{'[0-9a-f]' * len(version)}-*"):
                if not file.name.startswith(self._name):
                    file.unlink()

    def _files(self) -> list[Path]:
        return sorted(self._folder.glob(f"{self._name}-*.nb[ic]"))

    def _checksum(self) -> bytes:
        return sha256(b"".join(file.read_bytes() for file in self._files())).hexdigest().encode()
