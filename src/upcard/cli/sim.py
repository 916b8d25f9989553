"""`upcard sim`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from upcard.cli.options import JsonOption, SetOption, TableArgument, print_json
from upcard.cli.progress import progress_bar
from upcard.reports.pictures import picture_format, save_figure
from upcard.system.files import check_writable
from upcard.tables import load_table

if TYPE_CHECKING:
    from upcard.sim.result import Simulation

COUNT_HELP = (
    "hilo, ko, hiopt1, hiopt2, omega2, zen or halves; your own tags, like "
    '"A:-1 2-6:1 7-9:0 T:-1"; or a file of them.'
)
INTERRUPTED = 130  # the shell's status for Ctrl-C


def _option(metavar: str, help: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=help)


DeckEstimateOption = Annotated[
    str | None, _option("HOW", "Decks left, to the nearest: half (default), whole, quarter, exact.")
]
RoundingOption = Annotated[
    str | None, _option("HOW", "Of the true count: floor (default), truncate or round.")
]
SpotsOption = Annotated[str | None, _option("N", "Your spots, 1 to 3. Each takes the bet.")]
OthersOption = Annotated[str | None, _option("N", "Other players, 0 to 6. They follow the chart.")]


def sim(
    table: TableArgument,
    rounds: Annotated[
        str | None, _option("N", "Like 1e8 or 100M. Default: as precise as 1e8 with --raw.")
    ] = None,
    precision: Annotated[
        str | None, _option("ERROR", "Play until the return's standard error is this, like 0.01%.")
    ] = None,
    raw: Annotated[
        bool, typer.Option("--raw", help="Plain means, with the luck of the cards left in.")
    ] = False,
    overrides: SetOption = None,
    seed: Annotated[str | None, _option("N", "The same seed gives the same result.")] = None,
    spots: SpotsOption = None,
    others: OthersOption = None,
    chart: Annotated[
        str | None,
        _option("FILE", "Your own chart. Default: basic.", "--chart", "--strategy"),
    ] = None,
    count: Annotated[str | None, _option("SYSTEM", COUNT_HELP, "--count", "--tags")] = None,
    deck_estimate: DeckEstimateOption = None,
    rounding: RoundingOption = None,
    indices: Annotated[
        str | None, _option("NAME|FILE", "Index plays: i18, or a file from upcard indices.")
    ] = None,
    ramp: Annotated[
        str | None, _option("STEPS|FILE", 'Units by count, like "1:2,2:4,3:8"; 1 below the first.')
    ] = None,
    sit_out_below: Annotated[str | None, _option("COUNT", "Bet nothing below this count.")] = None,
    spread: Annotated[
        str | None, _option("UNITS", "The best ramp's top bet. Default: your ramp's, or 12.")
    ] = None,
    unit: Annotated[str, _option("DOLLARS", "The size of one unit.")] = "25",
    bankroll: Annotated[str, _option("DOLLARS", "For the risk of ruin and best ramp.")] = "10000",
    rounds_per_hour: Annotated[
        str | None, _option("N", "Rounds dealt. Default: 100, or by --spots and --others.")
    ] = None,
    workers: Annotated[str | None, _option("N", "Cores to use. Default: all.")] = None,
    scheduler: Annotated[str | None, _option("ADDRESS", "Run on this Dask cluster.")] = None,
    plot: Annotated[
        Path | None, _option("FILE", "Draw the result: .png, .pdf, .svg...", "--plot", "-o")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Simulate a table, betting flat or counting cards."""
    chosen = load_table(table, overrides or ())
    if plot:
        picture_format(plot)
        check_writable(plot)

    from upcard.sim.cluster import ClusterLost
    from upcard.sim.simulation import Stopped, simulate

    try:
        with progress_bar("Simulating") as progress:
            result = simulate(
                chosen,
                rounds,
                precision=precision,
                raw=raw,
                seed=seed,
                spots=spots,
                others=others,
                workers=workers,
                scheduler=scheduler,
                chart=chart,
                count=count,
                deck_estimate=deck_estimate,
                rounding=rounding,
                indices=indices,
                ramp=ramp,
                sit_out_below=sit_out_below,
                spread=spread,
                unit=unit,
                bankroll=bankroll,
                rounds_per_hour=rounds_per_hour,
                progress=progress,
            )
    except Stopped as stop:
        _report(stop.result, as_json, plot)
        raise typer.Exit(INTERRUPTED) from None
    except ClusterLost as lost:
        if lost.result:
            _report(lost.result, as_json, plot)
        raise
    _report(result, as_json, plot)


def _report(result: "Simulation", as_json: bool, plot: Path | None) -> None:
    from upcard.reports.sim.data import sim_data
    from upcard.reports.sim.text import sim_text

    if as_json:
        print_json(sim_data(result))
    else:
        print(sim_text(result))
    if plot:
        from upcard.reports.sim.plot import sim_figure

        save_figure(sim_figure(result), plot)
        print(f"Wrote {plot}", file=sys.stderr)
