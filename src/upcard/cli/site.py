"""`upcard site`: the browser game as static files."""

import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer


def site(
    out: Annotated[
        Path, typer.Argument(metavar="OUT", help="A new or empty folder, or an earlier site.")
    ],
    tables: Annotated[
        list[str] | None,
        typer.Argument(metavar="[TABLE]...", help="Your own tables, to add to the built-in ones."),
    ] = None,
) -> None:
    """Write the browser game as static files, for any web host. It needs Node.js and pip."""
    from upcard.cli.progress import progress_bar
    from upcard.engine.errors import printable
    from upcard.site.build import kernels_for_site, site_files
    from upcard.site.folder import check_folder, write_folder
    from upcard.site.runtime import fetch_runtime
    from upcard.site.tables import answers_for_site, own_tables
    from upcard.tables.loading import BUILT_IN, load_table

    own = own_tables(tables or ())
    check_folder(out)
    runtime = fetch_runtime()
    with progress_bar("Compiling for the browser", "kernels") as progress:
        kernels = kernels_for_site(progress)
    with progress_bar("Solving the tables", "tables") as progress:
        answers = answers_for_site([*map(load_table, BUILT_IN), *own.values()], progress)
    files = site_files(runtime, own, answers, kernels)
    write_folder(out, files)
    megabytes = sum(map(len, files.values())) / 1e6
    print(printable(f"Wrote the site to {out} ({megabytes:.0f} MB). Copy it to any web host."))
    print(printable(f"To try it here: python -m http.server -b 127.0.0.1 -d {_for_shell(out)}"))


def _for_shell(path: Path) -> str:
    """Quotes a path as this system's shells need. Windows's cmd knows no single quotes."""
    if sys.platform == "win32":
        return '"' + str(path).rstrip("\\") + '"'
    return shlex.quote(str(path))
