"""The `upcard` command. Each command imports its heavy libraries only when it runs."""

import sys

import typer

from upcard.engine import UpcardError

app = typer.Typer(
    help="Blackjack: play it, learn it, study it. With no command, opens the lobby.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


@app.callback(invoke_without_command=True)
def lobby() -> None:
    pass


def main() -> None:
    try:
        app()
    except UpcardError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
