"""Compiling the kernels unasked while someone plays, so that no first hint or plan waits for it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from threading import Timer

from upcard.game.coach.solver.jobs import BRIEFLY
from upcard.game.coach.solver.process import SolverProcess

_SECONDS_TO_SETTLE = 2.0  # the game's own start comes first


@contextmanager
def compiling_when_idle() -> Iterator[None]:
    """The work is done at the lowest priority, and stops when the block ends."""
    with closing(SolverProcess(low_priority=True)) as solver:
        timer = Timer(_SECONDS_TO_SETTLE, lambda: solver.submit(_compile, linger=BRIEFLY))
        timer.daemon = True
        timer.start()
        try:
            yield
        finally:
            timer.cancel()


def _compile() -> None:
    from upcard.jit.ahead import compile_in_turn

    compile_in_turn("solver", "sim", "analysis")
