"""Jobs that share the page's one solver. The worker here answers only when it is told to."""

import pickle
from concurrent.futures import CancelledError

import pytest

from upcard.engine import UpcardError
from upcard.site.page.scheduling import Lane, Scheduler


class Worker:
    def __init__(self):
        self.scheduler, self.interruptions = Scheduler(self), []
        self.urgent, self.patient = Lane(self.scheduler), Lane(self.scheduler, can_wait=True)

    def run(self, number, call):
        self.number, self.call = number, pickle.loads(call)

    def interrupt(self, at_any_cost):
        self.interruptions.append(at_any_cost)

    def finish(self):
        function, args = self.call
        self.scheduler.finished(self.number, pickle.dumps((function(*args), None)))


def test_a_job_that_can_wait_gives_way_and_starts_again():
    worker = Worker()
    plan, later = worker.patient.submit(abs, -1), worker.patient.submit(abs, -2)
    hint = worker.urgent.submit(abs, -3)
    assert worker.interruptions == [False]
    worker.scheduler.gave_up(worker.number)
    for job, result in ((hint, 3), (plan, 1), (later, 2)):
        assert not job.done()
        worker.finish()
        assert job.result() == result


def test_a_stopped_job_never_gives_its_result_to_another():
    worker = Worker()
    running, waiting, wanted = (worker.patient.submit(abs, -number) for number in (1, 2, 3))
    waiting.stop()
    running.stop()
    assert worker.interruptions == [True]
    worker.finish()  # it had not heard
    with pytest.raises(CancelledError):
        running.result()
    worker.finish()
    assert (waiting.cancelled(), wanted.result()) == (True, 3)


def test_a_worker_that_fails_fails_its_jobs_and_is_tried_again():
    worker = Worker()
    jobs = [worker.urgent.submit(abs, -1), worker.patient.submit(abs, -2)]
    worker.scheduler.failed(worker.number, "Short of memory.")
    for job in jobs:
        with pytest.raises(UpcardError, match="Short of memory"):
            job.result()
    again = worker.urgent.submit(abs, -1)
    worker.finish()
    assert again.result() == 1
