"""A whole round, from the first cards: what each first hand is worth, and the return."""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from upcard.engine import VALUES, BadInput, Hand, Move, Rules, card_of
from upcard.solver.arrays.hands import EMPTY_HAND, Floats
from upcard.solver.arrays.layout import MOVES
from upcard.solver.arrays.shoe import ShoeCounts
from upcard.solver.arrays.tabulation import Tabulation, cached_by_table, tabulation_of
from upcard.solver.kernel.valuing import BEST, CHANCE, NATURAL, ValuedTree
from upcard.solver.questions import insurance_pays
from upcard.solver.shoe_exhaustion import too_thin
from upcard.solver.splits.pairs import Pairs, pairs_to_split
from upcard.solver.splits.values import split_values
from upcard.solver.upcard_values import UpcardValues
from upcard.strategy.policy import Policy

FIRST_MOVES = (*MOVES, Move.SPLIT)


class Opening(NamedTuple):
    """The round against one start of the dealer's: an upcard, or two cards face up."""

    against: UpcardValues
    chance: float  # of that start
    tree: ValuedTree  # every unsplit hand
    guides: dict[Hand, ValuedTree]  # unsplit hands with each stake, whose play split hands follow
    pairs: Pairs
    split_values: Floats  # for each pair, on the scale of `tree.values`

    @property
    def ev(self) -> float:
        """The return, given the dealer's start. Perfect play insures where that gains."""
        unsplit = float(self.tree.values[EMPTY_HAND, BEST])
        return unsplit + self._gain_from_splits() + self._gain_from_blackjacks()

    def _gain_from_splits(self) -> float:
        """What splitting adds to the return, which `tree` gives with every pair kept."""
        kept = self.tree.values.take(self.pairs.nodes, axis=0)
        gains = self.split_values - kept[:, BEST]
        if not self.against.policy:
            gains = np.maximum(gains, 0.0)
        return float(gains.dot(kept[:, CHANCE] * self.pairs.shares))

    def _gain_from_blackjacks(self) -> float:
        """What is lost to a blackjack that a peek finds, and what insurance wins back."""
        against, tabulation = self.against, self.against.tabulation
        if not against.terms.blackjack_hole:
            return 0.0
        classes = self.tree.class_of.take(tabulation.first_hands)
        values = self.tree.values.take(tabulation.first_hands, axis=0)
        chances, natural = values[:, CHANCE], values[:, NATURAL]
        gain = 0.0
        if against.rules.blackjack_ends_round:
            gain += (chances * natural).dot(tabulation.pays.table.on_blackjack[classes])
        if against.dealer.values == [1] and not against.policy:
            pays = insurance_pays(against.rules, against.dealer)
            insuring = natural * pays[against.terms.blackjack_hole - 1] + (1 - natural) * min(pays)
            gain += (chances * np.maximum(insuring, 0)).dot(tabulation.insurable[classes])
        return float(gain)


def openings(
    rules: Rules,
    shoe: ShoeCounts,
    policy: Policy | None = None,
    *,
    every_split: bool = False,
    for_a_chart: bool = False,
) -> Iterator[Opening]:
    """The round against each start of the dealer's that the shoe can deal.

    A split that is worse than keeping the pair has its exact value only with `every_split`.
    Neither a policy nor play `for_a_chart` sees the suits of the dealer's cards.
    """
    cards = shoe.values.sum()
    if not cards:
        raise BadInput("The shoe is empty. List fewer cards as seen.")
    if cards <= _cards_shown(rules):
        raise too_thin()
    tabulation = tabulation_of(rules, policy)
    by_suit = not (policy or for_a_chart)
    for dealer, orders in _dealer_starts(tabulation, policy, by_suit):
        chance, left = float(orders), shoe
        for card in dealer.cards:
            kind = tabulation.kinds.of(card)
            chance *= left.chance_of(kind, card.value)
            left = left.less(kind, card.value)
        if chance:
            yield _opening(UpcardValues(tabulation, dealer, left, policy), chance, every_split)


def round_value(rules: Rules, shoe: ShoeCounts, policy: Policy | None = None) -> float:
    """The expected gain of one round from this shoe, in bets. Without a policy, play is perfect."""
    return float(sum(opening.chance * opening.ev for opening in openings(rules, shoe, policy)))


def _opening(against: UpcardValues, chance: float, every_split: bool) -> Opening:
    """Values every unsplit hand against this dealer, and then the splits."""
    tree = against.play_from(Hand(), against.plan())
    pairs = pairs_to_split(against.tabulation, against.dealer, against.policy, only_chosen=True)
    guides = {}
    if not against.policy:
        for start in pairs.splitting.by_stake:
            guides[start] = tree if start == Hand() else against.play([start], against.plan())
    skip_hopeless = not (every_split or against.policy)
    values = split_values(against, pairs.splitting, guides, skip_hopeless=skip_hopeless)
    return Opening(against, chance, tree, guides, pairs, values.take(pairs.places))


@cached_by_table(64)
def _dealer_starts(
    tabulation: Tabulation, policy: Policy | None, by_suit: bool
) -> list[tuple[Hand, int]]:
    """The dealer's face-up cards, each with the number of their orders that are played alike."""
    examples, orders = dict[object, Hand](), Counter[object]()
    dealt = tabulation.kinds.dealt if by_suit else map(card_of, VALUES)
    for cards in product(dealt, repeat=_cards_shown(tabulation.rules)):
        dealer = Hand(cards)
        column = policy.column_for(dealer) if policy else None
        alike = frozenset(cards), tabulation.legal(cards[0].value, can_pay=True), column
        examples.setdefault(alike, dealer)
        orders[alike] += 1
    return [(dealer, orders[alike]) for alike, dealer in examples.items()]


def _cards_shown(rules: Rules) -> int:
    return 2 if rules.exposes_hole_card else 1
