"""Cutting a run into seeded chunks, and adding up what the workers make of them."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from itertools import count as count_up
from math import ceil
from typing import NamedTuple

import numpy as np

from upcard.jit.threads import thread_pool
from upcard.sim.figures import Floats, Tallies
from upcard.sim.game import Game, play_chunk
from upcard.sim.kernel.lanes import LUCK_WON, ROUNDS, WON
from upcard.sim.options import OnProgress

BATCHES = 400  # of whole shoes, for the error bars
_CHUNKS = 64  # at least, unless that would make them small
_SMALLEST_CHUNK, _LARGEST_CHUNK = 500_000, 8_000_000  # hands
_FEWEST_BATCHES = 16  # in a chunk, so that a run stopped early has error bars too
_QUEUE = 4  # chunks handed out for each worker


class Chunk(NamedTuple):
    number: int
    rounds: int
    batches: int


class Length(NamedTuple):
    """Exactly `most` rounds; or, with a `shortfall`, from `least` on until that is 1 or less."""

    most: int
    least: int = 1
    shortfall: Callable[[], float] | None = None  # the error so far, over the one wanted
    chunk_rounds: int | None = None  # for chunks of one size, where the usual are too large

    def chunks(self, spots: int) -> Iterator[Chunk]:
        """The run's chunks, with so many spots in play."""
        if self.chunk_rounds:
            return _even_chunks(self.most, self.chunk_rounds)
        return (growing_chunks if self.shortfall else chunks_of)(self.most, spots)


class Workers(NamedTuple):
    start: Callable[[Game, int, Chunk], "Future[Floats]"]
    result: Callable[["Future[Floats]"], Floats]
    available: Callable[[], int]


def chunks_of(rounds: int, spots: int = 1) -> Iterator[Chunk]:
    """A run's chunks, which depend on its length alone, never on who plays them."""
    size = min(max(rounds // _CHUNKS, _SMALLEST_CHUNK // spots), _LARGEST_CHUNK // spots)
    count = -(-rounds // size)
    batches = max(_FEWEST_BATCHES, BATCHES // count)
    for number in range(count):
        yield Chunk(number, rounds * (number + 1) // count - rounds * number // count, batches)


def growing_chunks(most: int, spots: int) -> Iterator[Chunk]:
    """The chunks of a run of unknown length. The first has batches enough for an error bar."""
    done = 0
    for number in count_up():
        hands = min(_SMALLEST_CHUNK * (1 + number // _FEWEST_BATCHES), _LARGEST_CHUNK)
        rounds = min(round(hands // spots, -4), most - done)
        if not rounds:
            return
        yield Chunk(number, rounds, max(_FEWEST_BATCHES, BATCHES // 4 // (number + 1)))
        done += rounds


def _even_chunks(rounds: int, size: int) -> Iterator[Chunk]:
    for number, done in enumerate(range(0, rounds, size)):
        yield Chunk(number, min(size, rounds - done), BATCHES // 4)


@contextmanager
def threads(game: Game, count: int) -> Iterator[Workers]:
    """The kernel lets go of the GIL, so threads use every core and share one set of tables."""
    pool = thread_pool(count)
    play_chunk(game, 0, 0, 0, 1)  # makes the tables, before the clock starts

    def start(game: Game, seed: int, chunk: Chunk) -> Future[Floats]:
        return pool.submit(play_chunk, game, seed, *chunk)

    try:
        yield Workers(start, lambda future: future.result(), lambda: count)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


class Run:
    """A run in progress. `sums` and `seconds` hold the finished chunks, however `play` ends."""

    def __init__(self, game: Game, seed: int, length: Length) -> None:
        self.game, self.seed, self.length = game, seed, length
        self.sums: Floats = np.zeros((BATCHES, len(game.counts), LUCK_WON + 1))
        self.seconds = 0.0

    def play(self, workers: Workers, progress: OnProgress) -> None:
        most, least, shortfall, _ = self.length
        waiting = self.length.chunks(self.game.spots + self.game.others)
        started: deque[tuple[Chunk, Future[Floats]]] = deque()
        began, done, batch = time.perf_counter(), 0, 0
        needed = look_at = min(most, least) if shortfall else most
        while done < needed:
            while len(started) < _QUEUE * workers.available() and (chunk := next(waiting, None)):
                started.append((chunk, workers.start(self.game, self.seed, chunk)))
            # Always in the chunks' own order, whichever finishes first.
            chunk, future = started.popleft()
            self.sums[np.arange(batch, batch + chunk.batches) % BATCHES] += workers.result(future)
            batch, done = batch + chunk.batches, done + chunk.rounds
            self.seconds = time.perf_counter() - began
            if shortfall and done >= look_at:
                needed = min(most, ceil(done * shortfall() ** 2))
                look_at = min(2 * done, (done + needed) // 2)
            progress(done, max(done, needed))

    def tallies(self) -> tuple[Tallies, Floats]:
        """The tallies of the batches played, and the luck that has been taken out of them."""
        played = self.sums[self.sums[..., ROUNDS].any(axis=1)]
        played[..., WON] -= played[..., LUCK_WON]
        return played[..., :LUCK_WON], played[..., LUCK_WON]
