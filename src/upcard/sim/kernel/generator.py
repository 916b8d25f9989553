"""Random picks for the kernel: NumPy's SFC64 generator, with no bias in its use.

One 64-bit word makes several picks, by Brackett-Rozinsky and Lemire's batched method: a pick is
the high half of word × span, and the low half goes on to the next pick. The few words that would
favour some picks over others are thrown away.
"""

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from upcard.jit.bits import Word, high_half, seldom
from upcard.jit.compiled import inner

PICKS = 6  # from one word: 416⁶, for eight decks, is under 2⁵³

RandomState = tuple[Word, Word, Word, Word]


def seeded(seed: int, stream: int) -> NDArray[np.uint64]:
    """The state of one of a seed's independent streams."""
    generator = np.random.SFC64(np.random.SeedSequence(seed, spawn_key=(stream,)))
    return np.array(generator.state["state"]["state"], np.uint64)


@inner
def next_word(state: RandomState) -> tuple[RandomState, Word]:
    a, b, c, counter = state
    word = a + b + counter
    turned = c << uint64(24) | c >> uint64(40)
    return (b ^ b >> uint64(11), c + (c << uint64(3)), turned + word, counter + uint64(1)), word


@inner
def fair_word(state: RandomState, ways: Word) -> tuple[RandomState, Word]:
    """The next word that is fair to picks that can fall in so many `ways`."""
    state, word = next_word(state)
    # The first test nearly always spares the division.
    while seldom(word * ways < ways) and word * ways < (uint64(0) - ways) % ways:
        state, word = next_word(state)
    return state, word


@inner
def next_pick(word: Word, span: Word) -> tuple[Word, Word]:
    """What is left of a fair word, and a number below `span`."""
    return word * span, high_half(word, span)
