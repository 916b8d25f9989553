"""The pairs that can be split, one for each order of suits, ready to be valued all at once."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from upcard.engine import VALUES, Hand, Move, legal_moves
from upcard.solver.arrays.hands import Ints
from upcard.solver.arrays.tabulation import Tabulation
from upcard.solver.kernel.counts import ShoeCounts
from upcard.solver.questions import ends_the_round
from upcard.solver.splits.jobs import Splitting, splitting_of
from upcard.strategy.policy import Policy


class Pairs(NamedTuple):
    hands: list[Hand]
    splitting: Splitting
    nodes: Ints
    cases: tuple[Ints, ...]  # their ranks, first suits and second suits
    kinds: list[tuple[int, int, int]]  # their ranks and the kinds of their two cards

    def chances(self, shoe: ShoeCounts) -> list[float]:
        """That the shoe deals each. Several may share a node, so its chance will not do."""
        values, suits, drain = shoe.values.tolist(), shoe.suits.tolist(), shoe.drain
        any_two = sum(values) * (sum(values) - drain)
        chances = []
        for rank, first, second in self.kinds:
            ways = values[rank] * (values[rank] - drain)
            in_suits = suits[first] * (suits[second] - drain * (first == second))
            in_any_suits = suits[rank] * (suits[rank] - drain)
            chances.append(ways * in_suits / (any_two * in_any_suits) if ways > 0 else 0.0)
        return chances


class _Pair(NamedTuple):
    hand: Hand
    legal: tuple[Move, ...]
    case: tuple[int, int, int, int]  # its node, its rank and its two suits


@lru_cache(1024)
def pairs_split(tabulation: Tabulation, dealer: Hand, policy: Policy | None) -> Pairs:
    """The first hands that the policy splits, or without one, all that may be split."""
    pairs = _splittable(tabulation, dealer, Hand(), 1, True)
    if policy:
        pairs = [each for each in pairs if policy.move(each.hand, dealer, each.legal) is Move.SPLIT]
    return _gathered(tabulation, dealer, policy, pairs, 1, True)


def every_pair(
    tabulation: Tabulation,
    dealer: Hand,
    policy: Policy | None,
    start: Hand,
    held: int,
    can_pay: bool = True,
) -> Pairs:
    """That may be split, with the stakes of `start`, by a player who holds so many hands."""
    pairs = _splittable(tabulation, dealer, start, held, can_pay)
    return _gathered(tabulation, dealer, policy, pairs, held, can_pay)


def _splittable(
    tabulation: Tabulation, dealer: Hand, start: Hand, held: int, can_pay: bool
) -> list[_Pair]:
    rules, upcard = tabulation.rules, dealer.cards[0].value
    pairs = [
        _Pair(hand, legal_moves(rules, hand, upcard, hands=held, can_pay=can_pay), case)
        for hand, case in _all_pairs(tabulation, start)
    ]
    return [] if ends_the_round(rules, dealer) else [p for p in pairs if Move.SPLIT in p.legal]


@lru_cache(128)
def _all_pairs(tabulation: Tabulation, start: Hand) -> list[tuple[Hand, tuple[int, int, int, int]]]:
    kinds, pairs = tabulation.kinds, []
    for rank in VALUES:
        for (one, first), (other, second) in product(enumerate(kinds.of_value[rank]), repeat=2):
            hand = replace(start, cards=(kinds.cards[first], kinds.cards[second]))
            pairs.append((hand, (tabulation.hands.place([first, second]), rank, one, other)))
    return pairs


def _gathered(
    tabulation: Tabulation,
    dealer: Hand,
    policy: Policy | None,
    pairs: Sequence[_Pair],
    held: int,
    can_pay: bool,
) -> Pairs:
    hands = [pair.hand for pair in pairs]
    nodes, ranks, firsts, seconds = np.array([p.case for p in pairs], np.int64).reshape(-1, 4).T
    by_rank = tuple({hand.cards[0].value: hand for hand in hands}.values())
    splitting = splitting_of(tabulation, dealer, policy, by_rank, held, can_pay)
    of_value = tabulation.kinds.of_value
    kinds = [(r, of_value[r][one], of_value[r][other]) for _, _, (_, r, one, other) in pairs]
    return Pairs(hands, splitting, nodes, (ranks, firsts, seconds), kinds)
