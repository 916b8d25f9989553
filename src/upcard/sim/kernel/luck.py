"""A card's luck: what the round is worth after it, less the mean of that over the cards left.

Worths are bytes, and a card's luck is a whole number whose mean is exactly 0, whatever they are.
So neither a poor guess at the worths nor rounding can bias a result.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy import int64, uint64
from numpy.typing import NDArray

from upcard.jit.bits import BYTES, dot_bytes
from upcard.jit.compiled import inner
from upcard.sim.kernel.lanes import WIDTH


class Worths(NamedTuple):
    """Rows of bytes by card value. Only the differences within a row matter."""

    states: NDArray[np.uint8]  # [state + value]; empty to leave the luck in
    results: NDArray[np.uint8]  # [result, dealer, value]: after he shows that card
    shares: NDArray[np.int64]  # [cards]: in proportion to 1/cards
    unit: float  # what one point of luck is, in the automaton's money


@inner
def luck_of(
    rows: Any, row: Any, value: Any, ruled_out: Any, left: int, unseen: Any, at: Any, lane: Any
) -> Any:
    """Of a card that cannot be `ruled_out`, times the number of cards that it could have been.

    `unseen[at, lane]` holds the `left` cards of the shoe by value, with this card or without.
    """
    row, at = uint64(row), uint64(at)
    worth = int64(rows.flat[row + uint64(value)])
    luck = worth * left - dot_bytes(rows, row, unseen, (at * uint64(WIDTH) + lane) * uint64(BYTES))
    if ruled_out is not None:
        barred = uint64(ruled_out)
        luck -= int64(unseen[at, lane, barred]) * (worth - int64(rows.flat[row + barred]))
    return luck
