"""Compiled kernels on disk. A file that is stale or damaged is never run."""

import os
import sys
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

from upcard.system.code_version import code_version
from upcard.system.files import cache_folder, replacing

_CHECK_BYTES = 32


class KeptCode:
    """One kernel's code for one machine. `machine` names all else that the code depends on."""

    def __init__(self, kernel: str, machine: str) -> None:
        self.kernel, self.module = kernel, kernel.rpartition(".")[0]
        self._file_name = f"{kernel}-{sha256(machine.encode()).hexdigest()[:12]}.kernel"
        self._version = f"{kernel} {_source_version(self.module)}".encode()

    def read(self) -> bytes | None:
        for folder in _folders():
            with suppress(OSError):
                content = (folder / self._file_name).read_bytes()
                check, code = content[:_CHECK_BYTES], content[_CHECK_BYTES:]
                if check == self._check(code):
                    return code
        return None

    def write(self, code: bytes) -> None:
        """Saves it in the first folder that will take it. If none will, it is compiled again."""
        for folder in _folders():
            with suppress(OSError):
                folder.mkdir(parents=True, exist_ok=True)
                with replacing(folder / self._file_name) as draft:
                    draft.write_bytes(self._check(code) + code)
                return

    def _check(self, code: bytes) -> bytes:
        return sha256(self._version + code).digest()


def _folders() -> list[Path]:
    """The places where Numba would keep code: beside the source, unless that is read-only."""
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        return [Path(chosen, "upcard")]
    return [Path(__file__).with_name("__pycache__"), cache_folder() / "kernels"]


@cache
def _source_version(module: str) -> str:
    if module.startswith("upcard."):
        return code_version("jit", module.removeprefix("upcard."))
    own_source = Path(str(sys.modules[module].__file__)).read_bytes()
    return sha256(own_source).hexdigest() + code_version("jit") + code_version()
