"""`upcard backup`."""

from pathlib import Path
from typing import Annotated

import typer

from upcard.cli.options import agrees


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Where to write it.")],
    yes: Annotated[
        bool, typer.Option("--yes", help="Replace FILE without being asked, whatever it holds.")
    ] = False,
) -> None:
    """Copy all saved games, tables and indices into one file."""
    from upcard.engine.errors import printable
    from upcard.store.backup import back_up
    from upcard.system.files import saves_path

    if back_up(saves_path(), file, lambda loss: yes or agrees(loss, "Replace it?")):
        print(printable(f"Backed up to {file}"))
