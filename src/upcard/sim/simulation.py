"""`simulate`: from options as people type them to a finished run."""

import secrets
from collections.abc import Callable
from functools import partial
from math import ceil, sqrt
from pathlib import Path

from upcard.counting import Ramp, Strategy, index_notes, load_indices, load_ramp
from upcard.counting.index_files import IndicesLike
from upcard.counting.ramp import MAX_UNITS
from upcard.counting.ramp_reading import RampLike
from upcard.engine import BadInput, Rules
from upcard.sim import options
from upcard.sim.cluster import ClusterLost, cluster
from upcard.sim.figures import Stakes
from upcard.sim.game import Game, arrays_for
from upcard.sim.options import CountLike, Number
from upcard.sim.result import USUAL_SPREAD, Simulation
from upcard.sim.run import Length, Progress, Run, cores, threads
from upcard.solver.study import basic_chart
from upcard.strategy.loading import PolicyLike, load_policy
from upcard.strategy.policy import Policy
from upcard.tables import TableLike, load_table, rules_of
from upcard.tables.house import House

USUAL_ROUNDS = 10**8  # by default, a run is as precise as this many plain rounds
_FEWEST_HANDS = 10**7  # by default, so that the deviation and the counts' shares are sound too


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
    seed: Number | None = None,
    workers: Number | None = None,
    scheduler: str | None = None,
    spots: Number | None = None,
    others: Number | None = None,
    chart: PolicyLike | None = None,
    count: CountLike | None = None,
    deck_estimate: str | None = None,
    rounding: str | None = None,
    indices: IndicesLike | None = None,
    ramp: RampLike | None = None,
    sit_out_below: int | str | None = None,
    spread: Number | None = None,
    unit: Number = 25,
    bankroll: Number = 10_000,
    rounds_per_hour: Number | None = None,
    progress: Progress = lambda done, rounds: None,
) -> Simulation:
    """Plays exactly `rounds` rounds, or up to a `precision`. The options are those of `upcard sim`.

    Any option that needs a count turns on Hi-Lo, unless `count` names another. Ctrl-C raises
    `Stopped`, and a failed cluster `ClusterLost`; both carry the `result` so far.
    """
    table = load_table(table) if isinstance(table, str | Path) else table
    rules = rules_of(table)
    rounds = None if rounds is None else options.read_rounds(rounds)
    precision = None if precision is None else options.read_precision(precision)
    seed = secrets.randbits(32) if seed is None else options.read_seed(seed)
    if workers is not None and scheduler is not None:
        raise BadInput("A scheduler brings its own workers. Leave out one of the two.")
    workers = cores() if workers is None else options.read_workers(workers)
    own, theirs = options.read_spots(spots, others)
    if rounds_per_hour is None:
        is_seated = spots is not None or others is not None
        rounds_per_hour = options.ROUNDS_PER_HOUR[own + theirs] if is_seated else 100
    stakes = Stakes(
        options.read_dollars(unit, "unit"),
        options.read_dollars(bankroll, "bankroll"),
        options.read_rounds_per_hour(rounds_per_hour),
        own,
    )
    counter_options = count, deck_estimate, rounding, indices, ramp, sit_out_below, spread
    counts = any(option is not None for option in counter_options)
    counted = options.read_count(count, deck_estimate, rounding).at(rules) if counts else None
    bets = load_ramp(ramp, sit_out_below)
    top_bet = _spread_of(bets) if spread is None else options.read_spread(spread)
    own_chart = _own_chart(chart, rules)
    policy = own_chart or basic_chart(rules)
    plays = () if indices is None else load_indices(indices, counted, rules, policy)
    remarks = index_notes(indices, counted, rules) if counted and indices is not None else []
    strategy = Strategy(policy, plays)
    game = Game(rules, strategy, counted, own, theirs, basic_chart(rules) if theirs else None, raw)
    described = partial(
        Simulation,
        table=repr(table) if isinstance(table, Rules) else table.name,
        rules=rules,
        house=House() if isinstance(table, Rules) else table.house,
        played_by="own" if own_chart else "basic",
        indices=strategy.indices,
        count=counted,
        ramp=bets,
        spread=top_bet,
        stakes=stakes,
        others=theirs,
        seed=seed,
        rounds_asked=rounds,
        precision_asked=precision,
        remarks=tuple(remarks),
    )

    def so_far(run: Run, *, complete: bool = False) -> Simulation:
        tallies, luck = run.tallies()
        return described(
            tallies=tallies, luck=None if raw else luck, seconds=run.seconds, complete=complete
        )

    arrays_for(game)  # rules that it cannot hold are refused here, not on a worker
    run = Run(game, seed, _length(game, rounds, precision, so_far))
    try:
        with threads(game, workers) if scheduler is None else cluster(scheduler) as team:
            run.play(team, progress)
    except KeyboardInterrupt:
        if not run.sums.any():
            raise
        raise Stopped(so_far(run)) from None
    except ClusterLost as lost:
        lost.result = so_far(run) if run.sums.any() else None
        raise
    return so_far(run, complete=True)


def _length(
    game: Game, rounds: int | None, precision: float | None, so_far: Callable[[Run], Simulation]
) -> Length:
    def shortfall(run: Run) -> float:
        result = so_far(run)
        wanted = precision or result.sd / sqrt(USUAL_ROUNDS)
        return (result.stderr or 0) / wanted if wanted else 0

    if precision:
        return Length(rounds or options.MAX_ROUNDS, 1, shortfall)
    if rounds or game.raw:
        return Length(rounds or USUAL_ROUNDS)
    return Length(USUAL_ROUNDS, _FEWEST_HANDS // (game.spots + game.others), shortfall)


def _own_chart(chart: PolicyLike | None, rules: Rules) -> Policy | None:
    """None for the table's own, which may be asked for by name, as in `upcard edge`."""
    name = chart.strip().lower() if isinstance(chart, str) else None
    if chart is None or name == "basic":
        return None
    if name == "optimal":
        raise BadInput(
            "The simulator follows a chart: basic, or your own file. `upcard edge` gives the "
            "return with perfect play."
        )
    return load_policy(chart, rules, basic_chart)


def _spread_of(ramp: Ramp) -> int:
    """The ramp's largest bet over its smallest."""
    floor = ramp.sit_out_below
    counts = [count + step for count, _ in ramp.steps for step in (-1, 0)]
    bets = {ramp.units(count) for count in [*counts, *([] if floor is None else [floor])]} - {0}
    return min(MAX_UNITS, ceil(max(bets) / min(bets))) if len(bets) > 1 else USUAL_SPREAD
