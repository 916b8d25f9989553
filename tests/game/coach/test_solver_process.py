import os
import subprocess
import sys
import time
from concurrent.futures import CancelledError
from contextlib import closing

import psutil
import pytest

from upcard import BadInput, parse_cards
from upcard.engine import UpcardError
from upcard.game.coach.solver.process import SolverProcess

HALF_DONE = """
import time
from upcard.game.coach.solver.jobs import report_progress
report_progress(0.5)
time.sleep(60)
"""
KILLED_MID_JOB = f"""
import os, time
from upcard.game.coach.solver.process import SolverProcess
solver = SolverProcess()
print(solver.submit(os.getpid).result(), flush=True)
job = solver.submit(exec, {HALF_DONE!r})
while not job.progress:
    time.sleep(0.01)
os._exit(1)
"""


def wait_until(has_happened):
    deadline = time.monotonic() + 30
    while not has_happened():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_it_answers_from_another_process_and_outlives_its_child():
    with closing(SolverProcess()) as solver:
        child = solver.submit(os.getpid).result()
        assert child != os.getpid()
        with pytest.raises(BadInput, match="not a card"):
            solver.submit(parse_cards, "x").result()
        with pytest.raises(UpcardError, match="Ask again"):
            solver.submit(os._exit, 1).result()
        assert solver.submit(os.getpid).result() != child


def test_a_running_job_shows_its_progress_and_can_be_stopped():
    with closing(SolverProcess(low_priority=True)) as worker:
        child = worker.submit(os.getpid).result()
        assert psutil.Process(child).nice() != psutil.Process().nice()
        job, next_job = worker.submit(exec, HALF_DONE), worker.submit(abs, -1)
        wait_until(lambda: job.progress == 0.5)
        job.stop()
        with pytest.raises(CancelledError):
            job.result()
        assert has_ended(child)
        assert next_job.result() == 1


def test_the_child_leaves_its_standard_streams_alone_and_goes_when_idle():
    with closing(SolverProcess()) as solver:
        reads, writes, child = [
            solver.submit(*job, linger=0.05)
            for job in [(os.read, 0, 1), (os.write, 1, b"noise"), (os.getpid,)]
        ]
        assert (reads.result(), writes.result()) == (b"", 5)
        wait_until(lambda: has_ended(child.result()))


def test_the_child_does_not_outlive_a_killed_game():
    child = int(subprocess.run([sys.executable, "-c", KILLED_MID_JOB], capture_output=True).stdout)
    wait_until(lambda: has_ended(child))
