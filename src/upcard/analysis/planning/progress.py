"""Telling the progress of work that is done in several pieces."""

from collections.abc import Sequence
from functools import partial

from upcard.sim.options import OnProgress


def no_progress(done: int, total: int) -> None:
    pass


def split_progress(progress: OnProgress, weights: Sequence[int]) -> list[OnProgress]:
    """A function for each piece to tell its own progress to. The pieces are done in turn."""

    def tell(before: int, weight: int, done: int, total: int) -> object:
        return progress(before * total + weight * done, sum(weights) * total)

    return [partial(tell, sum(weights[:piece]), weight) for piece, weight in enumerate(weights)]
