"""`simulate`: from options as people type them to a finished run."""

import secrets
from dataclasses import replace
from math import ceil

from upcard.counting import COUNTS, Ramp, Strategy, index_notes, load_indices, load_ramp
from upcard.counting.files.ramps import RampLike
from upcard.counting.ramp import MAX_UNITS
from upcard.engine import BadInput, Rules
from upcard.engine.errors import quoted
from upcard.jit.threads import cores
from upcard.sheets.reading import Source
from upcard.sim import options
from upcard.sim.chunks import threads
from upcard.sim.cluster import ClusterLost, cluster
from upcard.sim.game import Game, arrays_for, counts_at
from upcard.sim.log.rows import Log, LogLike
from upcard.sim.options import CountLike, Number, OnProgress, no_progress
from upcard.sim.result import Settings, Simulation
from upcard.sim.run import KernelRun
from upcard.sim.through_engine import EngineRun
from upcard.solver.answers import saved_summary
from upcard.strategy.chart import Chart
from upcard.strategy.loading import PolicyLike, load_policy
from upcard.strategy.player import Player
from upcard.strategy.policy import Policy
from upcard.tables import TableLike, load_table


class Stopped(KeyboardInterrupt):
    """Ctrl-C, with the `result` of the rounds played so far."""

    def __init__(self, result: Simulation) -> None:
        self.result = result


def simulate(
    table: TableLike = "vegas",
    rounds: Number | None = None,
    *,
    precision: Number | None = None,
    raw: bool = False,
    log: LogLike | None = None,
    seed: Number | None = None,
    workers: Number | None = None,
    scheduler: str | None = None,
    spots: Number | None = None,
    others: Number | None = None,
    chart: PolicyLike | Player | None = None,
    player: Player | None = None,
    count: CountLike | None = None,
    deck_estimate: str | None = None,
    rounding: str | None = None,
    start_count: Number | None = None,
    miscounts: Number | None = None,
    indices: Source | None = None,
    ramp: RampLike | None = None,
    sit_out_below: int | str | None = None,
    leave_below: int | str | None = None,
    walk: Number | None = None,
    spread: Number | None = None,
    unit: Number | None = None,
    bankroll: Number = 10_000,
    rounds_per_hour: Number | None = None,
    progress: OnProgress = no_progress,
    **keys: object,
) -> Simulation:
    """Plays exactly `rounds` rounds, or up to a `precision`. The options are those of `upcard sim`.

    Any other keyword changes that key of the table. A `player` is played through the engine,
    which is far slower than a `chart`.

    `log` is a file to stream every round to, or True to keep them as the frame `result.log`. A
    logged run gives plain means, which are the log's own, and deals other cards for its seed.

    Any option that needs a count turns on Hi-Lo, unless `count` names another. Ctrl-C raises
    `Stopped`, and a failed cluster `ClusterLost`; both carry the `result` so far.
    """
    table = load_table(table, keys)
    rules = table.rules
    if workers is not None and scheduler is not None:
        raise BadInput("A scheduler brings its own workers. Leave out one of the two.")
    if log and scheduler is not None:
        raise BadInput("A log is written on this machine. Leave out the scheduler.")
    workers = None if workers is None else options.read_workers(workers)
    bets = options.read_leaving(load_ramp(ramp, sit_out_below), leave_below, walk)
    own, theirs = options.read_spots(spots, others, bets)

    counted = None
    of_counting = count, deck_estimate, rounding, start_count, miscounts, indices
    of_betting = ramp, sit_out_below, leave_below, spread
    if any(option is not None for option in (*of_counting, *of_betting)):
        counted = options.read_count(count, deck_estimate, rounding, start_count).at(rules)
        try:
            counted.check_leaving(rules, bets.leave_below)
        except BadInput as error:
            raise BadInput(f"--leave-below: {error}") from None
    if rounds_per_hour is None:
        fewest = min(bets.spots_by_count(counts_at(rules, counted), own))
        is_seated = spots is not None or others is not None
        rounds_per_hour = options.ROUNDS_PER_HOUR[fewest + theirs] if is_seated else 100

    settings = Settings(
        table=table,
        seed=secrets.randbits(32) if seed is None else options.read_seed(seed),
        rounds_asked=None if rounds is None else options.read_rounds(rounds),
        precision_asked=None if precision is None else options.read_precision(precision),
        count=counted,
        miscounts=0 if miscounts is None else options.read_miscounts(miscounts),
        ramp=bets,
        spread=_spread_of(bets) if spread is None else options.read_spread(spread),
        spots=own,
        others=theirs,
        unit_asked=None if unit is None else options.read_dollars(unit, "unit"),
        bankroll=options.read_dollars(bankroll, "bankroll"),
        rounds_per_hour=options.read_rounds_per_hour(rounds_per_hour),
    )
    rows = None if log is None or log is False else Log(log, settings.rounds_asked)
    their_chart = _tables_chart(rules) if theirs else None
    if isinstance(chart, Player) and not isinstance(chart, Policy):
        if player is not None:
            raise BadInput("Give one player: leave out chart.")
        player, chart = chart, None
    if player is not None:
        of_the_kernel: dict[str, object] = {
            "chart": chart,
            "indices": indices,
            "miscounts": miscounts,
            "precision": precision,
            "workers": workers,
            "scheduler": scheduler,
        }
        _check_player(player, of_the_kernel, bets)
        settings = replace(settings, played_by="player")
        return _play(EngineRun(settings, player, their_chart, rows), progress)

    if (chart := options.read_chart(chart)) is None:
        policy: Policy = _tables_chart(rules)
    else:
        policy = load_policy(chart, rules, _tables_chart, settings.counts if counted else None)
        settings = replace(settings, played_by="own")
    plays = () if indices is None else load_indices(indices, counted, rules, policy)
    if counted and indices is not None:
        settings = replace(settings, remarks=tuple(index_notes(indices, counted, rules)))
    game = Game(rules, Strategy(policy, plays), counted, own, theirs, their_chart)
    game = game.following(bets)._replace(raw=bool(raw or rows), miscounts=settings.miscounts)
    if rows:
        from upcard.sim.log.playing import logging_worker  # only now is its kernel worth compiling

        team = logging_worker(game, settings.seed, bets, rows)
    else:
        arrays_for(game)  # refuses rules that it cannot hold, before any compiling or connecting
        if scheduler is None:
            team = threads(game, settings.seed, workers or cores())
        else:
            team = cluster(game, settings.seed, scheduler)
    return _play(KernelRun(settings, game, team, rows), progress)


def _play(run: KernelRun | EngineRun, progress: OnProgress) -> Simulation:
    """Plays the run to its end. Whatever cuts it short is given the result so far."""
    try:
        run.play(progress)
    except KeyboardInterrupt:
        if so_far := run.result():
            raise Stopped(so_far) from None
        raise
    except ClusterLost as lost:
        lost.result = run.result()
        raise
    result = run.result()
    assert result
    return replace(result, complete=True)


def _check_player(player: object, unused: dict[str, object], ramp: Ramp) -> None:
    if isinstance(player, type) or not isinstance(player, Player):
        raise BadInput(
            f"{quoted(player)} is not a player. Give an object with a method choose(observation), "
            "or give a plain function as chart=."
        )
    if given := [name for name, option in unused.items() if option is not None]:
        raise BadInput(
            "A player makes its own moves, one round after another, on one core. "
            f"Leave out {' and '.join(given)}."
        )
    if hasattr(player, "bet") and ramp != Ramp():
        raise BadInput(
            "This player makes its own bets. Leave out ramp, sit_out_below and leave_below."
        )


def _tables_chart(rules: Rules) -> Chart:
    if answers := saved_summary(rules):
        return answers.chart
    from upcard.solver.study import basic_chart  # only now is the solver worth loading

    return basic_chart(rules)


def _spread_of(ramp: Ramp) -> int:
    """The ramp's largest bet over its smallest, or the usual spread if it has only one."""
    bets = {ramp.units(count) for count in COUNTS} - {0}
    return min(MAX_UNITS, ceil(max(bets) / min(bets))) if len(bets) > 1 else options.USUAL_SPREAD
