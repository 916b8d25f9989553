"""Playing the chunks on a Dask cluster."""

import logging
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from upcard.engine import BadInput, UpcardError
from upcard.engine.errors import quoted
from upcard.sim.chunks import Chunk, Workers
from upcard.sim.figures import Floats
from upcard.sim.game import Game, play_chunk
from upcard.sim.result import Simulation
from upcard.system.code_version import code_version

CONNECT_SECONDS = 5
WORKER_SECONDS = 30  # to wait for the first
_RECOUNT_SECONDS = 2  # workers may come and go during a run
_PIP = "In Upcard's folder, run: pip install '.[cluster]'"
_INSTALL = f"Install this same Upcard on every worker. {_PIP}"


class ClusterLost(UpcardError):
    """The cluster could not finish the run."""

    result: Simulation | None = None  # of the rounds played before that


@contextmanager
def cluster(game: Game, seed: int, address: str) -> Iterator[Workers]:
    """A scheduler's workers. A lost one's chunks are played again, and come out the same."""
    try:
        from distributed import KilledWorker
        from distributed.utils import silence_logging_cmgr
    except ImportError:
        raise BadInput(f"A scheduler needs Dask, which is not installed. {_PIP}") from None
    # Dask logs tracebacks for failures that are reported here.
    with silence_logging_cmgr(logging.CRITICAL), _connect(address) as client:
        try:
            client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError:
            raise BadInput(
                f"The scheduler at {quoted(address)} has no workers. "
                f"Start one with: dask worker {client.scheduler.address}"
            ) from None

        @lru_cache(1)
        def count_threads(period: float) -> int:
            """Asks the scheduler once in each period."""
            return max(1, sum(client.nthreads().values()))

        def start(chunk: Chunk) -> Any:
            return client.submit(_play_there, code_version("sim"), game, seed, chunk, pure=False)

        try:
            yield Workers(start, lambda: count_threads(time.time() // _RECOUNT_SECONDS))
        except UpcardError:
            raise
        except KilledWorker as error:
            raise ClusterLost(
                f"The cluster at {quoted(address)} failed. Several workers died while playing the "
                "same rounds, so Dask gave up (KilledWorker). Look in the workers' logs: each "
                "needs about 400 MB of memory."
            ) from error
        except (Exception, CancelledError) as error:
            cause = f"A worker failed ({type(error).__name__}: {error}). {_INSTALL}"
            if isinstance(error, CancelledError | OSError) or client.status != "running":
                cause = "The scheduler stopped answering. Start it again, and run this again."
            raise ClusterLost(f"The cluster at {quoted(address)} failed. {cause}") from error


def _connect(address: str) -> Any:
    from distributed import Client

    try:
        if not address.strip():
            raise ValueError  # Dask would start a cluster of its own
        return Client(address.strip(), timeout=CONNECT_SECONDS, set_as_default=False)
    except (ValueError, TypeError, RuntimeError, OverflowError):
        raise BadInput(
            f"{quoted(address)} is not a scheduler's address. Write it like tcp://10.0.0.5:8786."
        ) from None
    except OSError:
        raise BadInput(
            f"No Dask scheduler answers at {quoted(address)}. Check the address, or start one "
            "with: dask scheduler"
        ) from None


def _play_there(wanted: str, game: Game, seed: int, chunk: Chunk) -> Floats:
    if wanted != code_version("sim"):
        raise ClusterLost(f"A worker has another version of Upcard. {_INSTALL}")
    return play_chunk(game, seed, *chunk)
