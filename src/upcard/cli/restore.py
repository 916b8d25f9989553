"""`upcard restore`."""

from pathlib import Path
from typing import Annotated

import typer


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file from upcard backup.")],
) -> None:
    """Put a backup in place of the saved games. They are kept as a copy."""
    from upcard.engine.errors import printable
    from upcard.game.restoring import restore_backup

    kept, replaced_files = restore_backup(file)
    print(printable(f"Restored {file}"))
    for name in replaced_files:
        print(printable(f"Your {name} was replaced by the backup's."))
    if kept:
        print(printable(f"What it replaced is kept in {kept}"))
