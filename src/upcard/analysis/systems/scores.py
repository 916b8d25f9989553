"""Ranking systems by simulation, each with its own generated indices and its best ramp."""

import secrets
from collections.abc import Iterable
from typing import Any

from upcard.analysis.indices.generate import generate_indices
from upcard.counting import IndexPlay, System
from upcard.sim.options import Number, OnProgress, no_progress, split_progress
from upcard.sim.result import Simulation
from upcard.sim.simulation import simulate
from upcard.tables import TableLike

USUAL_ROUNDS = 2 * 10**7


def score_systems(
    table: TableLike,
    systems: Iterable[System],
    rounds: Number = USUAL_ROUNDS,
    *,
    seed: Number | None = None,
    progress: OnProgress = no_progress,
    **options: Any,
) -> dict[str, Simulation]:
    """Each system's run by its name, the highest SCORE first. `options` are `simulate`'s."""
    listed, results = list(systems), {}
    seed = secrets.randbits(32) if seed is None else seed  # the same shoes for all
    stages = iter(split_progress(progress, [1, 1] * len(listed)))
    plays: dict[System, tuple[IndexPlay, ...]] = {}
    for system in listed:
        solving, playing = next(stages), next(stages)
        if system.for_plays not in plays:
            plays[system.for_plays] = generate_indices(table, system, progress=solving)
        results[system.name] = simulate(
            table,
            rounds,
            seed=seed,
            count=system,
            indices=plays[system.for_plays],
            progress=playing,
            **options,
        )
    return dict(sorted(results.items(), key=lambda result: -score_of(result[1])))


def score_of(result: Simulation) -> float:
    """The best ramp's SCORE, or 0 if no ramp is shown to win."""
    score = result.best and result.best.figures.score
    return score.value if score else 0.0
