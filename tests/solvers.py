"""A stand-in for the solver's process."""

import pickle

from upcard.game.coach.futures import settle
from upcard.game.coach.solver.jobs import Job
from upcard.game.coach.solver.process import SolverProcess


def piped(thing):
    """As it would be after the pipe to or from the real solver's process."""
    return pickle.loads(pickle.dumps(thing))


class InThisProcess(SolverProcess):
    """Answers at once, which spares each test the start of a child."""

    def submit(self, function, *args, linger=0):
        job = Job(function, args, linger)
        settle(job, lambda: piped(function(*piped(args))))
        return job
