"""The solver's worker: it makes the calls that the game's worker sends."""

import pickle
from collections.abc import Awaitable, Callable
from time import monotonic

from pyodide.ffi import can_run_sync, run_sync  # type: ignore[import-not-found]

from upcard.game.coach.solver.jobs import progress_listeners
from upcard.jit.in_page import before_each_call

_SECONDS_BETWEEN_LOOKS = 0.03


class _Interrupted(BaseException):
    """Like KeyboardInterrupt, it must pass by a job's own handlers."""


class JobRunner:
    def __init__(
        self, on_progress: Callable[[float], None], is_interrupted: Callable[[], Awaitable[bool]]
    ) -> None:
        self._is_interrupted = is_interrupted
        self._next_look = 0.0
        progress_listeners.append(on_progress)
        before_each_call.append(self._look_for_interruption)

    def run(self, call: bytes) -> bytes | None:
        """Gives the pickled result and exception, or None if the job was interrupted."""
        self._next_look = monotonic() + _SECONDS_BETWEEN_LOOKS
        try:
            function, args = pickle.loads(bytes(call))
            return pickle.dumps((function(*args), None))
        except _Interrupted:
            return None
        except MemoryError:
            raise  # only ending the worker gives its memory back
        except Exception as error:
            return pickle.dumps((None, error))

    def _look_for_interruption(self) -> None:
        """A busy worker hears no message unless it pauses, which not every browser allows."""
        if monotonic() > self._next_look and can_run_sync():
            if run_sync(self._is_interrupted()):
                raise _Interrupted
            self._next_look = monotonic() + _SECONDS_BETWEEN_LOOKS
