"""`upcard indices`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from upcard.cli.options import SetOption, TableArgument
from upcard.cli.progress import progress_bar
from upcard.cli.sim import COUNT_HELP, DeckEstimateOption, RoundingOption, StartCountOption
from upcard.engine import BadInput
from upcard.reports.pictures import picture_format, save_figure
from upcard.system.files import check_writable, write_user_file
from upcard.tables import load_table

_MOST_PLAYS = 10_000
_TEXT = (".csv", ".txt", "")


def indices(
    table: TableArgument,
    count: Annotated[
        str, typer.Option("--count", "--tags", metavar="SYSTEM", help=COUNT_HELP)
    ] = "hilo",
    overrides: SetOption = None,
    deck_estimate: DeckEstimateOption = None,
    rounding: RoundingOption = None,
    start_count: StartCountOption = None,
    top: Annotated[
        str | None, typer.Option(metavar="N", help="Keep only the most valuable plays.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Write it as .csv, or as a card: .pdf, .png and so on.",
        ),
    ] = None,
) -> None:
    """Index plays for a table and a count. sim --indices reads the CSV."""
    from upcard.counting import indices_csv
    from upcard.sim.options import read_count, whole_number

    chosen = load_table(table, overrides or ())
    counted = read_count(count, deck_estimate, rounding, start_count)
    most = None if top is None else whole_number(top, "number of plays", 1, _MOST_PLAYS, "20")
    as_card = bool(output and output.suffix.lower() not in _TEXT and picture_format(output, "csv"))
    if output:
        check_writable(output)

    from upcard.analysis.indices.generate import generate_indices

    with progress_bar("Solving", "hands") as progress:
        plays = generate_indices(chosen, counted, progress=progress)[:most]
    if not plays:
        raise BadInput(
            "That count never changes the best move at this table. Try a deeper penetration, "
            "or another count."
        )
    text = indices_csv(plays, counted, chosen)
    if output and as_card:
        from upcard.reports.chart.picture import card_figure
        from upcard.solver.study import basic_chart

        save_figure(card_figure(chosen, basic_chart(chosen), plays, count=counted), output)
    elif output:
        write_user_file(output, text.encode("utf-8-sig"))
    else:
        print(text, end="")
    made = (
        f"{len(plays)} index plays, the most valuable first; {counted.at(chosen.rules).convention}."
    )
    print(f"Wrote {output}: {made}" if output else made, file=sys.stderr)
