"""`upcard sim`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from upcard.cli.grouped_help import option_group
from upcard.cli.options import (
    DeckEstimateOption,
    JsonOption,
    LeaveOption,
    MiscountsOption,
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
from upcard.counting import SYSTEMS
from upcard.reports.pictures import picture_format, save_figure
from upcard.system.files import check_writable
from upcard.tables import load_table

if TYPE_CHECKING:
    from upcard.sim.result import Simulation

COUNT_HELP = (
    f'{", ".join(SYSTEMS)}; your own tags, like "A:-1 2-6:1 7-9:0 T:-1"; or a file of them.'
)
INTERRUPTED = 130  # the shell's status for Ctrl-C
_OWN_OPTIONS = ("table", "overrides", "plot", "as_json")

_players = option_group("Who plays")
_money = option_group("Dollars and hours")
_running = option_group("The run")

SpotsOption = Annotated[str | None, _players("N", "Your spots, 1 to 3. Each takes the bet.")]
OthersOption = Annotated[str | None, _players("N", "Other players, 0 to 6. They follow the chart.")]
_RAMP_HELP = 'Units by count, like "1:2,2:4"; 1 below the first. 3:2x6 is 6 on each of 2 spots.'


def sim(
    context: typer.Context,
    table: TableArgument,
    overrides: SetOption = None,
    spots: SpotsOption = None,
    others: OthersOption = None,
    chart: Annotated[
        str | None,
        _players("FILE", "Your own chart. Default: basic.", "--chart", "--strategy"),
    ] = None,
    count: Annotated[str | None, counting_option("SYSTEM", COUNT_HELP, "--count", "--tags")] = None,
    indices: Annotated[
        str | None, counting_option("FILE", "Index plays: i18, or a file from upcard indices.")
    ] = None,
    deck_estimate: DeckEstimateOption = None,
    rounding: RoundingOption = None,
    start_count: StartCountOption = None,
    miscounts: MiscountsOption = None,
    ramp: Annotated[str | None, betting_option("STEPS|FILE", _RAMP_HELP)] = None,
    sit_out_below: SitOutOption = None,
    leave_below: LeaveOption = None,
    walk: WalkOption = None,
    spread: Annotated[
        str | None,
        betting_option("UNITS", "The best ramp's top bet. Default: your ramp's, or 12."),
    ] = None,
    unit: Annotated[
        str | None,
        _money("DOLLARS", "One unit. Default: 25, or the nearest within the limits."),
    ] = None,
    bankroll: Annotated[
        str, _money("DOLLARS", "For the risk of ruin and the best ramp.")
    ] = "10000",
    rounds_per_hour: Annotated[
        str | None,
        _money("N", "With your fewest spots. Default: 100, or by --spots and --others."),
    ] = None,
    rounds: Annotated[
        str | None, _running("N", "Like 1e8 or 100M. Default: as precise as 1e8 with --raw.")
    ] = None,
    precision: Annotated[
        str | None,
        _running("ERROR", "Play until the return's standard error is this, like 0.01%."),
    ] = None,
    raw: Annotated[
        bool, _running(None, "Plain means, with the luck of the cards left in.", "--raw")
    ] = False,
    seed: Annotated[str | None, _running("N", "The same seed gives the same result.")] = None,
    workers: Annotated[str | None, _running("N", "Cores to use. Default: all.")] = None,
    scheduler: Annotated[str | None, _running("ADDRESS", "Run on this Dask cluster.")] = None,
    log: Annotated[
        Path | None, _running("FILE", "Write every round as a row of CSV. Default rounds: 1e6.")
    ] = None,
    plot: Annotated[
        Path | None,
        typer.Option("--plot", "-o", metavar="FILE", help="Draw the result: .png, .pdf, .svg..."),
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

    # All the other options are `simulate`'s, by the same names.
    options = {name: value for name, value in context.params.items() if name not in _OWN_OPTIONS}
    try:
        with progress_bar("Simulating") as progress:
            result = simulate(chosen, progress=progress, **options)
    except Stopped as stop:
        _report(stop.result, as_json, plot, log)
        raise typer.Exit(INTERRUPTED) from None
    except ClusterLost as lost:
        if lost.result:
            _report(lost.result, as_json, plot, log)
        raise
    _report(result, as_json, plot, log)


def _report(result: "Simulation", as_json: bool, plot: Path | None, log: Path | None) -> None:
    from upcard.reports.sim.data import sim_data
    from upcard.reports.sim.text import sim_text

    if as_json:
        print_json(sim_data(result))
    else:
        print(sim_text(result))
    if log:
        print(f"Wrote {log}", file=sys.stderr)
    if plot:
        from upcard.reports.sim.plot import sim_figure

        save_figure(sim_figure(result), plot)
        print(f"Wrote {plot}", file=sys.stderr)
