"""Handing a run's chunks to its workers, and adding up what they make of them."""

import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager
from math import ceil, sqrt

import numpy as np

from upcard.sim.chunks import BATCHES, Chunk, Workers, chunks_of, growing_chunks, logged_chunks
from upcard.sim.figures import Floats
from upcard.sim.game import Game
from upcard.sim.kernel.lanes import LUCK_WON, ROUNDS, WON
from upcard.sim.log.rows import MOST_ROUNDS_IN_MEMORY, Log
from upcard.sim.options import MAX_ROUNDS, OnProgress
from upcard.sim.result import Settings, Simulation

_USUAL_ROUNDS = 10**8  # by default, a run is as precise as this many plain rounds
_FEWEST_HANDS = 10**7  # by default, so that the deviation and the counts' shares are sound too
_LOGGED_ROUNDS = 10**6  # by default, for a log
_QUEUE = 4  # chunks handed out for each worker


class KernelRun:
    """A run of the compiled kernel. Its `result` is of the finished chunks, however `play` ends."""

    def __init__(
        self, settings: Settings, game: Game, team: AbstractContextManager[Workers], log: Log | None
    ) -> None:
        self._settings, self._game, self._team, self._log = settings, game, team, log
        self._sums: Floats = np.zeros((BATCHES, len(game.counts), LUCK_WON + 1))
        self._seconds = 0.0

    def play(self, progress: OnProgress) -> None:
        least, most, waiting = self._length()
        started: deque[tuple[Chunk, Future[Floats]]] = deque()
        done, batch, needed, look_at = 0, 0, least, least
        with self._team as (start, available):
            began = time.perf_counter()
            while done < needed:
                while len(started) < _QUEUE * available() and (chunk := next(waiting, None)):
                    started.append((chunk, start(chunk)))
                # Always in the chunks' own order, whichever finishes first.
                chunk, future = started.popleft()
                self._sums[np.arange(batch, batch + chunk.batches) % BATCHES] += future.result()
                batch, done = batch + chunk.batches, done + chunk.rounds
                self._seconds = time.perf_counter() - began
                if look_at <= done < most:
                    needed = min(most, self._rounds_for_the_precision())
                    look_at = min(2 * done, (done + needed) // 2)
                progress(done, max(done, needed))

    def result(self) -> Simulation | None:
        """The result so far, or None before any round is played."""
        played = self._sums[self._sums[..., ROUNDS].any(axis=1)]
        if not len(played):
            return None
        played[..., WON] -= played[..., LUCK_WON]
        return Simulation(
            **vars(self._settings),
            tallies=played[..., :LUCK_WON],
            luck=None if self._game.raw else played[..., LUCK_WON],
            game=self._game,
            seconds=self._seconds,
            log_csv=self._log.in_memory if self._log else None,
        )

    def _length(self) -> tuple[int, int, Iterator[Chunk]]:
        """The least and the most rounds to play, and the chunks for the most."""
        rounds, precision = self._settings.rounds_asked, self._settings.precision_asked
        log, spots = self._log, self._game.spots + self._game.others
        if precision:
            least = 1
            most = rounds or (MOST_ROUNDS_IN_MEMORY if log and not log.path else MAX_ROUNDS)
        elif rounds or self._game.raw:
            least = most = rounds or (_LOGGED_ROUNDS if log else _USUAL_ROUNDS)
        else:
            least, most = _FEWEST_HANDS // spots, _USUAL_ROUNDS
        if log:
            return least, most, logged_chunks(most)
        if least == most:
            return least, most, chunks_of(most, spots)
        return least, most, growing_chunks(most, spots)

    def _rounds_for_the_precision(self) -> int:
        """How many rounds the run needs in all, going by its error so far."""
        so_far = self.result()
        assert so_far
        wanted = self._settings.precision_asked or so_far.sd / sqrt(_USUAL_ROUNDS)
        return ceil(so_far.rounds * ((so_far.stderr or 0) / wanted) ** 2) if wanted else 0
