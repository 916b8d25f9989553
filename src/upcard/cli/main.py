"""The `upcard` command. Each command imports its heavy libraries only when it runs."""

import gc
import sys
from importlib import import_module
from io import TextIOWrapper

import typer

from upcard.cli.play import lobby
from upcard.engine import UpcardError

COMMANDS = (
    *("play", "serve", "train", "tables", "stats", "history", "review", "replay"),
    *("edge", "hand", "chart", "sim", "indices"),
)


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="Blackjack: play it, learn it, study it. With no command, opens the lobby.",
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(lobby)
    for name in COMMANDS:
        app.command()(getattr(import_module(f"upcard.cli.{name}"), name))
    return app


def main() -> None:
    # uv installs no bytecode. Where none is written either, every start would take a second more.
    sys.dont_write_bytecode = False
    # Suits must survive a pipe on Windows, and a stray byte must not end a game.
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    gc.set_threshold(100_000)  # or the collector spends 0.1 s on Numba's or Textual's imports
    try:
        build_app()(prog_name="upcard")
    except UpcardError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    finally:
        gc.freeze()  # and as long again on the way out
