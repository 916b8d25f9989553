"""A whole round, from the first cards: the best move for each, and the return."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from upcard.engine import VALUES, BadInput, Hand, Move, Rules, legal_moves
from upcard.solver.kernel import BEST, CHANCE, TIE, WITH_NATURAL, Work
from upcard.solver.upcard_values import Splits, UpcardValues
from upcard.strategy.chart import Chart
from upcard.tabulate.hands import EMPTY, Floats, Ints, all_hands
from upcard.tabulate.play import HIT, MOVES, NATURAL, STAND, pays

FIRST_MOVES = (*MOVES, Move.SPLIT)


class Opening(NamedTuple):
    """The round against one upcard."""

    facing: UpcardValues
    chance: float  # of the upcard
    work: Work  # every unsplit hand
    splits: Splits
    pairs: Ints  # the hand of each split
    split_values: Floats  # on the scale of `work.values`

    @property
    def ev(self) -> float:
        """Given the upcard. Perfect play takes insurance where it gains; a chart never does."""
        facing, rules, work = self.facing, self.facing.rules, self.work
        reach, values = work.reach[:, 0], work.values
        gains = self.split_values - values[self.pairs, BEST]
        ev = work.results[0] + reach[self.pairs] @ (gains if facing.chart else gains.clip(0))
        if not facing.dealer.natural:
            return float(ev)
        first, paid = first_hands(), pays(rules)
        first = first[reach[first] > 0]
        lucky = reach[first] * values[first, WITH_NATURAL]
        if rules.peeks:
            ev += lucky @ paid.net[paid.row[first], STAND, NATURAL]
        if facing.upcard == 1 and rules.offers_insurance and not facing.chart:
            gains = np.maximum(facing.insurance(reach[first] * values[first, CHANCE], lucky), 0)
            paid_at_once = rules.blackjack_always_wins & (first == all_hands().place([1, 10]))
            ev += gains[~paid_at_once].sum()
        return float(ev)

    def best_moves(self) -> dict[tuple[int, int], Move]:
        """For the values of each first hand that the shoe can deal, the lower first."""
        first = first_hands()
        values = self.move_values(first[-1] + 1)[first]
        good = values >= (values.max(axis=1) - TIE * self.work.values[first, CHANCE])[:, None]
        dealt, best = self.work.reach[first, 0].tolist(), good.argmax(axis=1).tolist()
        return {
            cards: FIRST_MOVES[move]
            for cards, reach, move in zip(_first_cards(), dealt, best, strict=True)
            if reach
        }

    def move_values(self, hands: int | None = None) -> Floats:
        """[hand, one of `FIRST_MOVES`] for the first `hands`, on the scale of `work.values`."""
        values = self.work.values[:hands, : len(FIRST_MOVES)].copy()
        values[:, -1] = -np.inf
        values[self.pairs, -1] = self.split_values
        return values


def openings(
    rules: Rules, shoe: Floats, chart: Chart | None = None, *, every_split: bool = False
) -> Iterator[Opening]:
    """One for each upcard in the shoe.

    A split that is worse than a hit or a stand has its exact value only with `every_split`.
    """
    if not shoe.any():
        raise BadInput("The shoe is empty. List fewer cards as seen.")
    size = shoe.sum()
    for upcard in np.flatnonzero(shoe).tolist():
        facing = UpcardValues(rules, upcard, shoe.copy(), chart)
        facing.shoe[upcard] -= facing.drain
        work = facing.play(EMPTY, facing.plan())
        ranks, pairs = _splittable(rules, upcard, chart)
        dealt = work.reach[pairs, 0] > 0
        splits, pairs = facing.splits(ranks[dealt].tolist(), work), pairs[dealt]
        values = reach = work.reach[pairs, 0]
        if len(pairs):
            floors = reach * np.maximum(work.values[pairs, STAND], work.values[pairs, HIT])
            values = facing.split_values(splits, None if chart or every_split else floors) / reach
        yield Opening(facing, shoe[upcard] / size, work, splits, pairs, values)


def round_value(rules: Rules, shoe: Floats, chart: Chart | None = None) -> float:
    return float(sum(opening.chance * opening.ev for opening in openings(rules, shoe, chart)))


@lru_cache(1)
def first_hands() -> Ints:
    return np.flatnonzero(all_hands().size == 2)


@lru_cache(1)
def _first_cards() -> list[tuple[int, int]]:
    held = (all_hands().hand(place).values for place in first_hands())
    return [(low, high) for high, low in held]


@lru_cache(512)
def _splittable(rules: Rules, upcard: int, chart: Chart | None) -> tuple[Ints, Ints]:
    """The ranks and the hands of the pairs that may be split, or that the chart splits."""
    ranks = []
    for rank in VALUES:
        legal = legal_moves(rules, pair := Hand.of(rank, rank), upcard)
        if Move.SPLIT in legal and (not chart or chart.move(pair, upcard, legal) is Move.SPLIT):
            ranks.append(rank)
    return np.array(ranks, int), np.array([all_hands().place([rank] * 2) for rank in ranks], int)
