import pickle

import pytest

from upcard.game.coach.futures import at_once
from upcard.game.coach.solver.process import SolverProcess


def piped(thing):
    return pickle.loads(pickle.dumps(thing))


class Inline(SolverProcess):
    """Answers in this process, which spares each test a child's start."""

    def submit(self, job, *args, linger=0):
        return at_once(lambda: piped(job(*piped(args))))


@pytest.fixture(scope="session")
def solver():
    return Inline()
