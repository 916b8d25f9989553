"""The commands. Each imports its heavy libraries only when it runs."""

from collections.abc import Sequence
from importlib import import_module

import typer

from upcard.cli.grouped_help import GroupedCommand
from upcard.cli.play import lobby

COMMANDS = (
    *("play", "serve", "site", "train", "tables", "stats", "history", "review", "replay"),
    *("edge", "hand", "chart", "sim", "indices", "systems", "plan", "journal"),
    *("profiles", "backup", "restore"),
)


def run(args: Sequence[str]) -> None:
    """Run the command that the arguments name. `help plan` is `plan --help`."""
    if args and args[0] == "help":
        args = [*args[1:], "--help"]
    build_app(args)(args, prog_name="upcard")


def build_app(args: Sequence[str] = ("--help",)) -> typer.Typer:
    """The program, with only the command that these arguments need, so that it starts quickly."""
    app = typer.Typer(
        help="Blackjack: play it, learn it, study it. With no command, opens the lobby.",
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(lobby)
    is_known = not args or args[0] in COMMANDS
    for name in args[:1] if is_known else COMMANDS:  # the help and a typo need them all
        module = import_module(f"upcard.cli.{name}")  # it may have a `Command` class of its own
        command = getattr(module, name)
        if isinstance(command, typer.Typer):  # it has commands of its own
            app.add_typer(command, name=name)
        else:
            app.command(cls=getattr(module, "Command", GroupedCommand))(command)
    return app
