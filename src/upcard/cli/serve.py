"""`upcard serve`: the game in a browser."""

from typing import Annotated

import typer


def serve(
    host: Annotated[
        str,
        typer.Option(
            metavar="H",
            help="The address to listen on. 0.0.0.0 lets in a phone on your network, by a "
            "secret link.",
        ),
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free port.")
    ] = 2121,
    no_open: Annotated[bool, typer.Option("--no-open", help="Do not open a browser.")] = False,
) -> None:
    """Play in a browser."""
    from upcard.web.server import run

    run(host.strip().strip("[]"), port, open_browser=not no_open)
