"""The pairs that can be split, one for each order of suits, ready to be valued all at once."""

from collections import Counter
from itertools import product
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from upcard.engine import VALUES, Hand, Move, legal_moves
from upcard.solver.arrays.hands import Floats
from upcard.solver.arrays.tabulation import Tabulation, cached_by_table
from upcard.solver.kernel.valuing import CHANCE, ValuedTree
from upcard.solver.questions import ends_the_round
from upcard.solver.splits.jobs import Splitting, splitting_of
from upcard.strategy.policy import Policy


class Pairs(NamedTuple):
    """Some pairs, and the jobs that value their splits. Each list and array is by pair."""

    hands: list[Hand]
    splitting: Splitting
    nodes: NDArray[np.intp]
    places: NDArray[np.intp]  # in the flattened array that `split_values` gives
    shares: Floats  # of its node's chance, which other orders of the same suits have too

    def chances(self, dealt: ValuedTree) -> Floats:
        """The chance of each pair, in that order of suits, in a tree that starts with no cards."""
        chances: Floats = dealt.values[self.nodes, CHANCE] * self.shares
        return chances


class _Pair(NamedTuple):
    hand: Hand
    node: int
    place: int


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
    kinds, suits, pairs = tabulation.kinds, tabulation.kinds.most_suits, []
    for rank in VALUES:
        for (one, first), (other, second) in product(enumerate(kinds.of_value[rank]), repeat=2):
            hand = replace(start, cards=(kinds.cards[first], kinds.cards[second]))
            node = tabulation.hands.place([first, second])
            pairs.append(_Pair(hand, node, (rank * suits + one) * suits + other))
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
    sharing = Counter(pair.node for pair in _all_pairs(tabulation, Hand()))
    one_of_each_rank = tuple({hand.cards[0].value: hand for hand in hands}.values())
    return Pairs(
        hands,
        splitting_of(tabulation, dealer, policy, one_of_each_rank, held, can_pay),
        np.array([pair.node for pair in pairs], np.intp),
        np.array([pair.place for pair in pairs], np.intp),
        np.array([1 / sharing[pair.node] for pair in pairs]),
    )
