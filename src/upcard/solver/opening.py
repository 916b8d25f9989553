"""A whole round, from the first cards: the best move for each, and the return."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import compress, product
from math import inf
from typing import NamedTuple

import numpy as np

from upcard.classes.table import NO_CLASS
from upcard.engine import VALUES, BadInput, Hand, Move, Rules, card_of
from upcard.solver.arrays.hands import EMPTY, SLOTS, Floats, Ints
from upcard.solver.arrays.layout import HIT, MOVES, STAND
from upcard.solver.arrays.tabulation import Tabulation, tabulation_of
from upcard.solver.kernel.counts import ShoeCounts
from upcard.solver.kernel.play import Played
from upcard.solver.kernel.valuing import BEST, CHANCE, NATURAL
from upcard.solver.questions import insurance_pays
from upcard.solver.results import TIE
from upcard.solver.shoe_exhaustion import too_thin
from upcard.solver.splits.pairs import Pairs, pairs_split
from upcard.solver.splits.values import split_values
from upcard.solver.upcard_values import UpcardValues
from upcard.strategy.policy import Policy

FIRST_MOVES = (*MOVES, Move.SPLIT)


class Opening(NamedTuple):
    """The round against one start of the dealer's."""

    against: UpcardValues
    chance: float  # of that start
    played: Played  # every unsplit hand
    guides: dict[Hand, Played]
    pairs: Pairs
    pair_chances: list[float]
    split_values: Floats  # [pair], on the scale of `played.values`

    @property
    def ev(self) -> float:
        """Given the dealer's start. Perfect play insures where that gains; a policy never does."""
        against, values, class_of = self.against, self.played.values, self.played.class_of
        tabulation, pairs, ev = against.tabulation, self.pairs, float(values[EMPTY, BEST])
        others = values[pairs.nodes, BEST].tolist()
        splits = zip(self.pair_chances, self.split_values.tolist(), others, strict=True)
        for chance, value, other in splits:
            if chance and (against.policy or value > other):
                ev += chance * (value - other)
        if not (natural := against.terms.natural):
            return float(ev)
        first = tabulation.first_hands[class_of[tabulation.first_hands] > 0]
        chances, lucky = values[first, CHANCE], values[first, NATURAL]
        if against.rules.blackjack_ends_round:
            ev += chances * lucky @ tabulation.pays.table.on_blackjack[class_of[first]]
        if against.dealer.values == [1] and not against.policy:
            pays = insurance_pays(against.rules, against.dealer)
            gains = np.maximum(lucky * pays[natural - 1] + (1 - lucky) * min(pays), 0)
            ev += chances * gains @ tabulation.insurable[class_of[first]]
        return float(ev)

    def best_moves(self) -> Ints:
        """For each of the tabulation's `first_hands`, a place in `FIRST_MOVES`; -1 if not dealt."""
        first, values, pairs = self.against.tabulation.first_hands, self.played.values, self.pairs
        by_move = values.take(first, axis=0)
        best: Ints = (by_move[:, :BEST] >= by_move[:, BEST, None] - TIE).argmax(axis=1)
        splits = pairs.nodes[self.split_values - TIE > values[pairs.nodes, BEST]]
        best[first.searchsorted(splits)] = FIRST_MOVES.index(Move.SPLIT)
        best[self.played.class_of.take(first) == NO_CLASS] = -1
        return best


def openings(
    rules: Rules,
    shoe: ShoeCounts,
    policy: Policy | None = None,
    *,
    every_split: bool = False,
    for_a_chart: bool = False,
) -> Iterator[Opening]:
    """One for each start of the dealer's that the shoe can deal.

    A split that is worse than a hit or a stand has its exact value only with `every_split`.
    Neither a policy nor play `for_a_chart` sees the suits of the dealer's cards.
    """
    if not shoe.values.any():
        raise BadInput("The shoe is empty. List fewer cards as seen.")
    if shoe.values.sum() <= 1 + rules.exposes_hole_card:
        raise too_thin()
    tabulation = tabulation_of(rules, policy)
    for dealer, orders in _dealer_starts(tabulation, policy, not (policy or for_a_chart)):
        chance, left = float(orders), shoe
        for card in dealer.cards:
            chance *= left.chance_of(kind := tabulation.kinds.of(card), card.value)
            left = left.less(kind, card.value)
        if chance:
            yield _opening(UpcardValues(tabulation, dealer, left, policy), chance, every_split)


def round_value(rules: Rules, shoe: ShoeCounts, policy: Policy | None = None) -> float:
    return float(sum(opening.chance * opening.ev for opening in openings(rules, shoe, policy)))


def _opening(against: UpcardValues, chance: float, every_split: bool) -> Opening:
    played = against.play_out(Hand(), against.plan())
    pairs = pairs_split(against.tabulation, against.dealer, against.policy)
    guides = {
        start: played if start == Hand() else against.play([start], against.plan())
        for start in (() if against.policy else pairs.splitting.by_stake)
    }
    chances = pairs.chances(against.shoe)
    floors = None if against.policy or every_split else _floors(against, played, pairs, chances)
    values = split_values(against, pairs.splitting, guides, floors)[pairs.cases]
    return Opening(against, chance, played, guides, pairs, chances, values)


def _floors(
    against: UpcardValues, played: Played, pairs: Pairs, chances: list[float]
) -> list[float]:
    """By rank, what a split must beat. Plain Python is quicker than NumPy on so few numbers."""
    floors, rows = [inf] * SLOTS, played.values.take(pairs.nodes, axis=0).tolist()
    for rank, row in compress(zip(pairs.cases[0].tolist(), rows, strict=True), chances):
        # Where losses are shared this serves a chart too, whose cells say what to fall back on.
        other = max(row[STAND], row[HIT]) if against.tabulation.shared_loss else row[BEST]
        floors[rank] = min(floors[rank], other)
    return floors


@lru_cache(64)
def _dealer_starts(
    tabulation: Tabulation, policy: Policy | None, by_suit: bool
) -> list[tuple[Hand, int]]:
    """The dealer's face-up cards, with the number of their orders that are played alike."""
    rules, examples, orders = tabulation.rules, dict[object, Hand](), Counter[object]()
    dealt = tabulation.kinds.dealt if by_suit else map(card_of, VALUES)
    for cards in product(dealt, repeat=1 + rules.exposes_hole_card):
        dealer = Hand(cards)
        column = policy.column_for(dealer) if policy else None
        legal = tabulation.legal(cards[0].value, True)
        examples.setdefault(alike := (frozenset(cards), legal, column), dealer)
        orders[alike] += 1
    return [(dealer, orders[alike]) for alike, dealer in examples.items()]
