"""A real scheduler and two worker processes, all on the loopback address."""

import socket
import subprocess
import sys

import numpy as np
import pytest
from distributed import Client, Future, KilledWorker, LocalCluster

from upcard import BadInput
from upcard.sim import cluster
from upcard.sim.simulation import simulate

# A worker with no nanny to restart it, and no web page on any other address.
WORKER = """
import asyncio, sys
from distributed import Worker

async def work():
    async with Worker(
        sys.argv[1], host="127.0.0.1", dashboard=False, dashboard_address="127.0.0.1:0", nthreads=1
    ) as worker:
        await worker.finished()

asyncio.run(work())
"""


@pytest.fixture
def scheduler():
    with LocalCluster(
        n_workers=0,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    ) as local:
        yield local


def test_a_killed_worker_changes_nothing(scheduler):
    command = [sys.executable, "-c", WORKER, scheduler.scheduler_address]
    workers = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for _ in range(2)]
    options = {"seed": 1, "ramp": "1:2,2:4,3:8,4:12", "indices": "i18"}
    busy_when_killed = []

    def kill_one(done, total):
        if done > total / 3 and not busy_when_killed:
            busy, *_ = sorted(
                scheduler.scheduler.workers.values(), key=lambda w: -len(w.processing)
            )
            busy_when_killed.append(len(busy.processing))
            next(worker for worker in workers if worker.pid == busy.pid).kill()

    try:
        scheduler.wait_for_workers(2, timeout=60)
        address = scheduler.scheduler_address
        there = simulate("vegas", 1e7, scheduler=address, progress=kill_one, **options)
        assert len(scheduler.scheduler.workers) == 1
    finally:
        for worker in workers:
            worker.kill()
            worker.wait()
    assert busy_when_killed[0] > 0
    assert np.array_equal(there.tallies, simulate("vegas", 1e7, **options).tallies)


def test_a_scheduler_without_workers(scheduler, monkeypatch):
    monkeypatch.setattr(cluster, "WORKER_SECONDS", 0.1)
    with pytest.raises(BadInput, match=r"has no workers\. Start one"):
        simulate("vegas", 1, scheduler=scheduler.scheduler_address)


def test_a_scheduler_that_does_not_answer(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as ours, pytest.raises(BadInput, match="No Dask scheduler answers"):
        ours.bind(("127.0.0.1", 0))
        simulate("vegas", 1, scheduler=f"tcp://127.0.0.1:{ours.getsockname()[1]}")


@pytest.mark.parametrize("address", ["", "nonsense://127.0.0.1:1", "tcp://127.0.0.1:port"])
def test_a_bad_address(address):
    with pytest.raises(BadInput, match="is not a scheduler's address"):
        simulate("vegas", 1, scheduler=address)


def test_without_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed.utils", None)
    with pytest.raises(BadInput, match=r"\.\[cluster\]"):
        simulate("vegas", 1, scheduler="tcp://127.0.0.1:1")


def test_a_worker_with_other_code_is_refused():
    with pytest.raises(cluster.ClusterLost, match="another version"):
        cluster._play_there("another digest", None, 0, None)


def test_rounds_that_kill_every_worker_are_named(scheduler, monkeypatch):
    def killed(future):
        raise KilledWorker("a chunk", None, 3)

    monkeypatch.setattr(Client, "wait_for_workers", lambda *_, **__: None)
    monkeypatch.setattr(Future, "result", killed)
    with pytest.raises(cluster.ClusterLost, match=r"Several workers died.*KilledWorker"):
        simulate("vegas", 1, scheduler=scheduler.scheduler_address)
