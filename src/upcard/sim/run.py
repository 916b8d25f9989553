"""Cutting a run into seeded chunks, and adding up what the workers make of them."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, contextmanager
from itertools import count as count_up
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np

from upcard.jit.threads import thread_pool
from upcard.sim.figures import Floats
from upcard.sim.game import Game, play_chunk
from upcard.sim.kernel.lanes import LUCK_WON, ROUNDS, WON
from upcard.sim.log.rows import MOST_ROUNDS_IN_MEMORY, Log
from upcard.sim.options import MAX_ROUNDS, OnProgress
from upcard.sim.result import Settings, Simulation

BATCHES = 400  # of whole shoes, for the error bars
_USUAL_ROUNDS = 10**8  # by default, a run is as precise as this many plain rounds
_FEWEST_HANDS = 10**7  # by default, so that the deviation and the counts' shares are sound too
_LOGGED_ROUNDS = 10**6  # by default, for a log
_LOGGED_CHUNK = 20_000  # rounds: few enough that memory stays flat, and Ctrl-C is answered at once
_CHUNKS = 64  # at least, unless that would make them small
_SMALLEST_CHUNK, _LARGEST_CHUNK = 500_000, 8_000_000  # hands
_FEWEST_BATCHES = 16  # in a chunk, so that a run stopped early has error bars too
_QUEUE = 4  # chunks handed out for each worker


class Chunk(NamedTuple):
    number: int
    rounds: int
    batches: int


class Workers(NamedTuple):
    """Whoever plays the chunks: this machine's threads, a cluster, or the writer of a log."""

    start: Callable[[Chunk], Future[Floats]]  # which gives the chunk's tallies
    available: Callable[[], int]


def chunks_of(rounds: int, spots: int = 1) -> Iterator[Chunk]:
    """A run's chunks, which depend on its length alone, never on who plays them."""
    size = min(max(rounds // _CHUNKS, _SMALLEST_CHUNK // spots), _LARGEST_CHUNK // spots)
    count = -(-rounds // size)
    batches = max(_FEWEST_BATCHES, BATCHES // count)
    for number in range(count):
        yield Chunk(number, rounds * (number + 1) // count - rounds * number // count, batches)


def _growing_chunks(most: int, spots: int) -> Iterator[Chunk]:
    """The chunks of a run of unknown length. The first has batches enough for an error bar."""
    done = 0
    for number in count_up():
        hands = min(_SMALLEST_CHUNK * (1 + number // _FEWEST_BATCHES), _LARGEST_CHUNK)
        rounds = min(round(hands // spots, -4), most - done)
        if not rounds:
            return
        yield Chunk(number, rounds, max(_FEWEST_BATCHES, BATCHES // 4 // (number + 1)))
        done += rounds


def _logged_chunks(rounds: int) -> Iterator[Chunk]:
    for number, done in enumerate(range(0, rounds, _LOGGED_CHUNK)):
        yield Chunk(number, min(_LOGGED_CHUNK, rounds - done), BATCHES // 4)


@contextmanager
def threads(game: Game, seed: int, count: int) -> Iterator[Workers]:
    """The kernel lets go of the GIL, so threads use every core and share one set of tables."""
    pool = thread_pool(count)
    play_chunk(game, 0, 0, 0, 1)  # makes the tables, before the clock starts
    try:
        yield Workers(lambda chunk: pool.submit(play_chunk, game, seed, *chunk), lambda: count)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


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
            return least, most, _logged_chunks(most)
        return (
            least,
            most,
            chunks_of(most, spots) if least == most else _growing_chunks(most, spots),
        )

    def _rounds_for_the_precision(self) -> int:
        """How many rounds the run needs in all, going by its error so far."""
        so_far = self.result()
        assert so_far
        wanted = self._settings.precision_asked or so_far.sd / sqrt(_USUAL_ROUNDS)
        return ceil(so_far.rounds * ((so_far.stderr or 0) / wanted) ** 2) if wanted else 0
