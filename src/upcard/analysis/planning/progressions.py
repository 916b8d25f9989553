"""Ways of changing the bet after a win or a loss."""

from typing import NamedTuple


class NextBet(NamedTuple):
    """The next bet is so many times the last, plus so many base bets, and one at least."""

    times_last: int
    base_bets: int


class Progression(NamedTuple):
    title: str
    after_loss: NextBet
    after_wins: tuple[NextBet, ...]  # after one win running, two and so on; then it starts again


_BASE, _TWICE = NextBet(0, 1), NextBet(2, 0)

PROGRESSIONS = {
    "flat": Progression("a flat bet", _BASE, (_BASE,)),
    "martingale": Progression("doubling after a loss", _TWICE, (_BASE,)),
    "paroli": Progression("doubling after a win", _BASE, (_TWICE, _TWICE, _BASE)),
    "dalembert": Progression("adding a bet after a loss", NextBet(1, 1), (NextBet(1, -1),)),
    "1326": Progression(
        "following 1-3-2-6", _BASE, (NextBet(0, 3), NextBet(0, 2), NextBet(0, 6), _BASE)
    ),
}
