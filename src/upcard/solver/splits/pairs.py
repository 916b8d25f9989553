"""The pairs that can be split, one for each order of suits, ready to be valued all at once."""

from itertools import product
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from upcard.engine import VALUES, Hand, Move, legal_moves
from upcard.solver.arrays.hands import Ints
from upcard.solver.arrays.tabulation import Tabulation, cached_by_table
from upcard.solver.kernel.counts import ShoeCounts
from upcard.solver.questions import ends_the_round
from upcard.solver.splits.jobs import Splitting, splitting_of
from upcard.strategy.policy import Policy


class Pairs(NamedTuple):
    """Some pairs, and the jobs that value their splits. Each list and array is by pair."""

    hands: list[Hand]
    splitting: Splitting
    nodes: Ints
    cases: tuple[Ints, ...]  # ranks, first suits and second suits, to index `split_values` with
    kinds: list[tuple[int, int, int]]  # the rank, and the kinds of the two cards

    def chances(self, shoe: ShoeCounts) -> list[float]:
        """The chance that the shoe deals each pair, in that order of suits."""
        values, suits, drain = shoe.values.tolist(), shoe.suits.tolist(), shoe.drain
        any_two = sum(values) * (sum(values) - drain)
        chances = []
        for rank, first, second in self.kinds:
            ways = values[rank] * (values[rank] - drain)
            in_suits = suits[first] * (suits[second] - drain if first == second else suits[second])
            in_any_suits = suits[rank] * (suits[rank] - drain)
            chances.append(ways * in_suits / (any_two * in_any_suits) if ways > 0 else 0.0)
        return chances


class _Pair(NamedTuple):
    hand: Hand
    node: int
    case: tuple[int, int, int]  # its rank, and the places of its two suits
    kinds: tuple[int, int, int]  # its rank, and the kinds of its two cards


@cached_by_table(256)
def pairs_split(tabulation: Tabulation, dealer: Hand, policy: Policy | None) -> Pairs:
    """The first hands that the policy splits, or without one, all that may be split."""
    chosen = [
        pair
        for pair, legal in _splittable(tabulation, dealer, Hand(), held=1, can_pay=True)
        if not policy or policy.move(pair.hand, dealer, legal) is Move.SPLIT
    ]
    return _with_jobs(tabulation, dealer, policy, chosen, held=1, can_pay=True)


def every_pair(
    tabulation: Tabulation,
    dealer: Hand,
    policy: Policy | None,
    start: Hand,
    held: int,
    can_pay: bool = True,
) -> Pairs:
    """All the pairs with the stakes of `start` that a player who holds `held` hands may split."""
    pairs = [pair for pair, _ in _splittable(tabulation, dealer, start, held, can_pay)]
    return _with_jobs(tabulation, dealer, policy, pairs, held, can_pay)


def _splittable(
    tabulation: Tabulation, dealer: Hand, start: Hand, held: int, can_pay: bool
) -> list[tuple[_Pair, tuple[Move, ...]]]:
    """The pairs that may be split, each with all of its legal moves."""
    rules, upcard = tabulation.rules, dealer.cards[0].value
    if ends_the_round(rules, dealer):
        return []
    offered = [
        (pair, legal_moves(rules, pair.hand, upcard, hands=held, can_pay=can_pay))
        for pair in _all_pairs(tabulation, start)
    ]
    return [(pair, legal) for pair, legal in offered if Move.SPLIT in legal]


@cached_by_table(128)
def _all_pairs(tabulation: Tabulation, start: Hand) -> list[_Pair]:
    kinds, pairs = tabulation.kinds, []
    for rank in VALUES:
        for (one, first), (other, second) in product(enumerate(kinds.of_value[rank]), repeat=2):
            hand = replace(start, cards=(kinds.cards[first], kinds.cards[second]))
            node = tabulation.hands.place([first, second])
            pairs.append(_Pair(hand, node, (rank, one, other), (rank, first, second)))
    return pairs


def _with_jobs(
    tabulation: Tabulation,
    dealer: Hand,
    policy: Policy | None,
    pairs: list[_Pair],
    held: int,
    can_pay: bool,
) -> Pairs:
    hands = [pair.hand for pair in pairs]
    one_of_each_rank = tuple({hand.cards[0].value: hand for hand in hands}.values())
    return Pairs(
        hands,
        splitting_of(tabulation, dealer, policy, one_of_each_rank, held, can_pay),
        np.array([pair.node for pair in pairs], np.int64),
        tuple(np.array([pair.case for pair in pairs], np.int64).reshape(-1, 3).T),
        [pair.kinds for pair in pairs],
    )
