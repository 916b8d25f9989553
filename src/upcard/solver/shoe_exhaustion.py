"""Whether a shoe can run out before the round ends. The solver's sums assume that it cannot."""

from collections.abc import Sequence
from functools import cache
from operator import mul

import numpy as np

from upcard.engine import VALUES, BadInput, Hand
from upcard.engine.payout import awaits_dealer
from upcard.solver.arrays.hands import MOST_PIPS, SLOTS
from upcard.solver.arrays.layout import DOUBLE, DRAWING, HIT, STAND, STOPPING
from upcard.solver.arrays.shoe import ShoeCounts
from upcard.solver.arrays.tabulation import Tabulation
from upcard.solver.kernel.valuing import ValuedTree

HAND_PIPS = MOST_PIPS + max(VALUES)  # the most that a hand takes
_BUST = -1

Left = tuple[int, ...]  # the shoe's cards by value


def spare_pips(tabulation: Tabulation, shoe: ShoeCounts) -> float:
    """The pips in the shoe beyond all that the dealer could need. An ace is one pip."""
    return _pips_in(shoe.values.tolist()) - tabulation.most_pips_drawn_to if shoe.drain else np.inf


def too_thin(before: str = "the round") -> BadInput:
    return BadInput(
        f"The shoe is too thin: its cards could run out before {before} is over, so there is no "
        "exact answer. List fewer cards as seen."
    )


def check_cannot_run_out(
    tabulation: Tabulation,
    dealer: Hand,
    shoe: ShoeCounts,
    trees: Sequence[ValuedTree],
    most_hands: int = 1,
) -> None:
    """Raises `BadInput` if some deal would use up the shoe while following the `trees`.

    With several hands, the trees start from the split card, and a hand may follow any of them.
    """
    if _Search(tabulation, dealer, shoe, trees, most_hands).can_run_out():
        raise too_thin("the round" if most_hands == 1 else "a split")


class _Search:
    """Looks for a deal that uses every card.

    In its methods, `left` counts the shoe's cards by value, `waiting` is how many split hands are
    yet to be played, `held` is how many there are, and `awaits` says that one needs the dealer.
    """

    def __init__(
        self,
        tabulation: Tabulation,
        dealer: Hand,
        shoe: ShoeCounts,
        trees: Sequence[ValuedTree],
        most_hands: int,
    ) -> None:
        rules, self.dealers = tabulation.rules, tabulation.classes.dealer
        self.hands, self.table = tabulation.hands.graph, tabulation.table
        self.most_hands = most_hands
        self.class_awaits = cache(lambda number: awaits_dealer(rules, tabulation.examples[number]))
        self.moves: dict[int, int] = {}
        self.class_of: dict[int, int] = {}
        for tree in trees:
            for node in tree.nodes.tolist():
                self.moves[node] = self.moves.get(node, 0) | int(tree.moves[node])
                self.class_of[node] = int(tree.class_of[node])
        first = int(trees[0].nodes[0])
        self.roots = [node for node in self.moves if self._size(node) == self._size(first)]
        self.rank = self._pips(first) if most_hands > 1 else 0
        self.shoe: Left = tuple(shoe.values.astype(np.int64).tolist())
        self.dealer = tabulation.classes.dealer_number(dealer)
        self.dealer_pips = tabulation.most_pips_drawn_to - sum(dealer.values)
        dealt = rules.hole_card != "none" or rules.original_bets_only
        self.needs_hole = dealt and len(dealer.cards) == 1
        self.play, self.most_pips = cache(self._play), cache(self._most_pips)
        self.pips, self.longer = cache(self._pips), cache(self._longer)

    def can_run_out(self) -> bool:
        held = min(self.most_hands, 2)
        counts = self.hands.counts[self._hand(self.roots[0]), :SLOTS]
        left = tuple(np.subtract(self.shoe, held * counts).tolist())
        return any(self.play(left, root, held - 1, held, False) for root in self.roots)

    def _play(self, left: Left, node: int, waiting: int, held: int, awaits: bool) -> bool:
        """Whether the cards can run out from this node on."""
        moves = self.moves[node]
        if moves & DRAWING and not any(left):
            return True
        if _pips_in(left) > self._most_drawn(left, node, waiting, held, awaits):
            return False
        for card, longer in self.longer(node):
            if not left[card]:
                continue
            rest = _less(left, card)
            if node in self.roots and card == self.rank and held < self.most_hands:
                runs_out = self.play(rest, node, waiting + 1, held + 1, awaits)
            elif longer == _BUST:
                runs_out = self._after_hand(rest, waiting, held, awaits)
            else:
                runs_out = self.play(rest, longer, waiting, held, awaits)
            if runs_out:
                return True
        waits = bool(moves >> STAND & 1 and self.class_awaits(self.class_of[node]))
        stops = bool(moves & STOPPING)
        return stops and self._after_hand(left, waiting, held, awaits or waits)

    def _after_hand(self, left: Left, waiting: int, held: int, awaits: bool) -> bool:
        """Whether the cards can run out once a hand is finished."""
        if waiting:
            return any(self.play(left, root, waiting - 1, held, awaits) for root in self.roots)
        return self._dealer(left, self.dealer) if awaits else self.needs_hole and not any(left)

    def _dealer(self, left: Left, dealer: int) -> bool:
        """Whether the cards can run out as the dealer draws from this class."""
        if dealer >= self.dealers.drawing:
            return False
        after = self.dealers.after[dealer]
        cards = [card for card in reversed(VALUES) if left[card]]
        return not cards or any(self._dealer(_less(left, card), after[card - 1]) for card in cards)

    def _most_drawn(self, left: Left, node: int, waiting: int, held: int, awaits: bool) -> int:
        """The most pips that can be drawn before the last card is wanted."""
        to_come = waiting + min(self.most_hands - held, left[self.rank])
        this, each = self.most_pips(node), max(map(self.most_pips, self.roots))
        by_player: int = this - self.pips(node) + to_come * each - waiting * self.rank
        # The dealer draws only if a hand stops short of a bust.
        short = 0 if awaits else max(0, min(this, each) - MOST_PIPS)
        return by_player + max(0, self.dealer_pips - short)

    def _most_pips(self, node: int) -> int:
        """The most pips that the plan can end this hand on."""
        pips: int = self.pips(node)
        ends = [
            pips + card if longer == _BUST else self.most_pips(longer)
            for card, longer in self.longer(node)
            if self.hands.counts[self._hand(node), card] < self.shoe[card]
        ]
        return max([pips, *ends])

    def _longer(self, node: int) -> list[tuple[int, int]]:
        """Each card that a node may draw, the highest first, with the node that it makes."""
        hands, hand, its_class = self.hands, self._hand(node), self.class_of[node]
        edges, found = range(hands.first_edge[hand], hands.first_edge[hand + 1]), []
        for move in HIT, DOUBLE:
            if self.moves[node] >> move & 1:
                layer = self.table.layer[self.table.after_move[its_class, move]]
                found += [(card, _BUST) for card in VALUES[MOST_PIPS - self.pips(node) :]]
                for edge in edges:
                    longer = int(hands.edge_hand[edge] + layer)
                    if longer in self.moves:
                        found.append((int(hands.value[hands.edge_kind[edge]]), longer))
        return sorted(set(found), reverse=True)

    def _hand(self, node: int) -> int:
        return node % len(self.hands.size)

    def _size(self, node: int) -> int:
        return int(self.hands.size[self._hand(node)])

    def _pips(self, node: int) -> int:
        return _pips_in(self.hands.counts[self._hand(node), :SLOTS].tolist())


def _pips_in(by_value: Sequence[int]) -> int:
    pips: int = sum(map(mul, by_value, range(SLOTS)))
    return pips


def _less(left: Left, card: int) -> Left:
    return (*left[:card], left[card] - 1, *left[card + 1 :])
