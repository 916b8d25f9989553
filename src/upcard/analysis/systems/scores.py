"""Ranking systems by simulation, each with its own generated indices and its best ramp."""

import secrets
from collections.abc import Iterable
from typing import Any

from upcard.analysis.indices.generate import generate_indices
from upcard.counting import IndexPlay, System
from upcard.sim.options import Number, OnProgress
from upcard.sim.result import Simulation
from upcard.sim.simulation import simulate
from upcard.tables import TableLike

USUAL_ROUNDS = 2 * 10**7
_STEPS = 100  # of progress, for each half of a system's work


def score_systems(
    table: TableLike,
    systems: Iterable[System],
    rounds: Number = USUAL_ROUNDS,
    *,
    seed: Number | None = None,
    progress: OnProgress = lambda done, steps: None,
    **options: Any,
) -> dict[str, Simulation]:
    """Each system's run by its name, the highest SCORE first. `options` are `simulate`'s."""
    listed, results = list(systems), {}
    seed = secrets.randbits(32) if seed is None else seed  # the same shoes for all

    def stage(number: int) -> OnProgress:
        steps = 2 * len(listed) * _STEPS
        return lambda done, whole: progress(number * _STEPS + _STEPS * done // whole, steps)

    plays: dict[System, tuple[IndexPlay, ...]] = {}
    for place, system in enumerate(listed):
        if system.for_plays not in plays:
            plays[system.for_plays] = generate_indices(table, system, progress=stage(2 * place))
        results[system.name] = simulate(
            table,
            rounds,
            seed=seed,
            count=system,
            indices=plays[system.for_plays],
            progress=stage(2 * place + 1),
            **options,
        )
    return dict(sorted(results.items(), key=lambda result: -score_of(result[1])))


def score_of(result: Simulation) -> float:
    """The best ramp's SCORE, or 0 if no ramp is shown to win."""
    score = result.best and result.best.figures.score
    return score.value if score else 0.0
