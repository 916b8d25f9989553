"""Hands against the dealer's face-up cards, from one shoe. This is what calls the kernel."""

from collections.abc import Iterable
from functools import lru_cache
from threading import get_ident

import numpy as np
from msgspec.structs import replace

from upcard.classes.refusal import refusal
from upcard.engine import Hand, Rules
from upcard.engine.moves import is_blackjack
from upcard.solver.arrays.hands import Bytes, Floats, Ints, Places
from upcard.solver.arrays.layout import ClassTable
from upcard.solver.arrays.tabulation import Tabulation
from upcard.solver.kernel import play as kernel
from upcard.solver.kernel.counts import ShoeCounts
from upcard.solver.kernel.dealer_odds import Endings, lane_rows, new_endings
from upcard.solver.kernel.play import Played
from upcard.solver.kernel.tree import UNLIKE, HandTree, KernelSetup, new_tree
from upcard.solver.kernel.valuing import COLUMNS, NATURAL
from upcard.solver.shoe_exhaustion import HAND_PIPS, check_cannot_run_out, spare_pips
from upcard.strategy.policy import Policy

_NO_GUIDE = np.empty((0, COLUMNS))
_ROWS = 2048  # of the dealer's sums, taken at a time so that most starts need the same room


class UpcardValues:
    """`shoe` lacks the dealer's cards but holds the hand's. Play is perfect without a `policy`."""

    def __init__(
        self, tabulation: Tabulation, dealer: Hand, shoe: ShoeCounts, policy: Policy | None = None
    ) -> None:
        self.tabulation, self.dealer, self.shoe, self.policy = tabulation, dealer, shoe, policy
        self.rules, self.terms = tabulation.rules, tabulation.terms(dealer)
        self.table, self.split_table = tabulation.table, tabulation.split_table
        self._spare_pips = spare_pips(tabulation, shoe)
        hands, rows = tabulation.hands.graph, -(-lane_rows(self.terms) // _ROWS) * _ROWS
        sizes = self.table.nodes, len(hands.edge_kind), len(hands.value), hands.first_suited
        self._room = _room(get_ident(), *sizes, len(tabulation.pays.totals), rows)
        if is_blackjack(self.rules, dealer):
            self.table = self.split_table = tabulation.against_blackjack()

    def may_run_out(self, hands: int) -> bool:
        return self._spare_pips <= hands * HAND_PIPS

    def plan(self, can_pay: bool = True) -> Bytes:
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
        """Every hand that the plan leads to from these, which are equally likely.

        With `valued`, every move in that is valued, and the plan says only what follows it.
        """
        setup = self.kernel_setup(table or self.table, guide)
        start = kernel.Roots(*_nodes_of(self.tabulation, tuple(roots)), first_moves)
        values, tree = np.empty((self.table.nodes, COLUMNS)), setup.tree
        found = check_found(
            self.rules, kernel.play(setup, start, plan if valued is None else valued, plan, values)
        )
        return Played(tree.nodes[:found].copy(), tree.class_of.copy(), tree.moves.copy(), values)

    def play_out(self, root: Hand, plan: Bytes, first_moves: int = 0) -> Played:
        """As `play`, but it refuses a shoe that could run out."""
        played = self.play([root], plan, first_moves=first_moves)
        if self.may_run_out(1):
            check_cannot_run_out(self.tabulation, self.dealer, self.shoe, [played])
        return played

    def past_peek(self, played: Played, nodes: int | Ints | Places) -> Floats:
        """What to divide their values by: the chance that no peek ends the round."""
        natural: Floats = played.values[nodes, NATURAL]
        return 1 - natural * float(self.rules.blackjack_ends_round)

    def in_each_suit(self, hand: Hand) -> list[Hand]:
        """A hand of one card, in each suit that matters and that the shoe holds."""
        kinds = self.tabulation.kinds
        held = [kind for kind in kinds.of_value[hand.cards[0].value] if self.shoe.suits[kind] > 0]
        return [replace(hand, cards=(kinds.cards[kind],)) for kind in held]

    def ending_chances(self, moves: int) -> tuple[Played, Floats]:
        """For each hand that these moves come to: those of each ending, then of a blackjack."""
        hands, depth = self.tabulation.hands.graph, np.zeros_like(self.table.depth)
        every_ending = self.table._replace(depth=depth + len(self.tabulation.pays.totals))
        played = self.play([Hand()], depth + moves, table=every_ending)
        nodes, (tree, endings) = played.nodes, self._room
        held = hands.counts[nodes, kernel.PLAIN_RANK]
        places = endings.first_place[hands.without[nodes, kernel.PLAIN_RANK]] + held
        scale = tree.factors.ways[held] * tree.factors.divisor[hands.size[nodes]]
        chances = (endings.chances[:, places] / scale).T
        return played, np.column_stack([chances, played.values[nodes, NATURAL]])

    def kernel_setup(self, table: ClassTable, guide: Played | None) -> KernelSetup:
        hands, guiding = self.tabulation.hands.graph, guide.values if guide else _NO_GUIDE
        return KernelSetup(hands, table, self.terms, self.shoe, guiding, *self._room)


@lru_cache(8)
def _room(
    thread: int, nodes: int, edges: int, kinds: int, hands: int, endings: int, rows: int
) -> tuple[HandTree, Endings]:
    """For the kernel to work in. Allocating it afresh made 800 page faults a table."""
    return new_tree(nodes, edges, kinds), new_endings(hands, endings, rows)


@lru_cache(4096)
def _nodes_of(tabulation: Tabulation, hands: tuple[Hand, ...]) -> tuple[Places, Places]:
    nodes, classes = np.array([tabulation.node_of(hand) for hand in hands], np.uint16).T.copy()
    return nodes, classes


def check_found(rules: Rules, found: int) -> int:
    """Returns the number of nodes that the kernel found, unless it met hands that it cannot do."""
    if found == UNLIKE:
        raise refusal(rules, "the order of a hand's cards matters, or the suits of a long hand")
    return found
