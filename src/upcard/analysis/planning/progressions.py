"""Ways of changing the bet after a win or a loss."""

from collections.abc import Callable
from typing import NamedTuple

_STEPS_1326 = (1, 3, 2, 6)


class Progression(NamedTuple):
    """`after_win` and `after_loss` give the next bet, as (times the last bet, base bets more).

    `after_win` takes how many rounds have now been won running, counted up to `cycle`.
    """

    title: str
    after_win: Callable[[int], tuple[int, int]]
    after_loss: tuple[int, int]
    cycle: int = 1


_BASE = (0, 1)

PROGRESSIONS = {
    "flat": Progression("a flat bet", lambda wins: _BASE, _BASE),
    "martingale": Progression("doubling after a loss", lambda wins: _BASE, (2, 0)),
    "paroli": Progression(
        "doubling after a win", lambda wins: _BASE if wins == 3 else (2, 0), _BASE, 3
    ),
    "dalembert": Progression("adding a bet after a loss", lambda wins: (1, -1), (1, 1)),
    "1326": Progression("following 1-3-2-6", lambda wins: (0, _STEPS_1326[wins % 4]), _BASE, 4),
}


def steps_of(name: str) -> list[tuple[int, int]]:
    """The step after a loss, then after each number of wins running."""
    progression = PROGRESSIONS[name]
    wins = range(1, progression.cycle + 1)
    return [progression.after_loss, *map(progression.after_win, wins)]
