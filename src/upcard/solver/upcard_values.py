"""Hands against the dealer's face-up cards, from one shoe. This is what calls the kernel."""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil
from threading import get_ident

import numpy as np
from msgspec.structs import replace

from upcard.classes.refusal import refusal
from upcard.engine import Hand, Rules
from upcard.engine.moves import is_blackjack
from upcard.solver.arrays.hands import Bytes, Floats, Ints, Places
from upcard.solver.arrays.layout import ClassTable
from upcard.solver.arrays.tabulation import Tabulation, cached_by_table
from upcard.solver.kernel import play as kernel
from upcard.solver.kernel.counts import ShoeCounts
from upcard.solver.kernel.dealer_odds import Endings, lane_rows, new_endings
from upcard.solver.kernel.play import Played
from upcard.solver.kernel.tree import ORDER_MATTERS, HandTree, KernelSetup, new_tree
from upcard.solver.kernel.valuing import COLUMNS, NATURAL
from upcard.solver.shoe_exhaustion import HAND_PIPS, check_cannot_run_out, spare_pips
from upcard.strategy.policy import Policy

_NO_GUIDE = np.empty((0, COLUMNS))
_ROWS = 2048  # the dealer's sums get rows in multiples of this, so that most upcards share arrays


class UpcardValues:
    """Values hands against one start of the dealer's: an upcard, or two cards face up.

    `shoe` lacks the dealer's cards but holds the hand's. Play is perfect without a `policy`.
    Elsewhere in the solver, one of these goes by the name `against`.
    """

    def __init__(
        self, tabulation: Tabulation, dealer: Hand, shoe: ShoeCounts, policy: Policy | None = None
    ) -> None:
        self.tabulation, self.dealer, self.shoe, self.policy = tabulation, dealer, shoe, policy
        self.rules, self.terms = tabulation.rules, tabulation.terms(dealer)
        self.table, self.split_table = tabulation.table, tabulation.split_table
        if is_blackjack(self.rules, dealer):
            self.table = self.split_table = tabulation.against_blackjack()
        self._spare_pips = spare_pips(tabulation, shoe)
        hands = tabulation.hands.graph
        self._tree, self._endings = _scratch_arrays(
            get_ident(),
            nodes=self.table.nodes,
            edges=len(hands.edge_kind),
            kinds=len(hands.value),
            hands=hands.first_suited,
            endings=len(tabulation.pays.totals),
            rows=ceil(lane_rows(self.terms) / _ROWS) * _ROWS,
        )

    def may_run_out(self, hands: int) -> bool:
        """Whether the shoe is thin enough that it must be searched, for that many hands."""
        return self._spare_pips <= hands * HAND_PIPS

    def plan(self, can_pay: bool = True) -> Bytes:
        """For each class of hands, the policy's move, or without one, every legal move."""
        return self.tabulation.plan(self.dealer, self.policy, can_pay)

    def play(
        self,
        roots: Iterable[Hand],
        plan: Bytes,
        *,
        first_moves: int = 0,
        valued: Bytes | None = None,
        guide: Played | None = None,
        table: ClassTable | None = None,
    ) -> Played:
        """Values every hand that the plan leads to from the `roots`, which are equally likely.

        The roots make any `first_moves` instead. With `valued`, every move in that is valued, and
        the plan says only what follows it. With a `guide`, a hand makes its best move there.
        """
        setup = self.kernel_setup(table or self.table, guide)
        start = kernel.Roots(*_nodes_of(self.tabulation, tuple(roots)), first_moves)
        values, tree = np.empty((self.table.nodes, COLUMNS)), self._tree
        found = kernel.play(setup, start, plan if valued is None else valued, plan, values)
        refuse_if_order_matters(self.rules, found)
        return Played(tree.nodes[:found].copy(), tree.class_of.copy(), tree.moves.copy(), values)

    def play_from(self, root: Hand, plan: Bytes, first_moves: int = 0) -> Played:
        """Values every hand that the plan leads to from one. Refuses a shoe that is too thin."""
        played = self.play([root], plan, first_moves=first_moves)
        if self.may_run_out(1):
            check_cannot_run_out(self.tabulation, self.dealer, self.shoe, [played])
        return played

    def past_peek(self, played: Played, nodes: int | Ints | Places) -> Floats:
        """For each node, the chance that no peek ends the round. Its values are divided by that."""
        natural: Floats = played.values[nodes, NATURAL]
        return 1 - natural if self.rules.blackjack_ends_round else np.ones_like(natural)

    def in_each_suit(self, hand: Hand) -> list[Hand]:
        """A hand of one card, in each suit that matters and that the shoe holds."""
        kinds = self.tabulation.kinds
        held = [kind for kind in kinds.of_value[hand.cards[0].value] if self.shoe.suits[kind] > 0]
        return [replace(hand, cards=(kinds.cards[kind],)) for kind in held]

    def ending_chances(self, moves: int) -> tuple[Played, Floats]:
        """The hands that these moves come to, and for each the chances of the dealer's endings.

        The last column is the chance of a blackjack.
        """
        hands, factors, rank = self.tabulation.hands.graph, self._tree.factors, kernel.PLAIN_RANK
        every_ending = np.full_like(self.table.endings_needed, len(self.tabulation.pays.totals))
        plan = np.full_like(self.table.endings_needed, moves)
        played = self.play([Hand()], plan, table=self.table._replace(endings_needed=every_ending))
        nodes = played.nodes
        held = hands.counts[nodes, rank]
        places = self._endings.first_place[hands.without[nodes, rank]] + held
        of_hand = factors.ways[held] * factors.divisor[hands.size[nodes]]
        chances = (self._endings.chances[:, places] / of_hand).T
        return played, np.column_stack([chances, played.values[nodes, NATURAL]])

    def kernel_setup(self, table: ClassTable, guide: Played | None) -> KernelSetup:
        guiding = guide.values if guide else _NO_GUIDE
        hands = self.tabulation.hands.graph
        return KernelSetup(hands, table, self.terms, self.shoe, guiding, self._tree, self._endings)


def refuse_if_order_matters(rules: Rules, found: int) -> None:
    """Refuses the rules if the kernel has met two orders of the same cards in different classes."""
    if found == ORDER_MATTERS:
        raise refusal(rules, "the order of a hand's cards matters, or the suits of a long hand")


@lru_cache(8)
def _scratch_arrays(
    thread: int, *, nodes: int, edges: int, kinds: int, hands: int, endings: int, rows: int
) -> tuple[HandTree, Endings]:
    """A thread's arrays for the kernel to work in. New ones cost 800 page faults a table."""
    return new_tree(nodes, edges, kinds), new_endings(hands, endings, rows)


@cached_by_table(1024)
def _nodes_of(tabulation: Tabulation, hands: tuple[Hand, ...]) -> tuple[Places, Places]:
    nodes, classes = np.array([tabulation.node_of(hand) for hand in hands], np.uint16).T.copy()
    return nodes, classes
