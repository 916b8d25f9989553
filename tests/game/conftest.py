from concurrent.futures import Future

import pytest

from upcard.game.analyst import Analyst


class Inline(Analyst):
    """Answers in this process, which spares each test a child's start."""

    def submit(self, job, *args):
        future = Future()
        future.set_result(job(*args))
        return future


@pytest.fixture(scope="session")
def analyst():
    return Inline()
