"""`upcard systems`."""

from typing import Annotated

import typer

from upcard.cli.options import TABLE_HELP, JsonOption, SetOption, print_json
from upcard.cli.progress import progress_bar
from upcard.cli.sim import OthersOption, SpotsOption
from upcard.engine import BadInput
from upcard.tables import load_table

_OWN_HELP = 'Add your own tags, like "A:-1 2-6:1 7-9:0 T:-1", or a file of them.'


def systems(
    table: Annotated[str, typer.Argument(metavar="[TABLE]", help=TABLE_HELP)] = "vegas",
    count: Annotated[
        str | None, typer.Option("--count", "--tags", metavar="TAGS", help=_OWN_HELP)
    ] = None,
    overrides: SetOption = None,
    score: Annotated[
        bool, typer.Option("--score", help="Also simulate each system, and rank them.")
    ] = False,
    rounds: Annotated[
        str | None, typer.Option(metavar="N", help="For each system. Default: 2e7.")
    ] = None,
    seed: Annotated[
        str | None, typer.Option(metavar="N", help="The same seed gives the same scores.")
    ] = None,
    spread: Annotated[
        str | None, typer.Option(metavar="N", help="The top bet, in units. Default: 12.")
    ] = None,
    spots: SpotsOption = None,
    others: OthersOption = None,
    raw: Annotated[
        bool, typer.Option("--raw", help="Plain means, with the luck of the cards left in.")
    ] = False,
    json: JsonOption = False,
) -> None:
    """Effects of removal, and counting systems compared."""
    from upcard.counting import load_system
    from upcard.sim import options

    chosen = load_table(table, overrides or ())
    own = None if count is None else load_system(count)
    typed = {"rounds": rounds, "seed": seed, "spread": spread, "spots": spots, "others": others}
    given = {name: value for name, value in typed.items() if value is not None}
    if (given or raw) and not score:
        raise BadInput(f"--{next(iter(given), 'raw')} is for the simulation. Add --score.")
    options.read_spots(spots, others)  # a slip is refused before the long work
    if rounds is not None:
        options.read_rounds(rounds)
    if seed is not None:
        options.read_seed(seed)
    if spread is not None:
        options.read_spread(spread)

    from upcard.analysis.systems.compare import compare_systems
    from upcard.analysis.systems.scores import score_systems
    from upcard.reports.systems import systems_data, systems_text

    with progress_bar("Solving", "hands") as progress:
        found = compare_systems(chosen, own, progress=progress)
    scores = {}
    if score:
        listed = [merits.system for merits in found.systems.values()]
        with progress_bar("Scoring", "steps") as progress:
            scores = score_systems(chosen, listed, raw=raw, progress=progress, **given)
    if json:
        print_json(systems_data(chosen, found, scores))
    else:
        print(systems_text(chosen, found, scores))
