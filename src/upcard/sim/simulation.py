"""`simulate`: from options as people type them to a finished run."""

import secrets
from collections.abc import Iterable
from math import ceil
from pathlib import Path

from upcard.counting import IndexPlay, Ramp, Strategy, load_indices, parse_ramp
from upcard.counting.numbers import parse_count
from upcard.counting.ramp import MAX_UNITS
from upcard.engine import BadInput, Rules
from upcard.sim import options
from upcard.sim.cluster import ClusterLost, cluster
from upcard.sim.figures import Stakes
from upcard.sim.game import Game, tables_for
from upcard.sim.options import CountLike, Number
from upcard.sim.result import Simulation
from upcard.sim.run import Progress, Run, cores, threads
from upcard.solver.study import basic_chart
from upcard.strategy.chart import Chart
from upcard.strategy.chart_csv import read_chart
from upcard.tables import TableLike, load_table, rules_of

USUAL_SPREAD = 12


class Stopped(KeyboardInterrupt):
    """Ctrl-C, with the `result` of the rounds played so far."""

    def __init__(self, result: Simulation) -> None:
        self.result = result


def simulate(
    table: TableLike = "vegas",
    rounds: Number = 10**7,
    *,
    seed: Number | None = None,
    workers: Number | None = None,
    scheduler: str | None = None,
    chart: str | Path | Chart | None = None,
    count: CountLike | None = None,
    deck_estimate: str | None = None,
    rounding: str | None = None,
    indices: str | Path | Iterable[IndexPlay] | None = None,
    ramp: str | Ramp | None = None,
    sit_out_below: int | str | None = None,
    spread: Number | None = None,
    unit: Number = 25,
    bankroll: Number = 10_000,
    rounds_per_hour: Number = 100,
    progress: Progress = lambda done, rounds: None,
) -> Simulation:
    """Plays exactly `rounds` rounds. The options are those of `upcard sim`.

    Any option that needs a count turns on Hi-Lo, unless `count` names another. Ctrl-C raises
    `Stopped`, and a failed cluster `ClusterLost`; both carry the `result` so far.
    """
    table = load_table(table) if isinstance(table, str | Path) else table
    rules, wanted = rules_of(table), options.read_rounds(rounds)
    seed = secrets.randbits(32) if seed is None else options.read_seed(seed)
    if workers is not None and scheduler is not None:
        raise BadInput("A scheduler brings its own workers. Leave out one of the two.")
    workers = cores() if workers is None else options.read_workers(workers)
    stakes = Stakes(
        options.read_dollars(unit, "unit"),
        options.read_dollars(bankroll, "bankroll"),
        options.whole_number(rounds_per_hour, "rounds per hour", 1, 100_000, "100"),
    )
    counter_options = count, deck_estimate, rounding, indices, ramp, sit_out_below, spread
    counts = any(option is not None for option in counter_options)
    counted = options.read_count(count, deck_estimate, rounding) if counts else None
    bets = ramp if isinstance(ramp, Ramp) else parse_ramp(ramp or "")
    if sit_out_below is not None:
        bets = bets._replace(sit_out_below=parse_count(str(sit_out_below)))
    top_bet = _spread_of(bets) if spread is None else options.read_spread(spread)
    plays = () if indices is None else load_indices(indices, counted.system if counted else None)
    own_chart = _own_chart(chart, rules)
    run = Run(Game(rules, Strategy(own_chart or basic_chart(rules), plays), counted), wanted, seed)

    def so_far() -> Simulation:
        tables = tables_for(run.game)
        played = run.tallies[run.tallies[..., 0].any(axis=1)]
        return Simulation(
            table=repr(table) if isinstance(table, Rules) else table.name,
            game=run.game,
            own_chart=own_chart is not None,
            ramp=bets,
            spread=top_bet,
            stakes=stakes,
            seed=run.seed,
            rounds_asked=wanted,
            seconds=run.seconds,
            counts=tables.counts,
            tallies=played / [1, tables.machine.bet, tables.machine.bet**2],
        )

    try:
        with threads(run.game, workers) if scheduler is None else cluster(scheduler) as team:
            run.play(team, progress)
    except KeyboardInterrupt:
        if not run.tallies.any():
            raise
        raise Stopped(so_far()) from None
    except ClusterLost as lost:
        lost.result = so_far() if run.tallies.any() else None
        raise
    return so_far()


def _own_chart(chart: str | Path | Chart | None, rules: Rules) -> Chart | None:
    """None for the table's own, which may be asked for by name, as in `upcard edge`."""
    name = chart.strip().lower() if isinstance(chart, str) else None
    if chart is None or name == "basic":
        return None
    if name == "optimal":
        raise BadInput(
            "The simulator follows a chart: basic, or your own file. `upcard edge` gives the "
            "return with perfect play."
        )
    return chart if isinstance(chart, Chart) else read_chart(chart, rules)


def _spread_of(ramp: Ramp) -> int:
    """The ramp's largest bet over its smallest."""
    floor = ramp.sit_out_below
    counts = [count + step for count, _ in ramp.steps for step in (-1, 0)]
    bets = {ramp.units(count) for count in [*counts, *([] if floor is None else [floor])]} - {0}
    return min(MAX_UNITS, ceil(max(bets) / min(bets))) if len(bets) > 1 else USUAL_SPREAD
