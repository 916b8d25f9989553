"""The child's side of a `SolverProcess`: jobs come in on a pipe, and replies go out on another."""

import os
import pickle
import sys
from queue import SimpleQueue
from threading import Lock, Thread
from typing import IO

from upcard.game.coach.solver.jobs import progress_listeners

_NICENESS = 10


def serve(*, low_priority: bool) -> None:
    if low_priority and sys.platform != "win32":
        os.nice(_NICENESS)
    # The pipes move off the standard streams. On Windows, importing NumPy examines those, and
    # hangs while another thread waits to read one (numpy/numpy#24290).
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    replying = Lock()  # a job may report its progress from any thread

    def reply(kind: str, body: object) -> None:
        with replying:
            replies.write(pickle.dumps((kind, body)))
            replies.flush()

    progress_listeners.append(lambda share: reply("progress", share))
    jobs: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=[requests, jobs], daemon=True).start()
    while True:
        try:
            function, args = pickle.loads(jobs.get())
            reply("result", function(*args))
        except Exception as error:
            reply("error", error)


def _listen(requests: IO[bytes], jobs: SimpleQueue[bytes]) -> None:
    """Queues each job. When the game has gone, it ends this process, even in the middle of one."""
    try:
        while True:
            jobs.put(pickle.load(requests))
    finally:
        os._exit(0)
