"""`upcard play`, and the lobby that `upcard` alone opens."""

import os
import sys
from contextlib import suppress
from typing import Annotated

import typer

from upcard.cli.options import ProfileOption, SetOption, TableArgument, needs_terminal
from upcard.engine import parse_cards
from upcard.tables import load_table


def lobby(
    context: typer.Context,
    profile: ProfileOption = None,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    if version:
        from importlib import metadata

        print("upcard", metadata.version("upcard"))
        raise typer.Exit
    if context.invoked_subcommand:
        if profile is not None:
            context.fail(f"Put --profile after the command: upcard {context.invoked_subcommand} …")
        return
    needs_terminal("The lobby", "For a line game, run: upcard play vegas")
    from upcard.game.coach.solver.process import compiling_when_idle
    from upcard.store import Store
    from upcard.terminal.app import run_lobby

    with Store.open() as store, compiling_when_idle():
        run_lobby(store, store.profile(profile, create=True))


def play(
    table: TableArgument,
    profile: ProfileOption = None,
    plain: Annotated[
        bool, typer.Option("--plain", help="A line game, for screen readers and pipes.")
    ] = False,
    spots: Annotated[
        int | None, typer.Option(metavar="N", help="Your own spots, 1 to 3. Remembered.")
    ] = None,
    others: Annotated[
        int | None, typer.Option(metavar="N", help="Computer players, 0 to 6. Remembered.")
    ] = None,
    place: Annotated[
        str | None,
        typer.Option(
            "--seat", metavar="N", help="Your seat: 1 is dealt first. The default is last."
        ),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Practise on a known shuffle. Never saved.")
    ] = None,
    cards: Annotated[
        str | None,
        typer.Option(
            metavar="TEXT",
            help='Practise on these cards, in the order drawn: "A 9 K 7". Never saved.',
        ),
    ] = None,
    overrides: SetOption = None,
) -> None:
    """Sit down at a table."""
    from upcard.game.coach.solver.process import compiling_when_idle
    from upcard.game.seat import Seat
    from upcard.store import Stale, Store

    chosen = load_table(table, overrides or ())
    if seed is None and cards is None:
        store = Store.open()
        seat = Seat(store, store.profile(profile, create=True), chosen)
    else:
        seat = Seat.practice(chosen, seed, parse_cards(cards or ""))
    with seat.store, compiling_when_idle():
        is_seated = (others, spots, place) == (None, None, None)
        while not is_seated:
            with suppress(Stale):  # another window moved just then, so try again
                seat.set_company(others, spots, place)
                is_seated = True
        can_draw = sys.stdin.isatty() and sys.stdout.isatty() and os.getenv("TERM") != "dumb"
        if plain or not can_draw:
            from upcard.terminal.line.game import run_line_game

            run_line_game(seat)
        else:
            from upcard.terminal.app import run_table

            run_table(seat)
