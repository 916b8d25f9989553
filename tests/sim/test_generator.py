from typing import Annotated

import numpy as np
import pytest
from numpy.typing import NDArray

from tests.sim.logged import kernel_log
from upcard import Rules
from upcard.counting import Strategy
from upcard.jit.compiled import compiled
from upcard.sim.game import Game
from upcard.sim.kernel.generator import PICKS, fair_word, next_pick, seeded
from upcard.solver.study import basic_chart


@compiled("a test")
def draw(
    seed: NDArray[np.uint64],
    span: int,
    words: NDArray[np.uint64],
    picks: Annotated[NDArray[np.int64], "word", "pick"],
):
    state = seed[0], seed[1], seed[2], seed[3]
    ways = np.uint64(span) ** np.uint64(PICKS)
    for row in range(len(words)):
        state, word = fair_word(state, ways)
        words[row] = word
        for column in range(PICKS):
            word, picks[row, column] = next_pick(word, np.uint64(span))


def drawn(span, count):
    words, picks = np.zeros(count, np.uint64), np.zeros((count, PICKS), np.int64)
    draw(seeded(5, 3), span, words, picks)
    return words.tolist(), picks.tolist()


@pytest.mark.parametrize("span", [1, 2, 52, 311, 416])
def test_picks_are_the_digits_of_numpys_words_less_the_unfair_ones(span):
    ways = span**PICKS
    raw = np.random.SFC64(np.random.SeedSequence(5, spawn_key=(3,))).random_raw(60_000).tolist()
    fair = [word for word in raw if word * ways % 2**64 >= 2**64 % ways]
    assert span < 416 or len(fair) < len(raw)
    words, picks = drawn(span, len(fair))
    assert words == fair
    for word, digits in zip(words[:500], picks, strict=False):
        assert sum(d * span**power for power, d in enumerate(digits[::-1])) == word * ways >> 64


def test_every_value_is_as_likely_at_every_depth():
    """With a shuffle every round, a lane's first four cards are the top of a fresh deck."""
    rules = Rules(decks=1, penetration=0)
    game = Game(rules, Strategy(basic_chart(rules)), None)
    tops = np.array([cards[:4] for seed in range(40) for cards, _ in kernel_log(game, 60, seed)[1]])
    expected = len(tops) * np.array([4] * 9 + [16]) / 52
    for depth in tops.T:
        chi_squared = ((np.bincount(depth) - expected) ** 2 / expected).sum()
        assert chi_squared < 27.9  # 9 degrees of freedom, p = 0.001
