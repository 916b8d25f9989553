"""`upcard train`."""

from typing import Annotated

import typer

from upcard.cli.options import TABLE_HELP, ProfileOption, SetOption, needs_terminal
from upcard.store import Store
from upcard.tables import load_table


def train(
    table: Annotated[str, typer.Argument(metavar="[TABLE]", help=TABLE_HELP)] = "vegas",
    profile: ProfileOption = None,
    overrides: SetOption = None,
) -> None:
    """Drills: a first lesson, basic strategy and counting."""
    chosen = load_table(table, overrides or ())
    needs_terminal("The trainer", "It is in the browser too, for screen readers: upcard serve")
    from upcard.game.coach.solver.process import compiling_when_idle
    from upcard.terminal.app import run_trainer

    with Store.open() as store, compiling_when_idle():
        run_trainer(store, store.profile(profile, create=True), chosen)
