import pickle
from concurrent.futures import Future

import pytest

from upcard.game.coach.solver.process import SolverProcess


def piped(thing):
    return pickle.loads(pickle.dumps(thing))


class Inline(SolverProcess):
    """Answers in this process, which spares each test a child's start."""

    def submit(self, job, *args, linger=0):
        future = Future()
        future.set_result(piped(job(*piped(args))))
        return future


@pytest.fixture(scope="session")
def solver():
    return Inline()
