"""`simulate`: from options as people type them to a finished run."""

import secrets
from functools import partial
from math import ceil
from pathlib import Path

from upcard.counting import Ramp, Strategy, index_notes, load_indices, load_ramp
from upcard.counting.files.indices import IndicesLike
from upcard.counting.files.ramps import RampLike
from upcard.counting.ramp import MAX_UNITS
from upcard.engine import BadInput, Rules
from upcard.engine.errors import quoted
from upcard.jit.threads import cores
from upcard.sim import options
from upcard.sim.cluster import cluster
from upcard.sim.figures import Stakes
from upcard.sim.finish import Stopped, through_engine, through_kernel
from upcard.sim.game import Game, arrays_for
from upcard.sim.options import CountLike, Number, OnProgress
from upcard.sim.result import Simulation
from upcard.sim.run import threads
from upcard.sim.through_engine import EngineRun
from upcard.solver.answers import saved_outline
from upcard.strategy.chart import Chart
from upcard.strategy.loading import PolicyLike, load_policy
from upcard.strategy.player import Player
from upcard.strategy.policy import Policy
from upcard.tables import TableLike, load_table, rules_of
from upcard.tables.house import House

__all__ = ["Stopped", "simulate"]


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
    chart: PolicyLike | Player | None = None,
    player: Player | None = None,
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
    progress: OnProgress = lambda done, rounds: None,
) -> Simulation:
    """Plays exactly `rounds` rounds, or up to a `precision`. The options are those of `upcard sim`.

    A `player` is played through the engine, which is far slower than a `chart`.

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
    workers = None if workers is None else options.read_workers(workers)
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
    described = partial(
        Simulation,
        table=repr(table) if isinstance(table, Rules) else table.name,
        rules=rules,
        house=House() if isinstance(table, Rules) else table.house,
        count=counted,
        ramp=bets,
        spread=top_bet,
        stakes=stakes,
        others=theirs,
        seed=seed,
        rounds_asked=rounds,
        precision_asked=precision,
    )
    their_chart = _tables_chart(rules) if theirs else None
    if isinstance(chart, Player) and not isinstance(chart, Policy):
        if player is not None:
            raise BadInput("Give one player: leave out chart.")
        player, chart = chart, None
    if player is not None:
        unused = {"chart": chart, "indices": indices, "precision": precision, "workers": workers}
        _check_player(player, unused | {"scheduler": scheduler}, bets)
        run = EngineRun(rules, player, counted, seed, own, theirs, their_chart)
        return through_engine(run, rounds, progress, described)
    own_chart = _own_chart(chart, rules)
    policy = own_chart or _tables_chart(rules)
    plays = () if indices is None else load_indices(indices, counted, rules, policy)
    remarks = index_notes(indices, counted, rules) if counted and indices is not None else []
    game = Game(rules, Strategy(policy, plays), counted, own, theirs, their_chart, raw)
    played_by = "own" if own_chart else "basic"
    described = partial(
        described, game=game, played_by=played_by, indices=plays, remarks=tuple(remarks)
    )
    arrays_for(game)  # rules that it cannot hold are refused here, not on a worker
    team = threads(game, workers or cores()) if scheduler is None else cluster(scheduler)
    return through_kernel(game, seed, rounds, precision, team, progress, described)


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
        raise BadInput("This player makes its own bets. Leave out ramp and sit_out_below.")


def _tables_chart(rules: Rules) -> Chart:
    if answers := saved_outline(rules):
        return answers.chart
    from upcard.solver.study import basic_chart  # only now is the solver worth loading

    return basic_chart(rules)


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
    return load_policy(chart, rules, _tables_chart)


def _spread_of(ramp: Ramp) -> int:
    """The ramp's largest bet over its smallest."""
    floor = ramp.sit_out_below
    counts = [count + step for count, *_ in ramp.steps for step in (-1, 0)]
    bets = {ramp.units(count) for count in [*counts, *([] if floor is None else [floor])]} - {0}
    return min(MAX_UNITS, ceil(max(bets) / min(bets))) if len(bets) > 1 else options.USUAL_SPREAD
