"""The arrays that the kernels read, and those that they work in.

The chance of drawing any cards in a given order is a product over their values, divided by a
product that depends only on their number. Many of these arrays hold such *factors*.
"""

from collections.abc import Callable
from functools import lru_cache
from math import ceil
from typing import Annotated, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from upcard.jit.vectors import WIDTH
from upcard.solver.arrays.dealer import DealerTerms
from upcard.solver.arrays.hands import SLOTS, Bytes, Floats, HandGraph, Ints, Places
from upcard.solver.arrays.layout import ClassTable
from upcard.solver.arrays.shoe import ShoeCounts

SPAN = 8  # shoes valued side by side for a split: more than it needs, but a whole vector

_ROWS = 512  # a batch gets rows in multiples of this, so that most upcards share arrays
_CACHE_LINE = 64  # bytes
_MOST_CARDS = 64  # more than a hand, a split's other pair cards and the dealer's draws together
_MOST_HELD = 32  # more cards of one rank than a hand and a split's other hands hold

# Casts for compiled code. Numba checks a signed index for being negative, and compiles a function
# anew for each mix of argument types.
unsigned = cast(Callable[[int], int], np.uint64)
signed = cast(Callable[[int], int], np.int64)

NodeValues = Annotated[Floats, "node", "column"]


class HandTree(NamedTuple):
    """The nodes that a job has reached, and their numbers."""

    nodes: Places  # those reached, rising
    waiting: NDArray[np.uint64]  # a bit for each node that is reached, until it is grown from
    reach: Floats  # [node]: until then, its orders from the roots times their factors
    class_of: Places  # [node]; NO_CLASS if it is not reached
    moves: Bytes  # [node]
    chance: Floats  # [node]: of coming to it
    over_bust: Annotated[Floats, "node", "extra"]  # see `valuing`
    worth: Annotated[Floats, "node", "extra"]  # kept only for a split's hands of one or two cards
    ways: Floats  # [edge]: the factor for that card
    rank_ways: Floats  # [n]: the ways to draw n cards of the job's rank, in order
    divisor: Floats  # [n]: 1 over the ways to draw any n cards
    suits: Floats  # as the shoe's, less any that are known to be in a split's other hands


class Endings(NamedTuple):
    """The endings that a job's hands want, and their chances. See `dealer_odds`."""

    remainders: Places  # those that want any. Neighbours want much the same.
    # A bit for each number held that needs the endings up to that one. All need the first.
    wants: Annotated[Ints, "remainder", "ending"]
    # At `first_place[remainder] + held`, the chance of the hand's cards and that ending, less the
    # remainder's own factors.
    chances: Annotated[Floats, "ending", "place"]
    first_place: Ints  # [remainder]


class Batch(NamedTuple):
    """Room to work on the endings of several remainders. Each lane has a shoe that lacks one."""

    wants: Ints  # [ending]: a bit for each number held that some lane needs it for
    left: Annotated[Floats, "value", "lane"]  # the cards in the shoe
    divisors: Annotated[Floats, "cards", "lane"]  # for the remainder and that many more
    halves: Annotated[Floats, "half", "lane"]  # the ways to draw it
    sums: Annotated[Floats, "group", "lane"]  # the ways to draw any of its terms
    chance: Floats  # [lane]: of one ending


class Setup(NamedTuple):
    """All the arrays of one call of a kernel: what it reads, and then its scratch space."""

    hands: HandGraph
    table: ClassTable
    dealer: DealerTerms
    shoe: ShoeCounts
    guide: NodeValues  # of another tree, or empty. A node makes only the move that is best there.
    tree: HandTree
    endings: Endings
    batch: Batch


class Sizes(NamedTuple):
    """How many of each thing the kernels need room for."""

    nodes: int
    hands: int
    edges: int
    kinds: int
    endings: int
    rows: int  # of the dealer's halves, or of groups


def sizes_for(hands: HandGraph, table: ClassTable, dealer: DealerTerms) -> Sizes:
    rows = max(len(dealer.half_shorter), int(dealer.first_group.max()))
    return Sizes(
        nodes=table.nodes,
        hands=len(hands.size),
        edges=len(hands.edge_kind),
        kinds=len(hands.value),
        endings=table.beyond_bust.shape[1],
        rows=ceil(rows / _ROWS) * _ROWS,
    )


@lru_cache(8)
def scratch_arrays(thread: int, sizes: Sizes) -> tuple[HandTree, Endings, Batch]:
    """A thread's arrays for the kernels to work in. New ones cost 800 page faults a table.

    Numbers that a job has not set may be read and multiplied by 0, so all must start finite.
    """
    nodes, hands, edges, kinds, endings, rows = sizes
    tree = HandTree(
        nodes=np.zeros(nodes, np.uint16),
        waiting=np.zeros(nodes // 64 + 1, np.uint64),
        reach=np.zeros(nodes),
        class_of=np.zeros(nodes, np.uint16),
        moves=np.zeros(nodes, np.uint8),
        chance=np.zeros(nodes),
        over_bust=_vectors(nodes, SPAN),
        worth=_vectors(hands, SPAN),
        ways=np.zeros(edges),
        rank_ways=np.zeros(_MOST_CARDS),
        divisor=np.zeros(_MOST_CARDS),
        suits=np.zeros(kinds),
    )
    wanted = Endings(
        remainders=np.zeros(hands + 1, np.uint16),
        wants=np.zeros((hands, endings), np.int64),
        chances=np.zeros((endings, (hands + WIDTH) * _MOST_HELD + SPAN)),
        first_place=np.zeros(hands, np.int64),
    )
    batch = Batch(
        wants=np.zeros(endings, np.int64),
        left=_vectors(SLOTS, WIDTH),
        divisors=_vectors(_MOST_CARDS, WIDTH),
        halves=_vectors(rows, WIDTH),
        sums=_vectors(rows, WIDTH),
        chance=np.zeros(WIDTH),
    )
    return tree, wanted, batch


def _vectors(rows: int, width: int) -> Floats:
    """Rows of zeros that start on the processor's cache lines, which makes them quicker to load."""
    floats = np.zeros(rows * width + _CACHE_LINE // 8)
    first = -floats.ctypes.data % _CACHE_LINE // 8
    return floats[first : first + rows * width].reshape(rows, width)
