"""A whole round, from the first cards: the best move for each, and the return."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from upcard.engine import VALUES, BadInput, Hand, Move, Rules, card_of
from upcard.solver.counts import ShoeCounts
from upcard.solver.pairs import Pairs, pairs_split
from upcard.solver.played import Played
from upcard.solver.questions import insurance_pays
from upcard.solver.results import TIE
from upcard.solver.shoe_exhaustion import too_thin
from upcard.solver.split_values import split_values
from upcard.solver.tabulation import Tabulation, tabulation_of
from upcard.solver.upcard_values import UpcardValues
from upcard.solver.valuing import BEST, CHANCE, NATURAL
from upcard.strategy.policy import Policy
from upcard.tabulate.hands import EMPTY, SLOTS, Floats, Multiset
from upcard.tabulate.solver_arrays import HIT, MOVES, STAND


class Opening(NamedTuple):
    """The round against one start of the dealer's."""

    against: UpcardValues
    chance: float  # of that start
    played: Played  # every unsplit hand
    guides: dict[Hand, Played]
    pairs: Pairs
    split_values: Floats  # [pair], on the scale of `played.values`

    @property
    def ev(self) -> float:
        """Given the dealer's start. Perfect play insures where that gains; a policy never does."""
        against, values, class_of = self.against, self.played.values, self.played.class_of
        tabulation, (dealt,) = against.tabulation, class_of[self.pairs.nodes].nonzero()
        pairs = self.pairs.nodes[dealt]
        gains = self.split_values[dealt] - values[pairs, BEST]
        chances = values[pairs, CHANCE] * self.pairs.share[dealt]
        ev = values[EMPTY, BEST] + chances @ (gains if against.policy else np.maximum(gains, 0))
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

    def best_moves(self) -> dict[Multiset, Move]:
        """By the kinds of each first hand's cards."""
        tabulation, pairs = self.against.tabulation, self.pairs
        first = tabulation.first_hands[self.played.class_of[tabulation.first_hands] > 0]
        values = self.played.values[first]
        best = (values[:, : len(MOVES)] >= values[:, BEST, None] - TIE).argmax(axis=1).tolist()
        moves = dict(zip(first.tolist(), map(MOVES.__getitem__, best), strict=True))
        splits = self.split_values > self.played.values[pairs.nodes, BEST] + TIE
        moves |= dict.fromkeys(moves.keys() & pairs.nodes[splits].tolist(), Move.SPLIT)
        return dict(
            zip(map(tabulation.hands.kinds.__getitem__, moves), moves.values(), strict=True)
        )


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
    floors = None
    if not (against.policy or every_split):
        floors, (dealt,) = np.full(SLOTS, np.inf), played.class_of[pairs.nodes].nonzero()
        # A chart's cell says what to do if a double or a surrender is not on offer.
        others = [STAND, HIT] if against.tabulation.shared_loss else [BEST]
        np.minimum.at(
            floors, pairs.cases[0][dealt], played.values[pairs.nodes[dealt]][:, others].max(1)
        )
    values = split_values(against, pairs.splitting, guides, floors)[pairs.cases]
    return Opening(against, chance, played, guides, pairs, values)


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
