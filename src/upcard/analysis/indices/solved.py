"""For generating indices: a few part-dealt shoes, and what each move is worth in them, exactly."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from upcard.counting import SYSTEMS, System
from upcard.counting.systems import by_value
from upcard.engine import VALUES, BadInput, Hand, Move, Rules
from upcard.solver.arrays.hands import Floats, Ints
from upcard.solver.results import ranked
from upcard.solver.study import basic_chart, move_values
from upcard.strategy.chart import Cell, cell_of

SHOES = 40_000  # dealt at a time
SOLVED = 72  # of them, solved for each hand
FEWEST_LEFT = 20  # with fewer cards the solver's shoe could run out

_EXTREME = 12  # of those solved, at the highest and lowest counts, come first
_RAREST = 0.001  # the share of shoes beyond the most extreme that is solved
_USUAL = SYSTEMS["zen"]  # it lies between the systems that count aces and those that do not
_LIKE_USUAL = 0.85  # a correlation
_SEED = 21  # the same table always gets the same indices

Samples = tuple[Ints, Floats]  # [card value, shoe] and [shoe, move]


class SolvedShoes:
    """They spread evenly over a system's counts."""

    def __init__(self, rules: Rules, system: System) -> None:
        self.rules, self.chart, self.full = rules, basic_chart(rules), full_shoe(rules)
        pool = deal(rules, min(max(rules.cut, rules.shoe_size // 2), rules.shoe_size - FEWEST_LEFT))
        richness = np.array(system.tags, float) @ pool / pool.sum(axis=0)
        lowest, highest = np.quantile(richness, [_RAREST, 1 - _RAREST])
        goals = np.roll(np.linspace(lowest, highest, SOLVED), _EXTREME // 2)
        self.shoes = pool.T[[np.abs(richness - goal).argmin() for goal in goals]]
        self._known: dict[tuple[Hand, Hand, Sequence[Move]], Samples | None] = {}

    def samples(self, hand: Hand, dealer: Hand, legal: Sequence[Move]) -> Samples | None:
        """None if the best moves are the same at the highest and the lowest counts."""
        if (key := (hand, dealer, tuple(legal))) not in self._known:
            self._known[key] = self._solve(hand, dealer, legal)
        return self._known[key]

    def _solve(self, hand: Hand, dealer: Hand, legal: Sequence[Move]) -> Samples | None:
        others, held = self.full - cards_of(hand, dealer), 1 + hand.split
        shoes, values = [], []
        cells: set[Cell] = set()
        for place, shoe in enumerate(np.minimum(self.shoes, others)):
            if place == _EXTREME and len(cells) == 1:
                return None
            seen = np.repeat(VALUES, others - shoe).tolist()
            try:
                exact = move_values(
                    self.rules, hand, dealer, legal, hands=held, seen=seen, chart=self.chart
                )
            except BadInput:  # so many small cards that this shoe could run out
                continue
            shoes.append(shoe)
            values.append([exact[move] for move in legal])
            cells.add(cell_of(ranked(exact)))
        return (np.array(shoes).T, np.array(values)) if len(shoes) >= SOLVED // 3 else None


def solved_for(rules: Rules, system: System) -> SolvedShoes:
    """Solving is most of the work, so systems that are much alike share their shoes."""
    own, usual = (
        np.repeat(np.array(s.tags, float), by_value(rules.deck)) for s in (system, _USUAL)
    )
    is_alike = own.std() and np.corrcoef(own, usual)[0, 1] > _LIKE_USUAL
    return _solved(rules, _USUAL if is_alike else system)


_solved = lru_cache(4)(SolvedShoes)


def full_shoe(rules: Rules) -> Ints:
    """How many cards of each value it holds, aces first."""
    return np.array(by_value(rules.deck * (rules.shoe_size // len(rules.deck))))


def deal(rules: Rules, cut: int) -> Ints:
    """SampledShoes as a round finds them, a column each: fewer than `cut` cards are gone."""
    random, others = np.random.default_rng(_SEED), rules.shoe_size
    gone, rows = random.integers(cut, size=SHOES), []
    for cards in full_shoe(rules):
        others -= cards
        drawn = random.hypergeometric(cards, others, gone)
        gone -= drawn
        rows.append(cards - drawn)
    return np.array(rows)


def cards_of(hand: Hand, dealer: Hand) -> Ints:
    return np.bincount([*hand.values, *dealer.values], minlength=len(VALUES) + 1)[1:]
