"""Hands against the dealer's face-up cards, from one shoe. This is what calls the kernel."""

from collections.abc import Iterable
from threading import get_ident

import numpy as np
from msgspec.structs import replace

from upcard.classes.refusal import refusal
from upcard.engine import VALUES, Hand, Rules, card_of
from upcard.engine.moves import is_blackjack
from upcard.solver.arrays.dealer import DealerTerms, terms_from
from upcard.solver.arrays.hands import Bytes, Floats, Ints, Places
from upcard.solver.arrays.layout import ClassTable
from upcard.solver.arrays.shoe import ShoeCounts
from upcard.solver.arrays.tabulation import Tabulation, cached_by_table
from upcard.solver.kernel import play as kernel
from upcard.solver.kernel.setup import Setup, Sizes, scratch_arrays, sizes_for
from upcard.solver.kernel.tree import ORDER_MATTERS
from upcard.solver.kernel.valuing import COLUMNS, NATURAL, ValuedTree
from upcard.solver.shoe_exhaustion import HAND_PIPS, check_cannot_run_out, spare_pips
from upcard.strategy.policy import Policy

_NO_GUIDE = np.empty((0, COLUMNS))


class UpcardValues:
    """Values hands against one start of the dealer's: an upcard, or two cards face up.

    `shoe` lacks the dealer's cards but holds the hand's. Play is perfect without a `policy`.
    Elsewhere in the solver, one of these goes by the name `against`.
    """

    def __init__(
        self, tabulation: Tabulation, dealer: Hand, shoe: ShoeCounts, policy: Policy | None = None
    ) -> None:
        self.tabulation, self.dealer, self.shoe, self.policy = tabulation, dealer, shoe, policy
        self.rules, self._spare_pips = tabulation.rules, spare_pips(tabulation, shoe)
        self.terms, self.table, self.split_table, sizes = _arrays_against(tabulation, dealer)
        self._scratch = scratch_arrays(get_ident(), sizes)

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
        guide: ValuedTree | None = None,
        table: ClassTable | None = None,
    ) -> ValuedTree:
        """Values every hand that the plan leads to from the `roots`, which are equally likely.

        The roots make any `first_moves` instead. With `valued`, every move in that is valued, and
        the plan says only what follows it. With a `guide`, a hand makes its best move there.
        """
        setup = self.kernel_setup(table or self.table, guide)
        nodes, classes = _nodes_of(self.tabulation, tuple(roots))
        values = np.zeros((self.table.nodes, COLUMNS))
        valued = plan if valued is None else valued
        found = kernel.play(setup, nodes, classes, first_moves, valued, plan, values)
        refuse_if_order_matters(self.rules, found)
        grown = setup.tree  # the next job will use its arrays again
        return ValuedTree(
            nodes, grown.nodes[:found].copy(), grown.class_of.copy(), grown.moves.copy(), values
        )

    def play_from(self, root: Hand, plan: Bytes, first_moves: int = 0) -> ValuedTree:
        """Values every hand that the plan leads to from one. Refuses a shoe that is too thin."""
        tree = self.play([root], plan, first_moves=first_moves)
        if self.may_run_out(1):
            check_cannot_run_out(self.tabulation, self.dealer, self.shoe, [tree])
        return tree

    def past_peek(self, tree: ValuedTree, nodes: int | Ints | Places) -> Floats:
        """For each node, the chance that no peek ends the round. Its values are divided by that."""
        natural: Floats = tree.values[nodes, NATURAL]
        return 1 - natural if self.rules.blackjack_ends_round else np.ones_like(natural)

    def in_each_suit(self, hand: Hand) -> list[Hand]:
        """A hand of one card, in each suit that matters and that the shoe holds."""
        kinds = self.tabulation.kinds
        held = [kind for kind in kinds.of_value[hand.cards[0].value] if self.shoe.suits[kind] > 0]
        return [replace(hand, cards=(kinds.cards[kind],)) for kind in held]

    def ending_chances(self, moves: int) -> tuple[ValuedTree, Floats]:
        """The hands that these moves come to, and for each the chances of the dealer's endings.

        The last column is the chance of a blackjack.
        """
        hands, rank = self.tabulation.hands.graph, kernel.PLAIN_RANK
        grown, endings, _ = self._scratch
        every_ending = np.full_like(self.table.endings_needed, len(self.tabulation.pays.totals))
        plan = np.full_like(self.table.endings_needed, moves)
        tree = self.play([Hand()], plan, table=self.table._replace(endings_needed=every_ending))
        nodes = tree.nodes
        held = hands.counts[nodes, rank]
        places = endings.first_place[hands.without[nodes, rank]] + held
        of_hand = grown.rank_ways[held] * grown.divisor[hands.size[nodes]]
        chances = (endings.chances[:, places] / of_hand).T
        return tree, np.column_stack([chances, tree.values[nodes, NATURAL]])

    def kernel_setup(self, table: ClassTable, guide: ValuedTree | None) -> Setup:
        guiding = guide.values if guide else _NO_GUIDE
        hands = self.tabulation.hands.graph
        return Setup(hands, table, self.terms, self.shoe, guiding, *self._scratch)


def refuse_if_order_matters(rules: Rules, found: int) -> None:
    """Refuses the rules if the kernel has met two orders of the same cards in different classes."""
    if found == ORDER_MATTERS:
        raise refusal(rules, "the order of a hand's cards matters, or the suits of a long hand")


@cached_by_table(256)
def _arrays_against(
    tabulation: Tabulation, dealer: Hand
) -> tuple[DealerTerms, ClassTable, ClassTable, Sizes]:
    """The dealer's terms, the tables of unsplit and of split hands, and the room they take."""
    rules, pays, hands = tabulation.rules, tabulation.pays, tabulation.hands.graph
    holes = (value for value in VALUES if is_blackjack(rules, dealer.add(card_of(value))))
    terms = terms_from(pays.graph, tabulation.classes.dealer_number(dealer), next(holes, 0))
    table, split_table = tabulation.table, tabulation.split_table
    if is_blackjack(rules, dealer):  # it is face up, and takes the place of a bust
        no_endings = np.zeros_like(table.endings_needed)
        table = pays.table._replace(on_bust=pays.table.on_blackjack, endings_needed=no_endings)
        split_table = table
    return terms, table, split_table, sizes_for(hands, table, terms)


@cached_by_table(1024)
def _nodes_of(tabulation: Tabulation, hands: tuple[Hand, ...]) -> tuple[Places, Places]:
    nodes, classes = np.array([tabulation.node_of(hand) for hand in hands], np.uint16).T.copy()
    return nodes, classes
