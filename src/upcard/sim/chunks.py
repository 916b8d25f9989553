"""Cutting a run into seeded chunks, and the workers that play them."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from itertools import count as count_up
from typing import NamedTuple

from upcard.jit.threads import thread_pool
from upcard.sim.figures import Floats
from upcard.sim.game import Game, play_chunk

BATCHES = 400  # of whole shoes, for the error bars
_CHUNKS = 64  # at least, unless that would make them small
_SMALLEST_CHUNK, _LARGEST_CHUNK = 500_000, 8_000_000  # hands
_LOGGED_CHUNK = 20_000  # rounds: few enough that memory stays flat, and Ctrl-C is answered at once
_FEWEST_BATCHES = 16  # in a chunk, so that a run stopped early has error bars too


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


def logged_chunks(rounds: int) -> Iterator[Chunk]:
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
