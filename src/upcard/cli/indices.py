"""`upcard indices`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from upcard.cli.options import (
    DeckEstimateOption,
    JsonOption,
    LeaveOption,
    RoundingOption,
    SetOption,
    SitOutOption,
    StartCountOption,
    TableArgument,
    WalkOption,
    betting_option,
    counting_option,
    print_json,
)
from upcard.cli.progress import progress_bar
from upcard.cli.sim import COUNT_HELP
from upcard.engine import BadInput
from upcard.engine.errors import counted
from upcard.reports.pictures import picture_format, save_figure
from upcard.system.files import check_writable, write_user_file
from upcard.tables import load_table

_MOST_PLAYS = 10_000
_CSV_SUFFIXES = (".csv", ".txt", "")
_RAMP_HELP = 'Units by count, like "1:2,2:4,3:2x6". Default: auto, which is the coach\'s.'
_OUTPUT_HELP = "Write it as .csv, or as a card: .pdf, .png and so on."


def indices(
    table: TableArgument,
    overrides: SetOption = None,
    count: Annotated[str, counting_option("SYSTEM", COUNT_HELP, "--count", "--tags")] = "hilo",
    deck_estimate: DeckEstimateOption = None,
    rounding: RoundingOption = None,
    start_count: StartCountOption = None,
    ramp: Annotated[str | None, betting_option("STEPS|FILE", _RAMP_HELP)] = None,
    spots: Annotated[
        str | None, betting_option("N", "Your spots, 1 to 3. Each takes the bet.")
    ] = None,
    others: Annotated[str | None, betting_option("N", "Other players, 0 to 6.")] = None,
    sit_out_below: SitOutOption = None,
    leave_below: LeaveOption = None,
    walk: WalkOption = None,
    risk_averse: Annotated[
        bool, betting_option(None, "Indices for the greatest SCORE, not win.", "--risk-averse")
    ] = False,
    top: Annotated[
        str | None, typer.Option(metavar="N", help="Keep only the most valuable plays.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help=_OUTPUT_HELP)
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Index plays for a table and a count, and what each is worth.

    A terminal gets a table to read. A pipe, or -o FILE.csv, gets the CSV that sim --indices reads.
    """
    from upcard.counting import indices_csv
    from upcard.sim.options import read_count, whole_number

    chosen = load_table(table, overrides or ())
    counting = read_count(count, deck_estimate, rounding, start_count).at(chosen.rules)
    most = None if top is None else whole_number(top, "number of plays", 1, _MOST_PLAYS, "20")
    as_card = output is not None and output.suffix.lower() not in _CSV_SUFFIXES
    if output:
        if as_card:
            picture_format(output, "csv")  # a slip is refused before the work
        check_writable(output)

    from upcard.analysis.indices.generate import generate_indices
    from upcard.reports.indices import indices_data, indices_text

    with progress_bar("Solving", "shoes") as progress:
        ranked = generate_indices(
            chosen,
            counting,
            ramp=ramp,
            spots=spots,
            others=others,
            sit_out_below=sit_out_below,
            leave_below=leave_below,
            walk=walk,
            risk_averse=risk_averse,
            progress=progress,
        )
    plays = ranked.top(most)
    if not plays:
        raise BadInput(
            "That count never changes the best move at this table. Try a deeper penetration, "
            "or another count."
        )

    convention = counting.convention_at(chosen.rules)
    made = f"{counted(len(plays), 'index play')}, the most valuable first; {convention}."
    if output:
        if as_card:
            from upcard.reports.chart.picture import card_figure
            from upcard.solver.study import basic_chart

            card = card_figure(chosen, basic_chart(chosen), plays, count=counting)
            save_figure(card, output)
        else:
            write_user_file(output, indices_csv(plays, counting, chosen).encode("utf-8-sig"))
        print(f"Wrote {output}: {made}", file=sys.stderr)
    if as_json:
        print_json(indices_data(chosen, counting, ranked, most))
    elif not output and sys.stdout.isatty():
        print(indices_text(chosen, counting, ranked, most))
    elif not output:
        print(indices_csv(plays, counting, chosen), end="")
        print(made, file=sys.stderr)
