"""`upcard restore`."""

from pathlib import Path
from typing import Annotated

import typer


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file from upcard backup.")],
) -> None:
    """Put a backup in place of the saved games. They are kept as a copy."""
    from upcard.engine.errors import printable
    from upcard.store import backup
    from upcard.system.files import saves_path

    kept = backup.restore(file, saves_path())
    print(printable(f"Restored {file}"))
    if kept:
        print(printable(f"What it replaced is kept in {kept}"))
