"""Cutting a run into seeded chunks, and adding up what the workers make of them."""

import os
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from upcard.sim.game import Game, Tallies, play_chunk, tables_for

BATCHES = 400  # of whole shoes, for the error bars
_CHUNKS = 64  # at least, unless that would make them small
_SMALLEST_CHUNK, _LARGEST_CHUNK = 2**19, 2**23
_FEWEST_BATCHES = 16  # in a chunk, so that a run stopped early has error bars too
_QUEUE = 4  # chunks handed out for each worker

Progress = Callable[[int, int], object]  # takes the work done, and the work in all


class Chunk(NamedTuple):
    number: int
    rounds: int
    batches: int


class Workers(NamedTuple):
    start: Callable[[Game, int, Chunk], "Future[Tallies]"]
    result: Callable[["Future[Tallies]"], Tallies]
    available: Callable[[], int]


def chunks_of(rounds: int) -> Iterator[Chunk]:
    """They depend on the number of rounds alone, never on who plays them."""
    size = min(max(rounds // _CHUNKS, _SMALLEST_CHUNK), _LARGEST_CHUNK)
    count = -(-rounds // size)
    batches = max(_FEWEST_BATCHES, BATCHES // count)
    for number in range(count):
        yield Chunk(number, rounds * (number + 1) // count - rounds * number // count, batches)


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def threads(game: Game, count: int) -> Iterator[Workers]:
    """The kernel lets go of the GIL, so threads use every core and share one set of tables."""
    play_chunk(game, 0, 0, 0, 1)  # compiles, before the clock starts
    pool = ThreadPoolExecutor(count)

    def start(game: Game, seed: int, chunk: Chunk) -> Future[Tallies]:
        return pool.submit(play_chunk, game, seed, *chunk)

    try:
        yield Workers(start, Future.result, lambda: count)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


class Run:
    """`tallies` and `seconds` hold the chunks finished so far, however `play` ends."""

    def __init__(self, game: Game, rounds: int, seed: int) -> None:
        self.game, self.rounds, self.seed = game, rounds, seed
        self.tallies: Tallies = np.zeros((BATCHES, len(tables_for(game).counts), 3))
        self.seconds = 0.0

    def play(self, workers: Workers, progress: Progress) -> None:
        waiting = chunks_of(self.rounds)
        started: deque[tuple[Chunk, Future[Tallies]]] = deque()
        began, done = time.perf_counter(), 0
        while done < self.rounds:
            while len(started) < _QUEUE * workers.available() and (chunk := next(waiting, None)):
                started.append((chunk, workers.start(self.game, self.seed, chunk)))
            # Always in the chunks' own order, whichever finishes first.
            chunk, future = started.popleft()
            batches = (chunk.number * chunk.batches + np.arange(chunk.batches)) % BATCHES
            self.tallies[batches] += workers.result(future)
            self.seconds, done = time.perf_counter() - began, done + chunk.rounds
            progress(done, self.rounds)
