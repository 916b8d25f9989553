"""The commands. Each imports its heavy libraries only when it runs."""

from collections.abc import Sequence
from importlib import import_module

import typer

from upcard.cli.play import lobby

COMMANDS = (
    *("play", "serve", "site", "train", "tables", "stats", "history", "review", "replay"),
    *("edge", "hand", "chart", "sim", "indices", "systems", "plan"),
    *("profiles", "backup", "restore"),
)


def build_app(args: Sequence[str] = ("--help",)) -> typer.Typer:
    """With only the command that the arguments begin with. Help and typos need them all."""
    app = typer.Typer(
        help="Blackjack: play it, learn it, study it. With no command, opens the lobby.",
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(lobby)
    for name in args[:1] if set(args[:1]) <= set(COMMANDS) else COMMANDS:
        app.command()(getattr(import_module(f"upcard.cli.{name}"), name))
    return app
