"""`upcard backup`."""

from pathlib import Path
from typing import Annotated

import typer


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Where to write it.")],
) -> None:
    """Copy all saved games, tables and indices into one file."""
    from upcard.engine.errors import printable
    from upcard.store.backup import back_up
    from upcard.system.files import saves_path

    back_up(saves_path(), file)
    print(printable(f"Backed up to {file}"))
