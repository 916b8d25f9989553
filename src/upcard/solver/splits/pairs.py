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


@cached_by_table(256)
def pairs_to_split(
    tabulation: Tabulation,
    dealer: Hand,
    policy: Policy | None,
    start: Hand = Hand(),  # noqa: B008
    held: int = 1,
    can_pay: bool = True,
    *,
    only_chosen: bool = False,
) -> Pairs:
    """The pairs with the stakes of `start` that a player who holds `held` hands may split.

    With `only_chosen`, they are just those that any policy does split.
    """
    rules, kinds, upcard = tabulation.rules, tabulation.kinds, dealer.cards[0].value
    hands, nodes, places, orders = [], [], [], Counter[int]()
    for rank in () if ends_the_round(rules, dealer) else VALUES:
        for (one, first), (other, second) in product(enumerate(kinds.of_value[rank]), repeat=2):
            hand = replace(start, cards=(kinds.cards[first], kinds.cards[second]))
            node = tabulation.hands.place([first, second])
            orders[node] += 1
            legal = legal_moves(rules, hand, upcard, hands=held, can_pay=can_pay)
            if Move.SPLIT not in legal:
                continue
            if only_chosen and policy and policy.move(hand, dealer, legal) is not Move.SPLIT:
                continue
            hands.append(hand)
            nodes.append(node)
            places.append((rank * kinds.most_suits + one) * kinds.most_suits + other)
    one_of_each_rank = tuple({hand.cards[0].value: hand for hand in hands}.values())
    return Pairs(
        hands,
        splitting_of(tabulation, dealer, policy, one_of_each_rank, held, can_pay),
        np.array(nodes, np.intp),
        np.array(places, np.intp),
        np.array([1 / orders[node] for node in nodes]),
    )
