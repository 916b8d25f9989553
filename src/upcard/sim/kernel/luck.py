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
from upcard.sim.kernel.lanes import NOW, WIDTH, Dealt


class Worths(NamedTuple):
    """Rows of bytes by card value. Only the differences within a row matter."""

    states: NDArray[np.uint8]  # [state + value]; empty to leave the luck in
    results: NDArray[np.uint8]  # [result, dealer, value], flat: once he shows that card
    shares: NDArray[np.int64]  # [cards]: in proportion to 1/cards
    unit: float  # what one point of luck is, in the automaton's money


@inner
def luck_of(rows: Any, row: Any, value: Any, left: Any, unseen: Any, at: Any, lane: Any) -> Any:
    """A card's luck, times the number of cards that it could have been.

    `unseen[at, lane]` holds the `left` cards of the shoe by value, with this card or without.
    """
    place = (uint64(at) * uint64(WIDTH) + lane) * uint64(BYTES)
    return int64(rows[row + value]) * left - dot_bytes(rows, row, unseen, place)


@inner
def luck_of_shown(
    worths: Worths, rows: Any, row: Any, value: Any, ruled_out: Any, dealt: Dealt, lane: Any
) -> Any:
    """Of a card that is out of the shoe, and could have been any unseen one but `ruled_out`."""
    row, value, ruled_out = uint64(row), uint64(value), uint64(ruled_out)
    left, barred = dealt.size - dealt.cards * dealt.drain, int64(dealt.unseen[NOW, lane, ruled_out])
    luck = luck_of(rows, row, value, left, dealt.unseen, NOW, lane)
    luck -= barred * (int64(rows[row + value]) - int64(rows[row + ruled_out]))
    return luck * worths.shares[uint64(left + dealt.drain - barred)]
