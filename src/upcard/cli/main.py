"""The `upcard` program: setting the process up, and turning a refusal into a message."""

import gc
import sys
from io import TextIOWrapper


def main() -> None:
    # uv installs no bytecode. Where none is written either, every start would take a second more.
    sys.dont_write_bytecode = False
    gc.set_threshold(100_000)  # or the collector spends 0.1 s on Numba's or Textual's imports
    # Suits must survive a pipe on Windows, and a stray byte must not end a game.
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        _run()
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        gc.freeze()  # spares a last collection on the way out


def _run() -> None:
    from upcard.cli.app import build_app
    from upcard.engine import UpcardError

    try:
        build_app()(prog_name="upcard")
    except UpcardError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
