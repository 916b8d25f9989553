"""The `upcard` program: setting the process up, and turning a refusal into a message."""

import gc
import os
import sys
from io import TextIOWrapper
from pathlib import Path


def main() -> None:
    gc.set_threshold(100_000)  # or the collector spends 0.1 s on Numba's or Textual's imports
    # Suits must survive a pipe on Windows, and a stray byte must not end a game.
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        _keep_bytecode()
        _run()
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        gc.freeze()  # spares a last collection on the way out


def _keep_bytecode() -> None:
    """uv installs none, and without it every start takes a second more. Children inherit this."""
    sys.dont_write_bytecode = False
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    here = Path(__file__).parent
    if not os.access(here, os.W_OK) and not (here / "__pycache__").exists():
        from upcard.files import cache_folder

        sys.pycache_prefix = os.environ["PYTHONPYCACHEPREFIX"] = str(cache_folder() / "bytecode")


def _run() -> None:
    from upcard.cli.app import build_app
    from upcard.engine import UpcardError

    try:
        build_app()(prog_name="upcard")
    except UpcardError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
