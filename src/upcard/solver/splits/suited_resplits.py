"""A split under a strategy that splits again in some suits only, such as 7,7 but not in spades.

The kernel's sum takes all pair cards alike. Here the same sum is taken over their suits, slowly.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product

import numpy as np
from msgspec.structs import replace

from upcard.engine import Card, Hand, Rules
from upcard.engine.moves import split
from upcard.solver.arrays.hands import Floats
from upcard.solver.arrays.shoe import ShoeCounts
from upcard.solver.kernel.valuing import BEST, ValuedTree
from upcard.solver.splits.jobs import PairSplit
from upcard.solver.upcard_values import UpcardValues

# A hand, whether it is below the limit, and the pair cards in the other hands.
_Term = tuple[Hand, bool, tuple[Card, ...]]
_Dealt = tuple[tuple[Hand, bool], ...]


def value_by_suits(against: UpcardValues, pair_split: PairSplit) -> Floats:
    """The split's value by [first card's suit, second card's suit]."""
    tabulation, kinds = against.tabulation, against.tabulation.kinds
    suits, rank = kinds.suits_of(pair_split.rank), pair_split.rank

    @cache
    def after(cards: tuple[Card, ...]) -> tuple[float, ShoeCounts]:
        """The chance of drawing these cards, and the shoe that is left."""
        if not cards:
            return 1.0, against.shoe
        chance, shoe = after(cards[:-1])
        kind = kinds.of(cards[-1])
        if chance:  # or else the shoe may have run out
            chance *= shoe.chance_of(kind, rank)
        return chance, shoe.less(kind, rank)

    @cache
    def play(half: Hand, is_below_limit: bool, others: tuple[Card, ...]) -> ValuedTree:
        rest = UpcardValues(tabulation, against.dealer, after(others)[1], against.policy)
        plan = pair_split.plan_below_limit if is_below_limit else pair_split.plan
        return rest.play(rest.in_each_suit(half), plan, table=rest.split_table)

    values = np.zeros((len(suits), len(suits)))
    for (first, one), (second, other) in product(enumerate(suits), repeat=2):
        pair = replace(pair_split.pair, cards=(one, other))
        terms = _terms(tabulation.rules, pair, pair_split.limits[0], pair_split.only_suits)
        for (hand, is_below_limit, others), ways in terms.items():
            if ways and (chance := after(others + hand.cards)[0]):
                tree = play(replace(hand, cards=suits[:1]), is_below_limit, others)
                value = tree.values[tabulation.node_of(hand)[0], BEST]
                values[first, second] += ways * chance * value / after(pair.cards)[0]
    return values


@lru_cache(128)
def _terms(rules: Rules, pair: Hand, limit: int, splits_again: frozenset[Hand]) -> Counter[_Term]:
    """The terms of the sum, each with its weight.

    The chance that a hand did not split again is 1 less that it drew a card that it would split.
    """

    def endings(done: _Dealt, waiting: tuple[Hand, ...], sign: int) -> Iterator[tuple[_Dealt, int]]:
        if not waiting:
            yield done, sign
            return
        half, rest = waiting[0], waiting[1:]
        is_below_limit = len(done) + len(waiting) < limit
        yield from endings((*done, (half, is_below_limit)), rest, sign)
        for again in splits_again:
            if is_below_limit and replace(again, cards=again.cards[:1]) == half:
                yield from endings(done, (*split(rules, again), *rest), sign)
                yield from endings((*done, (again, True)), rest, -sign)

    terms: Counter[_Term] = Counter()
    for hands, sign in endings((), split(rules, pair), 1):
        cards = sorted(card for hand, _ in hands for card in hand.cards)
        for hand, is_below_limit in hands:
            others = cards.copy()
            for card in hand.cards:
                others.remove(card)
            terms[hand, is_below_limit, tuple(others)] += sign
    return terms
