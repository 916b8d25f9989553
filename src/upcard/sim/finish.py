"""Playing a run to its end, or until it is stopped, and making its `Simulation`."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from math import sqrt

from upcard.sim import options
from upcard.sim.cluster import ClusterLost
from upcard.sim.game import Game
from upcard.sim.options import OnProgress
from upcard.sim.result import Simulation
from upcard.sim.run import Length, Run, Workers
from upcard.sim.through_engine import EngineRun

USUAL_ROUNDS = 10**8  # by default, a run is as precise as this many plain rounds
ENGINE_ROUNDS = 10**5  # by default, for a player
_FEWEST_HANDS = 10**7  # by default, so that the deviation and the counts' shares are sound too


class Stopped(KeyboardInterrupt):
    """Ctrl-C, with the `result` of the rounds played so far."""

    def __init__(self, result: Simulation) -> None:
        self.result = result


def through_kernel(
    game: Game,
    seed: int,
    rounds: int | None,
    precision: float | None,
    team: AbstractContextManager[Workers],
    progress: OnProgress,
    described: Callable[..., Simulation],
) -> Simulation:
    def so_far(run: Run, *, complete: bool = False) -> Simulation:
        tallies, luck = run.tallies()
        return described(
            tallies=tallies, luck=None if game.raw else luck, seconds=run.seconds, complete=complete
        )

    run = Run(game, seed, _length(game, rounds, precision, so_far))
    try:
        with team as workers:
            run.play(workers, progress)
    except KeyboardInterrupt:
        if not run.sums.any():
            raise
        raise Stopped(so_far(run)) from None
    except ClusterLost as lost:
        lost.result = so_far(run) if run.sums.any() else None
        raise
    return so_far(run, complete=True)


def through_engine(
    run: EngineRun, rounds: int | None, progress: OnProgress, described: Callable[..., Simulation]
) -> Simulation:
    def so_far(*, complete: bool) -> Simulation:
        tallies, own_bets = run.tallies()
        return described(
            tallies=tallies,
            own_bets=own_bets,
            played_by="player",
            seconds=run.seconds,
            complete=complete,
        )

    try:
        run.play(rounds or ENGINE_ROUNDS, progress)
    except KeyboardInterrupt:
        if not run.rounds:
            raise
        raise Stopped(so_far(complete=False)) from None
    return so_far(complete=True)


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
